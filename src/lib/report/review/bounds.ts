// What the labels prove about CoT-pass@k, whichever queue they came from and however the rest is labelled.
import {compareCounts} from "../../stats/compare.js";
import {smallestN, type Count} from "../../stats/count.js";
import {leader, type Side} from "../../stats/crossover.js";
import {reportedKs} from "../../stats/grid.js";
import {meanPass} from "../../stats/pass.js";
import {countsOf, sharedRows} from "../rows.js";
import type {RunSummary} from "../schema.js";
import type {ReviewedCounts} from "./labelled.js";

/** Every list lines up with `k`. CoT-pass@k lies between `lower` and `upper`. */
export interface BoundedCurve {
  run: string;
  k: number[];
  /** After the reviewers' overrulings. */
  pass: number[];
  lower: number[];
  upper: number[];
}

export interface Bounds {
  /** On the problems that both have. */
  curves: BoundedCurve[];
  /** Where the curves of pass@k cross, if they do, and whether the labels have already decided what becomes of that. */
  crossover: {k: number; fate: "survives" | "falls" | "open"} | null;
}

/** For a parent and its run, or for a run alone. */
export function hardBounds(runs: RunSummary[], reviewed: ReviewedCounts[]): Bounds {
  const rows = sharedRows(runs);
  const k = reportedKs(smallestN(runs.flatMap((run) => countsOf(run, rows))));
  const curves = reviewed.map((counts): BoundedCurve => {
    const column = (name: "c" | "lower" | "upper"): Count[] => countsOf({n: counts.n, c: counts[name]}, rows);
    const [pass, lower, upper] = (["c", "lower", "upper"] as const).map((name) => meanPass(column(name), k));
    return {run: counts.run, k, pass, lower, upper};
  });
  if (runs.length === 1) return {curves, crossover: null};
  const {observed, overtaker} = compareCounts(countsOf(runs[0], rows), countsOf(runs[1], rows), {
    band: false
  }).crossover;
  if (observed === null || overtaker === null) return {curves, crossover: null};

  // Whether a side is ahead at each k even with the open traces all against it, and with them all for it.
  const [parent, run] = curves;
  const least = run.lower.map((value, i) => value - parent.upper[i]);
  const most = run.upper.map((value, i) => value - parent.lower[i]);
  const surely = (side: Side): boolean[] => (side === "run" ? least : most).map((gap) => leader(gap) === side);
  const possibly = (side: Side): boolean[] => (side === "run" ? most : least).map((gap) => leader(gap) === side);
  const overtakes = (ahead: typeof surely): boolean => {
    const start = ahead(overtaker === "run" ? "parent" : "run").indexOf(true);
    return start >= 0 && ahead(overtaker).lastIndexOf(true) > start;
  };
  return {
    curves,
    crossover: {k: observed, fate: overtakes(surely) ? "survives" : overtakes(possibly) ? "open" : "falls"}
  };
}
