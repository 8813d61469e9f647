import {eachCurve, type Count} from "./count.js";
import {majAt} from "./majority.js";
import {passAllCurve} from "./pass-all.js";
import {passCurve} from "./pass.js";

export type Metric = "pass@k" | "maj@k" | "pass^k";

/** What a metric needs of one run, for each problem. Only maj@k needs `votes`, the stored curves. */
export interface Evidence {
  counts: Count[];
  votes?: number[][];
}

/** Each problem's value of a metric at the ascending `ks`. */
export function problemCurves(metric: Metric, {counts, votes}: Evidence, ks: readonly number[]): number[][] {
  if (metric !== "maj@k") return eachCurve(metric === "pass@k" ? passCurve : passAllCurve, counts, ks);
  return counts.map(({n, c}, i) => {
    const curve = majAt(votes![i], n, ks);
    // A stored vote may be rounded, which must not decide who leads at k = 1.
    if (ks[0] === 1) curve[0] = c / n;
    return curve;
  });
}
