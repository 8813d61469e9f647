import {describe, expect, it} from "vitest";
import {seededRandom} from "../../../../src/lib/random.js";
import {cotClaim} from "../../../../src/lib/report/review/claim.js";
import {estimatesOf, readingsOf} from "../../../../src/lib/report/review/estimate.js";
import {withProblems} from "../../../../src/lib/report/review/labelled.js";
import {problemOrder, sampleOrder} from "../../../../src/lib/report/review/reading-order.js";
import {loadReadingQueue} from "../../../../src/lib/report/review/reading-queue.js";
import {ReadingWalk} from "../../../../src/lib/report/review/reading-walk.js";
import {sum} from "../../../../src/lib/stats/count.js";
import {ada, bob, hash, index, judge, label, padded, tinyReport} from "./fixtures.js";
import {estimateOnce, SCENARIOS, simulate} from "./simulation.js";

const ids = (count) => Array.from({length: count}, (_, i) => `p${i}`);
const each = (count, texts) => Object.fromEntries(ids(count).map((id, i) => [id, padded(4, ...texts(i))]));
const NAMES = {parent: "base", run: "rl"};

/** A text is valid unless it says otherwise. */
async function reviewing(runs) {
  const report = await tinyReport(runs);
  const summary = await report.summary("b");
  const events = [];
  let indexed = {size: 0, labels: index()};
  const labels = () => {
    if (indexed.size < events.length) indexed = {size: events.length, labels: index(...events)};
    return indexed.labels;
  };
  const walkOf = async (reviewer, {again = false, ...options} = {}) => {
    const walk = new ReadingWalk(
      await loadReadingQueue(report, summary, summary.runs, labels(), options),
      labels,
      again
    );
    walk.reviewer = reviewer;
    walk.advance();
    return walk;
  };
  const read = async (walk, most = Infinity) => {
    const seen = [];
    while (walk.current && seen.length < most) {
      const [{problem}, text] = [walk.current, await report.trace(walk.current.samples[0])];
      events.push(label(walk.reviewer, problem, text, /invalid|ambiguous/.exec(text)?.[0] ?? "valid"));
      seen.push(`${problem} ${text}`);
      walk.advance();
    }
    return seen;
  };
  const estimates = async () =>
    estimatesOf(readingsOf(summary, summary.runs, await withProblems(report, "b", labels())));
  return {events, walkOf, read, estimates, claim: async () => cotClaim(await estimates(), NAMES)};
}

describe("the order", () => {
  it("is the one that labels have been given in", () => {
    expect(problemOrder(ids(8))).toMatchInlineSnapshot(`
      [
        5,
        6,
        7,
        4,
        0,
        1,
        3,
        2,
      ]
    `);
    const samples = ["a", "a", "b", "c", "d"].map((trace) => ({trace}));
    expect(
      sampleOrder("p0", samples)
        .map(({trace}) => trace)
        .join("")
    ).toMatchInlineSnapshot(`"abdca"`);
  });

  it("puts a text first as often as it has copies, however the samples are stored", () => {
    const samples = ["a", "a", "a", "b"].map((text) => ({trace: hash(text)}));
    const firsts = (stored) => ids(2000).map((id) => sampleOrder(id, stored)[0].trace);
    expect(firsts(samples).filter((trace) => trace === hash("b")).length / 2000).toBeCloseTo(0.25, 1);
    expect(firsts(samples.toReversed())).toEqual(firsts(samples));
  });
});

describe("the queue", () => {
  const pair = (count) => ({base: each(count, () => ["+a", "+b"]), rl: each(count, () => ["+c", "+d", "+e", "+f"])});

  it("reads on to a valid trace of each run, and no further", async () => {
    const {walkOf, read, estimates} = await reviewing({
      base: {p: padded(4, "+invalid", "+ambiguous"), q: padded(4, "+same"), r: padded(4)},
      rl: {p: padded(4, "+a", "+a", "+a"), q: padded(4, "+same"), r: padded(4)}
    });
    const walk = await walkOf(ada);
    expect((await read(walk)).sort()).toEqual(["p +a", "p +ambiguous", "p +invalid", "q +same"]);
    expect(walk.progress()).toMatchObject({done: 2, total: 2});
    const {own, difference} = await estimates();
    expect([...own, difference].map(({estimate}) => 3 * estimate.at(-1))).toEqual([1, 2, 1]);
    expect(3 * own[0].ambiguousAsValid.estimate.at(-1)).toBe(2);
  });

  it("takes one problem at a time, and lets either run come first", async () => {
    const {walkOf, read} = await reviewing(pair(60));
    const seen = (await read(await walkOf(ada))).map((line) => line.split(" "));
    expect(seen.map(([problem]) => problem)).toEqual(problemOrder(ids(60)).flatMap((row) => [`p${row}`, `p${row}`]));
    const baseFirst = seen.filter(([, text], i) => i % 2 === 0 && /[ab]/.test(text)).length;
    expect(Math.min(baseFirst, 60 - baseFirst)).toBeGreaterThan(10);
  });

  it("gives no two reviewers of a team the same trace, though they never see each other's labels", async () => {
    const seen = await Promise.all(
      [{}, ...[1, 2, 3].map((part) => ({part, team: 3}))].map(async (options) => {
        const {walkOf, read} = await reviewing(pair(12));
        return read(await walkOf(ada, options));
      })
    );
    expect(seen.map(({length}) => length)).toEqual([24, 8, 8, 8]);
    expect(seen.slice(1).flat().sort()).toEqual(seen[0].sort());
  });

  it("goes on from a colleague's labels but not from a model's, and starts again for a second opinion", async () => {
    const {walkOf, read} = await reviewing(pair(6));
    const all = await read(await walkOf(judge));
    expect(await read(await walkOf(ada), 5)).toEqual(all.slice(0, 5));
    expect(await read(await walkOf(bob))).toEqual(all.slice(5));
    expect(await read(await walkOf(bob, {again: true}))).toEqual(all.slice(0, 5));
  });

  it("fetches only some problems ahead, and comes back to a skipped trace last", async () => {
    const {walkOf, read} = await reviewing(pair(6));
    const walk = await walkOf(ada, {ahead: 2});
    const skipped = walk.current;
    walk.skip();
    await read(walk, 3);
    expect([walk.current, walk.progress()]).toMatchObject([skipped, {done: 1, total: 6}]);
    expect(await read(await walkOf(ada, {ahead: 2}))).toHaveLength(5);
  });
});

describe("the estimate", () => {
  it("counts another queue's label only where the order reaches it", async () => {
    const {events, walkOf, read, estimates} = await reviewing({base: each(30, () => ["+a", "+b"])});
    const seen = await read(await walkOf(ada), 12);
    const before = await estimates();
    for (const id of ids(30)) {
      const unread = seen.includes(`${id} +a`) ? "+b" : seen.includes(`${id} +b`) ? "+a" : null;
      if (unread) events.push(label(bob, id, unread, "invalid"));
    }
    const far = `p${problemOrder(ids(30))[20]}`;
    events.push(label(bob, far, "+a", "invalid"), label(bob, far, "+b", "invalid"));
    expect(await estimates()).toEqual(before);
    expect(await read(await walkOf(ada))).toHaveLength(17);
    expect((await estimates()).own[0].estimate.at(-1)).toBeCloseTo(29 / 30, 12);
  });

  it("counts overrulings both ways", async () => {
    const {events, estimates} = await reviewing({base: {p: padded(4, "+a"), q: padded(4), r: padded(4)}});
    events.push(label(ada, "p", "+a", "valid", {correct: false}));
    expect((await estimates()).own[0].estimate).toEqual([0, 0, 0, 0]);
    events.push(label(ada, "q", "-0", "valid", {correct: true}));
    expect((await estimates()).own[0].estimate.at(-1)).toBeCloseTo(1 / 3, 12);
  });

  it.each(["skips", "a poor judge that stopped half way", "all at once"])(
    "is unbiased, and its band holds, with %s",
    (name) => {
      for (const {made, bias, error, held} of simulate(SCENARIOS[name], {studies: 100, problems: 80, n: 4})) {
        expect(made).toBeGreaterThan(0.97);
        // Where other queues have labelled the invalid traces, skips fall on the valid ones, and only the band allows for that.
        expect(Math.abs(bias)).toBeLessThan(name === "all at once" ? 0.01 : 3 * error);
        expect(held).toBeGreaterThanOrEqual(0.92);
      }
    }
  );

  it("foresees the labels that the rest takes, and the band that they bring", () => {
    const random = seededRandom(1);
    const trials = ids(20).map((name) => {
      const {estimate} = estimateOnce({problems: 200, n: 4, budget: 100}, name, random);
      const {labels, half} = estimate().difference.forecast.all;
      const {band} = estimate({budget: Infinity}).difference;
      return {
        half,
        found: (band.upper.at(-1) - band.lower.at(-1)) / 2,
        read: estimate({budget: 100 + labels / 2}).difference.problemsRead,
        from: estimate().difference.problemsRead
      };
    });
    const mean = (pick) => sum(trials.map(pick)) / trials.length;
    expect(mean(({half}) => half) / mean(({found}) => found)).toBeCloseTo(1, 0.7);
    expect(mean(({read, from}) => (read - from) / (200 - from))).toBeCloseTo(0.5, 0.7);
  });
});

describe("the claim", () => {
  it("says how to begin, then what would settle it, then that it is settled", async () => {
    const {walkOf, read, claim} = await reviewing({
      base: each(60, (i) => [i % 4 ? "+a" : "+invalid"]),
      rl: each(60, () => ["+b", "+c", "+d"])
    });
    const walk = await walkOf(ada);
    await read(walk, 6);
    expect(await claim()).toMatchInlineSnapshot(`
      {
        "lead": null,
        "level": "There is no estimate of CoT-pass@k yet",
        "next": "For a first estimate, read up to 7 more problems of the estimate’s queue.",
        "notes": [],
      }
    `);
    await read(walk, 24);
    expect(await claim()).toMatchInlineSnapshot(`
      {
        "lead": "With valid reasoning required, rl leads from k = 1 to 3; beyond that the runs cannot be told apart",
        "level": "CoT-pass@4 is about 80.0% for base and 100.0% for rl",
        "next": "About 24 more labels would settle who leads at k = 4, if the difference stays as it is.",
        "notes": [
          "This rests on people’s labels of a random 15 of the 60 problems.",
        ],
      }
    `);
    await read(walk);
    expect(await claim()).toMatchInlineSnapshot(`
      {
        "lead": "With valid reasoning required, rl leads from k = 1 to 4",
        "level": "CoT-pass@4 is about 75.0% for base and 100.0% for rl",
        "next": "Every problem is read, so only more problems could narrow the band.",
        "notes": [
          "This rests on people’s labels of all 60 problems.",
        ],
      }
    `);
  });

  it("says that the curves cross only where the band supports both leads, and names a model's labels", async () => {
    const {walkOf, read, claim} = await reviewing({
      base: each(50, (i) => [i % 10 ? "+a" : "+ambiguous"]),
      rl: each(50, (i) => (i % 2 ? ["+b", "+c", "+d", "+e"] : ["+invalid"]))
    });
    await read(await walkOf(judge));
    expect(await claim()).toMatchInlineSnapshot(`
      {
        "lead": "With valid reasoning required, rl leads at k = 1 and base leads from k = 3 to 4, so the curves cross",
        "level": "CoT-pass@4 is about 90.0% for base and 50.0% for rl",
        "next": "Every problem is read, so only more problems could narrow the band. To correct the model, a person must read up to 10 problems of the estimate’s queue.",
        "notes": [
          "This is model-labelled, on all 50 problems, and the band does not allow for the model’s mistakes.",
        ],
      }
    `);
  });
});
