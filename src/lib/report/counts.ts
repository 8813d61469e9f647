// The counts of a comparison: precomputed where nothing is filtered, and from DuckDB otherwise.
import {group} from "d3-array";
import type {Comparison} from "../model/comparison.js";
import {sqlName} from "../model/sample.js";
import {canVote} from "../model/study.js";
import {GRADED_FIELDS} from "../model/verdict.js";
import {sum} from "../stats/count.js";
import {majCurves} from "../stats/majority.js";
import type {Filtered, Report} from "./report.js";
import type {BenchmarkSummary, RunSummary} from "./schema.js";
import type {Query} from "./sql/database.js";
import {matchingProblemsQuery, OVERRULED, selectedSamples} from "./sql/filter.js";
import {summaryUnder} from "./summary.js";
import {countRun, LONG_RESPONSE, mapLists, type Alike} from "./tally.js";

/**
 * The study as a comparison sees it. On the comparison's benchmark, a problem that is filtered out has n = 0 in every
 * run, and n counts only the samples that pass.
 */
export async function filteredReport(report: Report, comparison: Comparison, query: Query): Promise<Report> {
  const {benchmark, verdicts, problems, samples, open} = comparison;
  const whole = await report.under(verdicts).summary(benchmark);
  let filtered: Filtered = {summary: whole, keeps: () => true};
  if (samples.size > 0) filtered = await filterSamples(report, whole, comparison, query);
  if (problems.size > 0 || open) {
    const {sql, params} = matchingProblemsQuery(benchmark, problems);
    const matching = problems.size > 0 ? (await query(sql, params)).rows().map(({problem}) => problem) : whole.problems;
    const multipleChoice = new Set(whole.problems.filter((_, row) => open && whole.choices[row] > 0));
    filtered = onlyProblems(filtered, new Set(matching.map(String).filter((id) => !multipleChoice.has(id))));
  }
  return report.under(verdicts, filtered);
}

function onlyProblems({summary, keeps, votes, tallies}: Filtered, ids: Set<string>): Filtered {
  const only = (list: number[]): number[] => list.map((value, row) => (ids.has(summary.problems[row]) ? value : 0));
  const runs = summary.runs.map((run): RunSummary => {
    const narrowed = mapLists(run, only);
    for (const counts of Object.values(narrowed.counts)) counts.maj = null;
    return {...run, ...narrowed, ...narrowed.counts[summary.countedBy], overruled: only(run.overruled)};
  });
  return {
    summary: {...summary, runs},
    problems: ids,
    keeps: (sample) => ids.has(sample.problem) && keeps(sample),
    votes,
    tallies
  };
}

interface Kept extends Alike {
  run: string;
  problem: string;
  copies: number;
  repeated: number;
  numbers: number[];
}

async function filterSamples(
  report: Report,
  whole: BenchmarkSummary,
  {samples}: Comparison,
  query: Query
): Promise<Filtered> {
  const {sql, params} = selectedSamples({
    summary: whole,
    ownColumns: report.manifest.sampleColumns,
    filters: [samples],
    // Which of the later samples were drawn depends on all the verdicts before them, filtered out or not.
    first: true
  });
  const long = `FILTER (characters >= ${LONG_RESPONSE})`;
  const result = await query(
    `SELECT run, problem, ${GRADED_FIELDS.map((field) => `${sqlName(field)} AS "${field}"`)}, ${OVERRULED} AS overruled, finish, outcome,
       count(*) AS copies, if(count(tokens) = count(*), sum(tokens), NULL) AS tokens,
       count(*) ${long} - count(DISTINCT trace) ${long} AS repeated, list(sample_index) AS numbers
     ${sql} GROUP BY ALL`,
    params
  );

  const keyOf = ({run, problem}: {run: string; problem: string}): string => JSON.stringify([run, problem]);
  const byProblem = group(result.rows() as unknown as Kept[], keyOf);

  const rules = {votes: canVote(whole.kind), lastNumber: whole.grading.lastNumber, reviewed: true};
  const counted = whole.runs.map((run) => {
    const kept = whole.problems.map((problem) => byProblem.get(keyOf({run: run.run, problem})) ?? []);
    const {holds, settings, regrade, stopAfter, unlike} = run;
    const problems = kept.map((alike) => ({samples: alike, repeated: sum(alike.map(({repeated}) => repeated))}));
    const overruled = kept.map((alike) => sum(alike.map(({overruled, copies}) => (overruled ? copies : 0))));
    const {summary, tallies} = countRun({run: run.run, holds, settings, regrade}, rules, problems);
    return {summary: {...summary, stopAfter, unlike}, tallies, overruled};
  });
  const of = (name: string) => counted.find(({summary}) => summary.run === name);
  const summary = summaryUnder({...whole, runs: counted.map(({summary}) => summary)}, whole.countedBy);
  for (const run of summary.runs) run.overruled = of(run.run)?.overruled ?? run.overruled;

  const numbers = new Map(
    Array.from(byProblem, ([key, alike]) => [key, new Set(alike.flatMap((each) => [...each.numbers]))])
  );
  const curves = new Map<string, number[]>();
  const tallies = (run: string) => of(run)?.tallies.get(whole.countedBy) ?? null;
  return {
    summary,
    keeps: (sample) => numbers.get(keyOf(sample))?.has(sample.sample) ?? false,
    tallies,
    votes(run) {
      const each = tallies(run);
      return each && majCurves(each, curves);
    }
  };
}
