// CoT-pass@k, and what the labels do to a crossover.
import type {RunSummary} from "../schema.js";
import {compareCounts} from "../../stats/compare.js";
import {smallestN, type Count} from "../../stats/count.js";
import {leader, type Side} from "../../stats/crossover.js";
import {reportedKs} from "../../stats/grid.js";
import {meanPass} from "../../stats/pass.js";
import {countsOf, sharedRows} from "../rows.js";
import {pairFinding} from "../finding.js";
import {whole} from "../../text/words.js";
import type {ReviewedCounts} from "./labelled.js";

/** Every list lines up with `k`. CoT-pass@k lies between `lower` and `upper`, however the rest is labelled. */
export interface CotCurve {
  run: string;
  k: number[];
  /** After the reviewers' overrulings. */
  pass: number[];
  lower: number[];
  upper: number[];
}

/**
 * `survives` and `falls` hold however the open traces are labelled. `holding` and `failing` take them as valid. The
 * last two are for curves that did not cross before the review.
 */
export type Survival = "survives" | "holding" | "failing" | "falls" | "appears" | "none";

export interface Outcome {
  /** On the problems that both have. */
  curves: CotCurve[];
  survival: Survival;
  /** The survival in words. */
  headline: string;
  /** The finding, with its band over problems, where only the traces labelled invalid are struck out. */
  sentence: string;
}

/** For a parent and its run, or for a run alone. */
export function reviewOutcome(runs: RunSummary[], reviewed: ReviewedCounts[]): Outcome {
  const rows = sharedRows(runs);
  if (runs.length === 1)
    return {
      curves: [cotCurve(reviewed[0], rows)],
      survival: "none",
      headline: `${runs[0].run} has no parent to cross`,
      sentence: ""
    };
  const before = compareCounts(countsOf(runs[0], rows), countsOf(runs[1], rows), {band: false});
  const after = compareCounts(column(reviewed[0], "upper", rows), column(reviewed[1], "upper", rows));
  const [parent, run] = reviewed.map((counts) => cotCurve(counts, rows, before.k));
  const names = {parent: parent.run, run: run.run};

  // Whether a side is ahead at each k even with the open traces all against it, and with them all for it.
  const [least, most] = [
    run.lower.map((value, i) => value - parent.upper[i]),
    run.upper.map((value, i) => value - parent.lower[i])
  ];
  const surely = (side: Side): boolean[] => (side === "run" ? least : most).map((gap) => leader(gap) === side);
  const possibly = (side: Side): boolean[] => (side === "run" ? most : least).map((gap) => leader(gap) === side);
  const overtakes = (ahead: typeof surely, side: Side): boolean => {
    const start = ahead(side === "run" ? "parent" : "run").indexOf(true);
    return start >= 0 && ahead(side).lastIndexOf(true) > start;
  };

  const {overtaker} = before.crossover;
  const now = after.crossover;
  let survival: Survival;
  if (!overtaker) survival = now.overtaker ? "appears" : "none";
  else if (overtakes(surely, overtaker)) survival = "survives";
  else if (!overtakes(possibly, overtaker)) survival = "falls";
  else survival = now.overtaker === overtaker ? "holding" : "failing";

  const was = `k = ${whole(before.crossover.observed ?? 0)}`;
  const is = `k = ${whole(now.observed ?? 0)}`;
  const headline = {
    survives: "The crossover survives, however the remaining traces are labelled",
    holding: `So far the crossover holds${is === was ? ` at ${is}` : `, and moves from ${was} to ${is}`}`,
    failing: `So far the labels remove the crossover at ${was}`,
    falls: `The crossover at ${was} is gone, however the remaining traces are labelled`,
    appears: `So far the labels make the curves cross at ${is}${now.established ? "" : ", which may be noise"}`,
    none: `${names.run} and ${names.parent} do not cross, with or without the labels so far`
  }[survival];
  return {
    curves: [parent, run],
    survival,
    headline,
    sentence: pairFinding(after, names, "CoT-pass@k").sentence
  };
}

function cotCurve(
  counts: ReviewedCounts,
  rows: number[],
  k = reportedKs(smallestN(column(counts, "c", rows)))
): CotCurve {
  const [pass, lower, upper] = (["c", "lower", "upper"] as const).map((name) =>
    meanPass(column(counts, name, rows), k)
  );
  return {run: counts.run, k, pass, lower, upper};
}

function column(counts: ReviewedCounts, name: "c" | "lower" | "upper", rows: number[]): Count[] {
  return rows.map((i) => ({n: counts.n[i], c: counts[name][i]}));
}
