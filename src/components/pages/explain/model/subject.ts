import type {Report} from "../../../../lib/report/report.js";
import type {BenchmarkSummary, RunSummary} from "../../../../lib/report/schema.js";
import {smallestN} from "../../../../lib/stats/count.js";
import {countsOf, sharedRows} from "../../../../lib/report/rows.js";
import {comparedPairs} from "../../../../lib/report/stats.js";

/** With fewer attempts at a problem, there is nothing to draw from and no curve to speak of. */
export const FEWEST_ATTEMPTS = 4;

/** What the explainer takes its examples from: one run on one benchmark, and a run trained from it if there is one. */
export interface Subject {
  summary: BenchmarkSummary;
  first: RunSummary;
  trained: RunSummary | null;
  /** The problems that both have, and the fewest attempts at any of them. */
  rows: number[];
  n: number;
}

/** Every subject of a study, the best to learn from first. */
export async function subjectsOf(report: Report): Promise<Subject[]> {
  const {benchmarks, runs} = report.manifest;
  const summaries = await Promise.all(benchmarks.map(({name}) => report.summary(name)));
  const subjects = summaries.flatMap((summary) => {
    const pairs = comparedPairs(runs, summary).map(({parent, run}) => [parent, run]);
    const alone = summary.runs.filter((run) => !pairs.flat().includes(run)).map((run) => [run]);
    return [...pairs, ...alone].map((members): Subject => {
      const rows = sharedRows(members);
      const n = smallestN(members.flatMap((member) => countsOf(member, rows)));
      return {summary, first: members[0], trained: members[1] ?? null, rows, n};
    });
  });
  const merits = ({first, trained, rows, n}: Subject): number[] => {
    const info = runs.find(({name}) => name === trained?.run);
    const wanted = [n >= FEWEST_ATTEMPTS, trained, first.counts.standing.maj, info?.role === "rl"];
    return [...wanted.map((merit) => Number(Boolean(merit))), n, rows.length, info?.step ?? 0];
  };
  return subjects.sort(
    (a, b) =>
      merits(b)
        .map((merit, i) => merit - merits(a)[i])
        .find(Boolean) ?? 0
  );
}
