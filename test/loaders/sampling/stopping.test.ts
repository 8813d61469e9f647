import {join} from "node:path";
import {expect, test} from "vitest";
import {exportStudy} from "../../../loaders/export/export.js";
import {openStudy} from "../../../loaders/index.js";
import {firstSeed} from "../../../loaders/sampling/request.js";
import {statsOf} from "../../../loaders/site/stats.js";
import {recoverSamples} from "../../../loaders/study/recover.js";
import {meanPass} from "../../../src/lib/stats/pass.js";
import {stoppedCount} from "../../../src/lib/stats/stopping.js";
import {scratch, writeDump} from "../../support/study.js";
import {range, serve} from "./serve.js";
import {newStudy, problemRows} from "./study.js";

/** Each problem's verdicts by sample number, over and over. With the rule below, they settle at 4, 6, 14 and never. */
const PATTERNS = ["1", "01", "0000100000010100", "0".repeat(20) + "1" + "0".repeat(43)];
const STOP = {n: 24, stop_after: {correct: 3, at_least: 4}};
const RULE = {correct: 3, atLeast: 4, n: 24};

const outcomes = (n: number) => PATTERNS.map((pattern) => range(n).map((i) => pattern[i % pattern.length] === "1"));
const curve = (counts, n: number) =>
  meanPass(
    counts,
    range(n).map((i) => i + 1)
  );
const stoppedCurve = (rule = RULE) =>
  curve(
    outcomes(rule.n).map((each) => stoppedCount(each, rule)),
    rule.n
  );
const fullCurve = (n: number) =>
  curve(
    outcomes(n).map((each) => ({n, c: each.filter(Boolean).length})),
    n
  );

/** Wrong answers are slow, so samples arrive out of order. */
async function setUp(block: object = STOP) {
  const isRight = (prompt: string, seed: number) => {
    const i = Number(prompt.at(-1));
    return outcomes(64)[i][seed - firstSeed("base", "sums", 0, `p${i}`)];
  };
  const server = await serve({
    respond: ({prompt, seed}) => `Seed ${seed} gives \\boxed{${isRight(prompt, seed) ? 1 : 2}}.`,
    latency: ({prompt, seed}) => (isRight(prompt, seed) ? 0 : 4)
  });
  const study = newStudy(server, {base: block});
  study.write("sums.jsonl", problemRows(4));
  const stats = async () => (await statsOf(study.dir, () => {})).runs[0];
  const repeats = () => server.requests.length - new Set(server.requests.map(({seed}) => seed)).size;
  const dryRun = async () => {
    const lines: string[] = [];
    await study.sample({dryRun: (line) => lines.push(line)});
    return lines.join("\n");
  };
  return {server, study, stats, repeats, dryRun};
}

test.each([{concurrency: 1}, {concurrency: 64}, {concurrency: 8, batch: 3}])(
  "the curve follows the samples' numbers, whatever order they arrive in: %j",
  async (more) => {
    const {study, stats, dryRun} = await setUp({...STOP, ...more});
    await study.sample();
    const {pass, maj, passAll, samples, warnings} = await stats();
    expect(pass).toEqual(stoppedCurve());
    expect([maj?.length, maj?.[0], passAll.length, warnings]).toEqual([4, 6 / 16, 4, []]);
    if (more.concurrency === 1) expect(samples).toBeLessThanOrEqual(4 + 6 + 14 + 24 + 3);
    expect(study.said).toContain(
      `0 problems open, ${96 - samples} samples saved, pass@1 ${(100 * pass[0]).toFixed(1)}%`
    );
    expect(await dryRun()).toBe("");
  }
);

test("a stop, a top-up, a regrading and full sampling each lose nothing", async () => {
  const {server, study, stats, repeats, dryRun} = await setUp({...STOP, concurrency: 1});
  const stopping = new AbortController();
  server.options.fault = (index) => void (index === 30 && stopping.abort());
  await expect(study.sample({signal: stopping.signal})).rejects.toThrow();
  const half = await stats();
  expect(half.pass).toEqual(stoppedCurve({...RULE, n: half.k.length}));
  expect(half.warnings[0]).toMatch(/^k stops at \d+, not 24.*passk sample draws what is missing/);
  await study.sample();
  expect((await stats()).pass).toEqual(stoppedCurve());

  study.declare({base: {...STOP, n: 32}});
  expect((await stats()).pass).toEqual(stoppedCurve());
  expect(await dryRun()).toMatch(/at most 8 samples to go.*Going by its samples so far, expect about [78]/);
  await study.sample();
  expect((await stats()).pass).toEqual(stoppedCurve({...RULE, n: 32}));

  study.write("sums.jsonl", problemRows(4).with(0, {...problemRows(1)[0], answer: "3"}));
  const regraded = await stats();
  expect(regraded.k.length).toBeLessThan(8);
  expect([regraded.limitedBy, regraded.warnings[0]]).toEqual([["p0"], expect.stringContaining("1 problem (p0)")]);
  await study.sample();
  expect(await stats()).toMatchObject({k: {length: 32}, warnings: []});
  study.write("sums.jsonl", problemRows(4));

  study.declare({base: {n: 32}});
  expect((await stats()).pass).toEqual(stoppedCurve({...RULE, n: 32}));
  await study.sample();
  expect(await stats()).toMatchObject({pass: fullCurve(32), samples: 128, stopAfter: null, maj: {length: 32}});
  // The one that was in flight when it was stopped.
  expect(repeats()).toBe(1);
});

test("full sampling to a smaller n does not count the hard problems' further samples as random", async () => {
  const {study, stats} = await setUp();
  await study.sample();
  study.declare({base: {n: 8}});
  await study.sample();
  expect(await stats()).toMatchObject({pass: stoppedCurve({...RULE, atLeast: 8}), maj: {length: 8}});
});

test("samples that a changed setting has hidden are recovered with their rule", async () => {
  const {study} = await setUp({...STOP, n: 12});
  await study.sample();
  study.declare({base: STOP});
  await study.sample();
  study.declare({base: {...STOP, temperature: 1}});
  const folder = scratch();
  const files = await recoverSamples(study.dir, folder);
  const copy = await openStudy(join(folder, "copy"), {create: true, notify() {}});
  await copy.add(
    files.map(({path}) => path),
    {run: "base"}
  );
  expect((await copy.stats()).runs).toMatchObject([{pass: stoppedCurve()}]);
});

test("a dry run forecasts from another run's samples, and from none says so", async () => {
  const {study, dryRun} = await setUp();
  expect(await dryRun()).toMatch(/at most 96 samples to go.*no samples yet/);
  study.declare({base: {n: 24}, tuned: STOP});
  await study.sample({runs: ["base"]});
  // These very verdicts need 48.
  expect(await dryRun()).toMatch(
    /^tuned on sums.*Going by the samples of base, expect about 49, which is 51% of the 96/
  );
});

test("a request that is given up, or refused, ends the run with its error", async () => {
  const {server, study, stats} = await setUp({...STOP, concurrency: 64});
  const lost = firstSeed("base", "sums", 0, "p3") + 9;
  server.options.fault = (_, {seed}) => seed === lost && 400;
  await expect(study.sample()).rejects.toThrow("Something went wrong");
  server.options.fault = (_, {seed}) => seed === lost && 500;
  await expect(study.sample()).rejects.toThrow("failed 12 times");
  expect((await stats()).pass).toEqual(stoppedCurve({...RULE, n: 9}));
});

test("a rule that cannot be counted is refused", async () => {
  const {study} = await setUp({n: 24, stop_after: {correct: 1}});
  await expect(study.sample()).rejects.toThrow("must be 2 or more");
});

test("SQL, and an export that is added again, give the same curve", async () => {
  const {study, stats} = await setUp();
  await study.sample();
  const [{pass, maj}, notices, folder] = [await stats(), [] as string[], scratch()];
  const library = await openStudy(study.dir, {notify: (notice) => notices.push(notice)});
  const [row] = await library.sql(`SELECT
    (SELECT avg(pass_at_k(n, c, 20)) FROM counts) AS pass, (SELECT avg(correct::INT) FROM first_samples) AS first`);
  expect([row, notices]).toEqual([{pass: expect.closeTo(pass[19], 12), first: 6 / 16}, []]);
  await expect(library.sql("SELECT pass_at_k(n, c, 25) FROM counts")).rejects.toThrow("between 0 and n");
  await library.sql("SELECT avg(correct::INT) FROM samples");
  expect(notices).toEqual([expect.stringContaining("Sampling of base stopped early")]);

  for (const [table, format] of [
    ["samples", "csv"],
    ["counts", "parquet"]
  ] as const) {
    const out = join(folder, `${table}.${format}`);
    await exportStudy(study.dir, table, {out});
    const copy = await openStudy(join(folder, table), {create: true, notify() {}});
    await copy.add(out, {run: "base"});
    expect((await copy.stats()).runs).toMatchObject([{pass, maj: table === "samples" ? maj : null, warnings: []}]);
    writeDump(join(folder, "more.jsonl"), [{id: "p0", question: "Question 0", gold: "1", response: "\\boxed{1}"}]);
    await expect(copy.add(join(folder, "more.jsonl"), {run: "base"})).rejects.toThrow("rule for stopping early");
  }

  const rows = await library.sql(`FROM '${join(folder, "samples.csv")}' ORDER BY correct`);
  writeDump(join(folder, "sorted.jsonl"), rows);
  const sorted = await openStudy(join(folder, "sorted"), {create: true});
  await expect(sorted.add(join(folder, "sorted.jsonl"), {run: "base"})).rejects.toThrow("samples in order");
});
