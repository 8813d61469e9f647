import {
  appendFileSync,
  copyFileSync,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync
} from "node:fs";
import {join} from "node:path";
import {beforeEach, describe, expect, test} from "vitest";
import {exportStudy} from "../../../loaders/export/export.js";
import {openReport} from "../../../loaders/site/report.js";
import {statsOf} from "../../../loaders/site/stats.js";
import {addDumps} from "../../../loaders/study/add.js";
import {removeRun} from "../../../loaders/study/remove.js";
import {sampleRows, scratch, snapshot, writeDump} from "../../support/study.js";

let folder, dir, notices;
beforeEach(() => {
  folder = scratch();
  dir = join(folder, "study");
  notices = [];
});
const notify = (message) => notices.push(message);
const dump = (name, rows) => writeDump(join(folder, name), rows);
const add = (path, run, options) => addDumps(dir, [path].flat(), {run, notify, ...options});
const sizes = async () =>
  (await statsOf(dir, notify)).runs.map(({run, benchmark, samples, pass}) => [run, benchmark, samples, pass[0]]);
const edit = (from, to) =>
  writeFileSync(join(dir, "study.yaml"), readFileSync(join(dir, "study.yaml"), "utf8").replace(from, to));
const harness = (tag, score) => [
  {
    idx: 0,
    question: "What is 1 + 1?",
    gt: "2",
    code: [`${tag} \\boxed{2}`],
    pred: ["2"],
    report: [null],
    score: [score]
  }
];

async function traces(problem = "p0") {
  const report = await openReport(dir);
  const {samples} = await report.problem(report.manifest.benchmarks[0].name, problem);
  return Promise.all(samples.map(async (sample) => `${sample.sample} ${(await report.trace(sample)).split(":")[0]}`));
}

describe("pooling", () => {
  test("another seed's samples are numbered after the first's, whatever its name", async () => {
    await add(dump("z.jsonl", sampleRows([1, 0], 2, "z")), "r");
    await add(dump("a.jsonl", sampleRows([2, 1], 2, "a")), "r");
    expect(await traces()).toEqual(["0 Try z0", "1 Try z1", "2 Try a0", "3 Try a1"]);
    expect(await sizes()).toEqual([["r", "default", 8, 0.5]]);
  });

  test("a question with no id is one problem, however its bytes are saved, unless its layout differs", async () => {
    const questions = ["Zoë has\n2 + 3?", "Zoe\u0308 has\r\n2 + 3?", "Zoë\u00a0has\n2\u00a0+ 3?", "Zoë has 2\n+ 3?"];
    await add(
      dump(
        "a.jsonl",
        questions.map((question) => ({question, gold: "5", correct: true}))
      ),
      "r"
    );
    expect((await statsOf(dir, notify)).runs).toMatchObject([{problems: 2, samples: 4}]);
  });

  test("the same samples again change nothing: touched, copied, reordered or without their verdicts", async () => {
    const rows = sampleRows([1, 0], 2);
    const path = dump("a.jsonl", rows);
    await add(path, "r");
    const before = snapshot(dir);
    utimesSync(path, 1, 1);
    copyFileSync(path, join(folder, "copy.jsonl"));
    const others = [
      dump("reordered.jsonl", rows.toReversed()),
      dump(
        "bare.jsonl",
        rows.map(({correct, ...row}) => row)
      )
    ];
    for (const again of [path, join(folder, "copy.jsonl"), ...others])
      expect((await add(again, "r")).changed).toBe(false);
    expect(snapshot(dir)).toEqual(before);
  });

  test("a rewritten file replaces its own samples, says so, and renumbers no others", async () => {
    await add([dump("a.jsonl", sampleRows([0], 2, "a")), dump("b.jsonl", sampleRows([0], 2, "b"))], "r");
    await add(dump("a.jsonl", sampleRows([3], 3, "new")), "r");
    expect(notices.join()).toMatch(/a\.jsonl: It was rewritten, so it replaces the 2 samples/);
    expect(await traces()).toEqual(["0 Try new0", "1 Try new1", "2 Try b0", "3 Try b1", "4 Try new2"]);
  });

  test("a file at another temperature is refused for the run", async () => {
    await add(dump("x/test_qwen-boxed_-1_seed1_t0.6_s0_e-1.jsonl", harness("a", true)), "r");
    const hot = dump("x/test_qwen-boxed_-1_seed2_t1.0_s0_e-1.jsonl", harness("b", true));
    await expect(add(hot, "r")).rejects.toThrow(/temperature is 1, but run r holds samples whose temperature is 0.6/);
  });

  test("a declared folder's new files are read, and files that have gone keep their samples", async () => {
    dump("out/1.jsonl", sampleRows([1], 1, "a"));
    await add(join(folder, "out"), "r");
    dump("out/2.jsonl", sampleRows([0], 1, "b"));
    expect(await sizes()).toEqual([["r", "default", 2, 0.5]]);
    rmSync(join(folder, "out"), {recursive: true});
    rmSync(join(dir, ".cache"), {recursive: true});
    expect(await traces()).toEqual(["0 Try a0", "1 Try b0"]);
  });

  test("a dump that is no longer declared is hidden and kept", async () => {
    const path = dump("a.jsonl", sampleRows([1], 2));
    await add(path, "r");
    rmSync(path);
    edit("a.jsonl", "typo.jsonl");
    expect(await sizes()).toEqual([]);
    expect(notices.join("\n")).toMatch(
      /2 samples of run r on default are kept but not shown.*\n.*typo\.jsonl, which has given no samples/
    );
    edit("typo.jsonl", "a.jsonl");
    expect(await sizes()).toEqual([["r", "default", 2, 0.5]]);
  });
});

describe("benchmarks and steps", () => {
  test("with no name given, a dump joins the only benchmark if its problems match, and otherwise goes to default", async () => {
    await add(dump("aime24.jsonl", sampleRows([1, 1], 1)), "a", {benchmark: "sums"});
    await add(dump("math500.jsonl", sampleRows([0, 1], 1)), "b");
    await add(dump("gsm8k.jsonl", [{id: "p0", question: "Who is tallest?", correct: true}]), "c");
    expect((await sizes()).map(([run, benchmark]) => `${run} ${benchmark}`)).toEqual(["a sums", "b sums", "c default"]);
  });

  test("bare ids join a named benchmark only if they are all of its ids", async () => {
    await add(dump("a.jsonl", sampleRows([1, 1, 1], 1)), "a", {benchmark: "sums"});
    await add(dump("b.csv", "problem_id,n,c\np0,4,1\np1,4,1\n"), "b");
    expect((await sizes())[1].slice(0, 2)).toEqual(["b", "default"]);
  });

  test("a file of several benchmarks and steps is split, never pooled, and is read the same way again", async () => {
    const rows = (c) =>
      ["x", "y"].flatMap((benchmark) =>
        [0, 50].flatMap((step) => sampleRows([step ? c : 0], 2, `${step}`).map((row) => ({...row, benchmark, step})))
      );
    await add(dump("all.jsonl", rows(1)), "g");
    const expected = (pass) =>
      ["x", "y"].flatMap((name) => [
        ["g-step0", name, 2, 0],
        ["g-step50", name, 2, pass]
      ]);
    expect(await sizes()).toEqual(expected(0.5));
    dump("all.jsonl", rows(2));
    expect(await sizes()).toEqual(expected(1));
    await add(join(folder, "all.jsonl"), "one", {benchmark: "y", step: 50});
    expect((await sizes()).at(-1)).toEqual(["one", "y", 2, 1]);
    await expect(add(join(folder, "all.jsonl"), "none", {step: 7})).rejects.toThrow(/several steps here \(0, 50\)/);
  });

  test("an id-less problem keeps its id when the rows are reordered", async () => {
    const rows = sampleRows([1, 0], 1).map(({id, ...row}) => row);
    const ids = async () =>
      Object.fromEntries((await (await openReport(dir)).problems("default")).map(({question, id}) => [question, id]));
    await add(dump("a.jsonl", rows), "r");
    const before = await ids();
    await add(dump("a.jsonl", rows.toReversed()), "r");
    expect(await ids()).toEqual(before);
  });
});

describe("verdicts", () => {
  const rows = [
    {id: "a", gold: "1/2", response: "\\boxed{0.5}", correct: false},
    {id: "a", gold: "1/2", response: "It is 0.5 then", correct: false}
  ];

  test("follow --regrade and the rules in study.yaml, with the dump gone", async () => {
    const path = dump("a.jsonl", rows);
    await add(path, "r");
    expect((await statsOf(dir)).runs[0]).toMatchObject({verdicts: "dump", pass: [0, 0]});
    await add(path, "r", {regrade: true});
    expect((await statsOf(dir)).runs[0]).toMatchObject({verdicts: "passk", pass: [0.5, 1]});
    rmSync(path);
    edit("default: {}", "default: {last_number: true}");
    expect((await statsOf(dir, notify)).runs[0].pass).toEqual([1, 1]);
  });

  test("follow a gold that is corrected in the problem set", async () => {
    const set = (answer) => dump("set.jsonl", [{id: "a", problem: "Halve one.", answer}]);
    await add(dump("a.jsonl", [{id: "a", response: "\\boxed{0.5}"}]), "r", {problems: set("2")});
    expect(await sizes()).toEqual([["r", "default", 1, 0]]);
    set("1/2");
    expect(await sizes()).toEqual([["r", "default", 1, 1]]);
    dump("set.jsonl", [{id: "a", problem: "Double one.", answer: "2"}]);
    await expect(sizes()).rejects.toThrow(/set\.jsonl: .*Halve one/);
  });

  test("a problem set that comes later gives its columns, and leaves the ids", async () => {
    const counts = dump("c.csv", "idx,n,c\n0,4,1\n1,4,2\n");
    await add(counts, "r");
    await add(counts, "r", {
      problems: dump(
        "set.jsonl",
        ["x", "y"].map((id, i) => ({id, problem: `Say ${i}.`, answer: `${i}`, subject: id}))
      )
    });
    expect(await (await openReport(dir)).problems("default")).toMatchObject([
      {id: "0", gold: "0", columns: {subject: "x"}},
      {id: "1"}
    ]);
  });
});

describe("golds", () => {
  const row = (gold, answer = "4:30 p.m.") => [{id: "a", question: "When?", gold, response: `\\boxed{${answer}}`}];
  const passes = async () => (await sizes()).map((run) => run.at(-1));

  test.each([[["4:30p..", "\\text{4:30 p.m.}"]], [["\\text{4:30 p.m.}", "4:30p.."]]])(
    "the raw one grades every run: %j",
    async (golds) => {
      for (const [i, gold] of golds.entries()) await add(dump(`${i}.jsonl`, row(gold)), `r${i}`);
      expect(await passes()).toEqual([1, 1]);
    }
  );

  test("one that is removed with its run grades no other", async () => {
    await add(dump("a.jsonl", row("5i", "5")), "a");
    await add(dump("b.jsonl", row("5", "5")), "b");
    await removeRun(dir, "a");
    expect(await passes()).toEqual([1]);
  });

  test("one that is corrected in every dump is taken by the first add", async () => {
    for (const run of ["a", "b"]) await add(dump(`${run}.jsonl`, row("(1,2)", "[1,2)")), run);
    dump("a.jsonl", row("[1,2)", "[1,2)"));
    await expect(add(join(folder, "a.jsonl"), "a")).rejects.toThrow(/correct it in every dump/);
    dump("b.jsonl", row("[1,2)", "[1,2)"));
    await add(join(folder, "a.jsonl"), "a");
    expect(await passes()).toEqual([1, 1]);
  });

  test("one that is corrected in a problem set with no ids is taken", async () => {
    const set = (answer) =>
      dump("set.jsonl", [
        {problem: "One?", answer},
        {problem: "Two?", answer: "2"}
      ]);
    const rows = ["One?", "Two?"].map((question, i) => ({question, response: `\\boxed{${i + 1}}`}));
    await add(dump("a.jsonl", rows), "r", {problems: set("7")});
    set("1");
    expect(await sizes()).toEqual([["r", "default", 2, 1]]);
  });
});

describe("nothing is counted twice, dropped or pooled by mistake", () => {
  const seeds = (...tags) => tags.flatMap((tag) => sampleRows([1, 0], 2, tag));

  test("a file that holds another, or that another holds, is refused", async () => {
    await add(dump("ab.jsonl", seeds("a", "b")), "r");
    for (const rows of [seeds("a"), seeds("c", "b", "a")]) {
      await expect(add(dump("other.jsonl", rows), "r")).rejects.toThrow(/ab\.jsonl are also here/);
    }
  });

  test.each([true, false])(
    "a file that is renamed and extended keeps its numbers, read in between: %s",
    async (between) => {
      dump("out/old.jsonl", seeds("a"));
      await add(join(folder, "out"), "r");
      renameSync(join(folder, "out/old.jsonl"), join(folder, "out/new.jsonl"));
      if (between) await sizes();
      dump("out/new.jsonl", seeds("a", "b"));
      expect(await traces()).toEqual(["0 Try a0", "1 Try a1", "2 Try b0", "3 Try b1"]);
    }
  );

  test("seeds with the same outcome are pooled where a name or a column tells them apart", async () => {
    const wrong = [{id: "a", correct: false}];
    await add([dump("seed1.jsonl", wrong), dump("seed2.jsonl", wrong)], "verdicts");
    await add(
      ["x", "y"].map((name, seed) => dump(`${name}.jsonl`, [{id: "a", n: 4, c: 0, seed}])),
      "counts"
    );
    expect((await sizes()).map(([, , samples]) => samples)).toEqual([2, 8]);
  });

  test("the same responses with other verdicts are refused", async () => {
    await add(dump("a.jsonl", seeds("a")), "r");
    const rescored = seeds("a").map((row) => ({...row, correct: !row.correct}));
    await expect(add(dump("b.jsonl", rescored), "r")).rejects.toThrow(/with other verdicts/);
  });

  test("another step, top-p or token limit is refused", async () => {
    const under = (tag, settings) =>
      dump(
        `${tag}.jsonl`,
        seeds(tag).map((row) => ({...row, ...settings}))
      );
    await add(under("a", {top_p: 0.9, max_tokens: 100}), "r", {step: 100});
    await expect(add(under("b"), "r", {step: 200})).rejects.toThrow(/is of step 100/);
    await expect(add(under("c", {top_p: 0.5}), "r")).rejects.toThrow(/top-p is 0.5/);
    await expect(add(under("d", {max_tokens: 900}), "r")).rejects.toThrow(/token limit is 900/);
  });

  test("files that name two benchmarks stay apart, added in turn or declared by one glob", async () => {
    const named = (dataset, correct) => dump(`out/${dataset}.jsonl`, [{id: dataset, dataset, correct}]);
    const apart = [
      ["r", "x", 1, 0],
      ["r", "y", 1, 1]
    ];
    for (const [dataset, correct] of [
      ["x", false],
      ["y", true]
    ]) {
      named(dataset, correct);
      if (correct) await sizes();
      await add(join(folder, "o*"), "r");
    }
    expect(await sizes()).toEqual(apart);
    dir = join(folder, "by-hand");
    writeDump(join(dir, "study.yaml"), "runs: {r: {dumps: {both: ../out}}}");
    await expect(sizes()).rejects.toThrow(/more than one benchmark/);
    edit("both: ../out", "x: ../out, y: ../out");
    expect(await sizes()).toEqual(apart);
  });

  test("a path that is added again is read as it was", async () => {
    const path = dump("a.jsonl", [{id: "a", correct: false, lenient: true}]);
    await add(path, "r", {map: {correct: "lenient"}});
    await add(path, "r", {role: "base"});
    expect(await sizes()).toEqual([["r", "default", 1, 1]]);
  });

  test("a file that is still being written is left for later", async () => {
    dump("out/1.jsonl", seeds("a"));
    await add(join(folder, "out"), "r");
    dump("out/2.jsonl", `${JSON.stringify(seeds("b")[0])}\n{"id": `);
    dump("out/3.jsonl", "");
    expect(await sizes()).toEqual([["r", "default", 4, 0.25]]);
    expect(notices.join()).toMatch(/2\.jsonl, line 2: .*not read for now/);
  });

  test("an export does not overwrite a dump", async () => {
    const out = dump("a.jsonl", seeds("a"));
    await add(out, "r");
    await expect(exportStudy(dir, "counts", {out})).rejects.toThrow(/The study reads this file/);
  });
});

describe("a refusal leaves the study exactly as it was", () => {
  const good = sampleRows([1, 0], 2, "new");
  test.each([
    ["an empty file", "", /bad\.jsonl/],
    ["a cut-off file", `${JSON.stringify(good[0])}\n${JSON.stringify(good[1]).slice(0, 30)}`, /bad\.jsonl, line 2/],
    [
      "one id with two questions",
      [good[0], {...good[1], question: "Who?"}],
      /line 2: Problem p0 asks “Who\?” here, but “What is 0 \+ 10\?” at .*line 1/
    ],
    [
      "other problems under the same ids",
      good.map((row) => ({...row, question: `Name prime ${row.id}.`})),
      /do not name the same problems/
    ],
    ["no problem in common", [{id: "q", n: 4, c: 1}], /no problem in common.*“q”.*“p0”/],
    ["more correct than drawn", [{id: "p0", n: 4, c: 5}], /line 1/],
    ["nothing to grade against", [good[0], {id: "p9", response: "\\boxed{1}"}], /line 2: .*no gold/]
  ])("%s", async (_, rows, message) => {
    await add(dump("a.jsonl", sampleRows([1, 0], 2)), "base");
    const before = snapshot(dir);
    await expect(add(dump("bad.jsonl", rows), "rl", {benchmark: "default"})).rejects.toThrow(message);
    expect(snapshot(dir)).toEqual(before);
  });

  test("also when an earlier file of the command was good, and a new study is not left behind", async () => {
    await expect(
      addDumps(join(dir, "deep"), [dump("a.jsonl", good), dump("bad.jsonl", "{")], {run: "r"})
    ).rejects.toThrow(/bad\.jsonl/);
    expect(existsSync(dir)).toBe(false);
  });

  test("also when a rewritten file is bad", async () => {
    const path = dump("a.jsonl", good);
    await add(path, "r");
    const before = snapshot(dir);
    appendFileSync(path, '{"id": ');
    await expect(add(path, "r")).rejects.toThrow(/line 5/);
    expect(snapshot(dir)).toEqual(before);
  });
});

test("add keeps the comments of study.yaml, and takes any text as a name", async () => {
  writeDump(join(dir, "study.yaml"), "# Mine\ntitle: T # kept\nruns: {}\n");
  await add(dump("a.jsonl", sampleRows([1], 1)), "constructor", {benchmark: "../a: b"});
  await add(join(folder, "a.jsonl"), "100", {parent: "constructor"});
  expect(readFileSync(join(dir, "study.yaml"), "utf8")).toMatch(/^# Mine\ntitle: T # kept\n/);
  expect((await statsOf(dir)).comparisons).toMatchObject([{benchmark: "../a: b", parent: "constructor", run: "100"}]);
});

test("remove deletes one benchmark or a whole run, with its files, and forgets its problems", async () => {
  const path = dump("a.jsonl", sampleRows([1], 2));
  for (const benchmark of ["x", "y"]) await add(path, "base", {benchmark, regrade: true});
  await add(path, "rl", {benchmark: "x", parent: "base"});
  appendFileSync(join(dir, "study.yaml"), "default_benchmark: y\n");
  expect((await openReport(dir)).manifest.defaultBenchmark).toBe("y");
  await expect(removeRun(dir, "bsae")).rejects.toThrow(/Did you mean base/);
  expect(await removeRun(dir, "base", "y")).toBe(2);
  expect((await sizes()).map(([run, benchmark]) => run + benchmark)).toEqual(["basex", "rlx"]);
  await removeRun(dir, "base");
  await removeRun(dir, "rl");
  expect(Object.keys(snapshot(dir))).toEqual(["store/index.json", "study.yaml"]);
  await add(dump("b.jsonl", [{id: "p0", question: "Another?", correct: true}]), "base", {benchmark: "x"});
  expect(await sizes()).toEqual([["base", "x", 1, 1]]);
});
