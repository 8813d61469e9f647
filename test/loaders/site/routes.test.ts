import {appendFileSync, readFileSync} from "node:fs";
import {join} from "node:path";
import {beforeAll, expect, onTestFinished, test, vi} from "vitest";
import {openStudy} from "../../../loaders/index.js";
import {serve} from "../../../loaders/server/serve.js";
import {openReport} from "../../../loaders/site/report.js";
import {addDumps} from "../../../loaders/study/add.js";
import {knownRoutes, routesOf} from "../../../src/lib/report/routes/load.js";
import {problemRoutes} from "../../../src/lib/report/routes/problem.js";
import {BASE, routesStudy} from "../../support/routes-study.js";
import {passk, scratch, writeDump} from "../../support/study.js";

let dir, study, found;
const byRun = ({comparisons}) => Object.fromEntries(comparisons.map(({run, routes}) => [run, routes]));

beforeAll(async () => {
  dir = await routesStudy({
    base: BASE,
    half: BASE,
    planted: {inTurn: 0.4, byPacks: 0.4, astray: 0.2},
    restated: {restated: 0.8, astray: 0.2}
  });
  study = await openStudy(dir, {notify() {}});
  found = byRun(await study.stats({routes: true}));
});

test("two halves of one run show no new routes, though each has routes that the other lacks", () => {
  const {unseen, lower, upper} = found.half;
  expect(unseen).toBeGreaterThan(0.1);
  expect([lower < 0, upper > 0]).toEqual([true, true]);
});

test("a planted method is found, at its true share", async () => {
  const [{share}] = await study.sql(`SELECT avg(share) AS share FROM (
    SELECT avg((way = 'byPacks')::INT) AS share FROM samples WHERE run = 'planted' AND correct GROUP BY problem)`);
  expect(found.planted.unseen).toBeCloseTo(share, 10);
  expect(found.planted.lower).toBeGreaterThan(0.2);
  expect(found.planted.distinct).toMatchObject({n: 32, run: 2});
});

test("the same method with its steps restated is not new", () => {
  expect(found.restated).toMatchObject({unseen: 0, problems: 40, distinct: {run: 1}});
});

test("routes come only when asked for, and follow the verdicts", async () => {
  expect(Object.values(byRun(await study.stats()))).toEqual([null, null, null]);
  expect(byRun(await study.stats({routes: true, verdicts: "dump"})).planted).toMatchObject({
    unseen: 0,
    distinct: {run: 1}
  });
});

test("SQL has the same numbers, and they follow from its table of routes", async () => {
  const [stated] = await study.sql("FROM route_comparisons WHERE run = 'half'");
  const {unseen, baseline, lower, upper, distinct} = found.half;
  expect(stated).toMatchObject({unseen, baseline, lower, upper, parent_distinct: distinct.parent});
  const [derived] = await study.sql(`
    WITH taken AS (SELECT problem, route, count(*) FILTER (run = 'base') AS m, count(*) FILTER (run = 'half') AS own
      FROM routes JOIN samples USING (benchmark, run, problem, sample_index) WHERE correct GROUP BY ALL)
    SELECT avg(unseen) AS unseen, avg(baseline) AS baseline, avg(routes) AS routes FROM (
      SELECT sum(own * CASE m WHEN 0 THEN 1 WHEN 1 THEN 1 / 32 ELSE 0 END) / sum(own) AS unseen,
        count(*) FILTER (m = 1) / sum(m) AS baseline, count(*) FILTER (m > 0) AS routes FROM taken GROUP BY problem)`);
  expect(derived).toEqual({
    unseen: expect.closeTo(unseen, 10),
    baseline: expect.closeTo(baseline, 10),
    routes: expect.closeTo(distinct.parent, 10)
  });
});

test("a page finds the routes that the command does, and the map numbers them alike", async () => {
  const [plain, built] = [await openReport(dir), await openReport(dir, {routes: "always"})];
  expect(await knownRoutes(plain, "pens")).toBeNull();
  const table = await knownRoutes(built, "pens");
  expect(await routesOf(plain, "pens")).toEqual(table);
  const {routeOf} = await problemRoutes(plain, await plain.problem("pens", table[3].problem));
  const [{run, sample, route}] = table[3].runs;
  expect(sample.map((sample) => routeOf({run, sample}))).toEqual(route);
});

test("a sketch of some runs leaves the whole problem's routes in the cache", async () => {
  const report = await openReport(dir);
  const detail = await report.problem("pens", (await report.summary("pens")).problems[0]);
  const landmarks = async (only) => (await problemRoutes(report, detail, only)).traces[0].landmarks;
  const whole = await landmarks();
  await landmarks(["base"]);
  expect(await landmarks()).toBe(whole);
});

test("the command prints them, and builds them into a site without traces", async () => {
  const {stdout} = await passk(["stats", dir, "--routes", "--run", "base", "--run", "planted"]);
  expect(stdout).toContain("Routes: planted reaches right answers by routes that base never took.");
  const out = scratch();
  await passk(["build", dir, "--out", out, "--routes", "--traces", "none"]);
  const read = (name) => JSON.parse(readFileSync(join(out, "data", name), "utf8"));
  expect(read(`${read("manifest.json").benchmarks[0].folder}/routes.json`)).toHaveLength(40);
});

test("with routes: true a server answers first and finds them after, and again when samples are added", async () => {
  const own = await routesStudy({base: BASE, sft: {inTurn: 1}}, {problems: 2, n: 8});
  appendFileSync(join(own, "study.yaml"), "routes: true\n");
  const server = await serve(own, 0, () => {});
  onTestFinished(() => server.close());
  const get = async (name) => (await fetch(`${server.url}data/${name}`)).json();
  async function served() {
    const file = `${(await get("manifest.json")).benchmarks[0].folder}/routes.json`;
    return vi.waitUntil(() => get(file), {interval: 600, timeout: 60_000});
  }
  expect((await served())[0].runs.map(({run}) => run)).toEqual(["base", "sft"]);
  const question = "A shop has 1100 pens. It sells 7 packs of 11, and gets 300 more. How many has it now?";
  const dump = writeDump(join(scratch(), "more.jsonl"), [
    {id: "p0", question, gold: "1323", response: "The answer is 1323."}
  ]);
  await addDumps(own, [dump], {run: "terse", role: "rl", benchmark: "pens", notify() {}});
  expect((await served())[0].runs[2]).toMatchObject({run: "terse", bare: [0]});
  expect(byRun(await (await openStudy(own, {notify() {}})).stats()).sft.unseen).toBeLessThan(0.1);
});
