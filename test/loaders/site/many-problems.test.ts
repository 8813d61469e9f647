import {join} from "node:path";
import {expect, test} from "vitest";
import {openReport} from "../../../loaders/site/report.js";
import {addDumps} from "../../../loaders/study/add.js";
import {Report} from "../../../src/lib/report/report.js";
import {PACKED_ABOVE} from "../../../src/lib/report/site/write-site.js";
import {studyTables} from "../../../src/lib/report/sql/tables.js";
import {scratch, writeDump} from "../../support/study.js";

test("a benchmark of very many problems is read in small pieces, and gives the same problems", async () => {
  const [folder, places] = [scratch(), [...Array(PACKED_ABOVE + 1).keys()]];
  const problems = places.map((i) => ({id: `p${i}`, question: `What is ${i} + 1?`, gold: `${i + 1}`}));
  const samples = problems.map((problem, i) => ({...problem, response: `\\boxed{${i % 2 ? i + 1 : 0}}`}));
  await addDumps(join(folder, "study"), [writeDump(join(folder, "many.jsonl"), samples)], {run: "base", notify() {}});
  const {source} = await openReport(join(folder, "study"));
  const read = [];
  const report = await Report.open({
    async read(name, range) {
      const bytes = await source.read(name, range);
      read.push({name, size: bytes.length, whole: !range});
      return bytes;
    }
  });
  const [{name}] = report.manifest.benchmarks;

  expect((await report.summary(name)).runs[0].c).toEqual(places.map((i) => i % 2));
  expect(await report.votes(name, "base")).toEqual(places.map((i) => [i % 2]));
  expect(await report.problemsAt(name, [PACKED_ABOVE, 0])).toMatchObject([problems.at(-1), problems[0]]);
  const [some, found] = [problems.slice(0, 200), []];
  const ids = some.map(({id}) => id);
  for await (const {problem} of report.eachProblem(name, ids)) found.push(problem);
  expect(found).toMatchObject(some);
  expect((await studyTables(report)).map(({name}) => name)).toContain("problems");
  expect(read.filter(({name, whole}) => whole && /problems\.json|blocks-/.test(name))).toEqual([]);
  expect(Math.max(...read.map(({size}) => size))).toBeLessThan(10_000);

  expect(await report.problems(name)).toMatchObject(problems);
  found.length = 0;
  for await (const {problem} of report.eachProblem(name)) found.push(problem);
  expect(found).toMatchObject(problems);
});
