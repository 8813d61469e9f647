import {existsSync, readdirSync, readFileSync} from "node:fs";
import {join} from "node:path";
import {describe, expect, onTestFinished, test, vi} from "vitest";
import {PACKAGE_ROOT} from "../../../loaders/package.js";
import {statsOf} from "../../../loaders/site/stats.js";
import {passk, scratch, startPassk, writeDump} from "../../support/study.js";
import {serve} from "../sampling/serve.js";
import {newStudy} from "../sampling/study.js";
import {noSandbox, outcomes, ROWS} from "./support.js";

const BODIES = ["    return 2 * x", "    return abs(2 * x)", "    return 2", "    return y"];

function setUp() {
  const cwd = scratch();
  writeDump(join(cwd, "set.jsonl"), [ROWS.evalplus]);
  const dump = (run, bodies = BODIES) =>
    writeDump(
      join(cwd, `${run}.jsonl`),
      bodies.map((body) => ({task_id: "twice", completion: `${body} # ${run}`}))
    );
  const adding = (run, ...flags) => ["add", "study", `${run}.jsonl`, "--run", run, "--problems", "set.jsonl", ...flags];
  const rates = async () => (await statsOf(join(cwd, "study"))).runs.map(({pass}) => pass[0]);
  dump("base");
  return {cwd, dump, adding, rates};
}

async function sampled(row = ROWS.evalplus) {
  const server = await serve({respond: ({seed}) => BODIES[seed % 4]});
  const study = newStudy(server, {base: {template: "humaneval"}});
  study.write("sums.jsonl", [row]);
  return {server, study, right: async () => (await study.samples()).filter(({correct}) => correct).length};
}

function hideBubblewrap() {
  vi.stubEnv("PATH", scratch());
  onTestFinished(() => void vi.unstubAllEnvs());
}

test("add runs nothing without --execute, and refuses where there is no sandbox", async () => {
  const {cwd, adding} = setUp();
  expect(await passk(adding("base"), {cwd})).toMatchObject({status: 1, stderr: expect.stringContaining("--execute")});
  const refused = await passk(adding("base", "--execute"), {cwd, env: {PATH: cwd}});
  expect(refused.status).toBe(1);
  expect(refused.stderr).toMatch(
    /only in a sandbox[^]*apt install bubblewrap[^]*eval_results.json[^]*--unsafe-no-sandbox/
  );
  expect(existsSync(join(cwd, "study"))).toBe(false);
});

test("with no sandbox, sampling is refused before the server is asked", async () => {
  const {server, study} = await sampled();
  hideBubblewrap();
  await expect(study.sample()).rejects.toThrow(/only in a sandbox/);
  expect(server.requests).toEqual([]);
});

describe.skipIf(noSandbox)("a study of programs", () => {
  test("--scorer chooses the tests, for every run of the benchmark", async () => {
    const {cwd, dump, adding, rates} = setUp();
    expect((await passk(adding("base", "--execute"), {cwd})).stderr).toContain("running 4 new programs in the sandbox");
    expect(await rates()).toEqual([0.25]);
    dump("rl");
    expect((await passk(adding("rl", "--execute", "--scorer", "base"), {cwd})).status).toBe(0);
    expect(await rates()).toEqual([0.5, 0.5]);
    expect((await statsOf(join(cwd, "study"))).runs[0].maj).toBeNull();
  });

  test("a killed add goes on where it stopped", async () => {
    const {cwd, dump, adding, rates} = setUp();
    dump("base", [BODIES[0], "    while True: pass"]);
    const {child, done} = startPassk(adding("base", "--execute", "--jobs", "1"), {cwd});
    const cache = join(cwd, "study/.cache/code");
    const kept = () => readdirSync(cache).filter((name) => name.endsWith(".jsonl"));
    await vi.waitFor(() => expect(readFileSync(join(cache, kept()[0]), "utf8")).toContain("correct"), 100_000);
    child.kill("SIGKILL");
    await done;
    expect((await passk(adding("base", "--execute"), {cwd})).stderr).not.toContain("running 2");
    expect(await rates()).toEqual([0.5]);
  });

  test("samples are run as they arrive, and a whole study needs no sandbox", async () => {
    const {study, right} = await sampled();
    await study.sample();
    const samples = await study.samples();
    expect(samples.map(({outcome}) => outcome).sort()).toEqual(["correct", "error", "wrong", "wrong"]);
    hideBubblewrap();
    await study.sample();
    expect(await right()).toBe(1);
  });

  test("verdicts do not outlive their tests", async () => {
    const {study, right} = await sampled();
    await study.sample();
    study.write("sums.jsonl", [{...ROWS.evalplus, plus_input: "[[4]]"}]);
    await expect(statsOf(study.dir)).rejects.toThrow(/tests have changed/);
    await study.sample();
    expect(await right()).toBe(2);
  });

  test("sampling stops once enough programs have passed, and the study then needs no sandbox", async () => {
    const {server, study} = await sampled();
    study.declare({base: {template: "humaneval", n: 200, stop_after: {correct: 2, at_least: 2}}});
    await study.sample();
    expect(server.requests.length).toBeLessThan(100);
    hideBubblewrap();
    await study.sample();
    expect((await statsOf(study.dir)).runs).toMatchObject([{k: {length: 200}, warnings: []}]);
  });

  test("sample tries again the programs that lacked a module", async () => {
    const study = newStudy(await serve({respond: () => "import absent"}), {base: {n: 1}});
    study.write("sums.jsonl", [ROWS.evalplus]);
    await study.sample();
    study.said = "";
    await study.sample();
    expect(study.said).toMatch(/^Programs that import absent fail/);
  });

  test("faulty tests are refused before the server is asked", async () => {
    const {server, study} = await sampled({...ROWS.evalplus, canonical_solution: "    return y"});
    await expect(study.sample()).rejects.toThrow(/problem twice: Its own solution fails/);
    expect(server.requests).toEqual([]);
  });

  test("each problem of the bundled code benchmark tells its solution from a constant", async () => {
    const lines = readFileSync(join(PACKAGE_ROOT, "data/code-benchmark/problems.jsonl"), "utf8").trim().split("\n");
    expect(lines).toHaveLength(12);
    for (const row of lines.map((line) => JSON.parse(line))) {
      const tests = {...row, base_input: JSON.stringify(row.base_input), plus_input: JSON.stringify(row.plus_input)};
      const example = />>> .*\n +(.*)/.exec(row.prompt)[1];
      expect(await outcomes(tests, [row.canonical_solution, `    return ${example}`])).toEqual(["correct", "wrong"]);
    }
  });
});
