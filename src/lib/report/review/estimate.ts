// A study's labels as estimates of CoT-pass@k.
import {estimateCot, problemsRead, type CotEstimate, type Reader, type ReadRun} from "../../stats/cot.js";
import {smallestN} from "../../stats/count.js";
import {reportedKs} from "../../stats/grid.js";
import {clustersOf, firstSamples, sharedRows} from "../rows.js";
import type {BenchmarkSummary, RunSummary} from "../schema.js";
import type {Labelled} from "./labelled.js";
import {problemOrder} from "./reading-order.js";
import {ofKind, readingOf, turnsOf} from "./readings.js";

/** One run, or a parent and its run, on the problems that all of them have. It is plain data, so a worker can take it. */
export interface Readings {
  runs: ReadRun[];
  k: number[];
  clusters: number[] | null;
}

export interface Estimates {
  /** For each run. Null until enough of it is read. */
  own: (CotEstimate | null)[];
  /** The run minus its parent. */
  difference: CotEstimate | null;
  problems: number;
  /** How many problems are read for all the runs, even where that is too few for an estimate. */
  read: Record<Reader, number>;
}

export function readingsOf(summary: BenchmarkSummary, compared: readonly RunSummary[], labelled: Labelled): Readings {
  const rows = problemOrder(summary.problems, sharedRows(compared));
  const runs = compared.map((run) => readRun(summary, firstSamples(run), rows, labelled));
  return {runs, k: reportedKs(smallestN(runs.flatMap(({counts}) => counts))), clusters: clustersOf(summary, rows)};
}

export function estimatesOf({runs, k, clusters}: Readings): Estimates {
  return {
    own: runs.map((run) => estimateCot([run], k, clusters)),
    difference: runs.length > 1 ? estimateCot(runs, k, clusters) : null,
    problems: runs[0].counts.length,
    read: {people: problemsRead(runs, "people"), model: problemsRead(runs, "model")}
  };
}

function readRun(summary: BenchmarkSummary, run: RunSummary, rows: number[], {labels, problems}: Labelled): ReadRun {
  const turns = rows.map((row) => {
    const problem = problems.get(summary.problems[row]);
    return problem ? turnsOf(summary, run, row, problem, labels) : null;
  });
  const counts = rows.map((row, i) => ({n: run.n[row], c: turns[i]?.length ?? run.c[row]}));
  const [people, model] = [ofKind(labels, "person"), ofKind(labels, "model")].map((labelsOf) =>
    turns.map((own, i) => (own ? readingOf(own, labelsOf) : {failed: 0, finished: counts[i].c === 0}))
  );
  return {counts, people, model};
}
