import {bestCurve} from "./best.js";
import {eachCurve, type Count} from "./count.js";
import {majAt} from "./majority.js";
import {passAllCurve} from "./pass-all.js";
import {passCurve} from "./pass.js";

export type Metric = "pass@k" | "maj@k" | "pass^k" | "best@k";

/** What a metric needs of one run, for each problem. */
export interface Evidence {
  counts: Count[];
  /** For maj@k: the stored curves. */
  votes?: number[][];
  /** For best@k: what `rankByScore` gives. */
  ranked?: number[][];
}

/** Each problem's value of a metric at the ascending `ks`. */
export function problemCurves(
  metric: Metric,
  {counts, votes, ranked = []}: Evidence,
  ks: readonly number[]
): number[][] {
  if (metric === "best@k") return ranked.map((each) => bestCurve(each, ks));
  if (metric !== "maj@k") return eachCurve(metric === "pass@k" ? passCurve : passAllCurve, counts, ks);
  return counts.map(({n, c}, i) => {
    const curve = majAt(votes![i], n, ks);
    // A stored vote may be rounded, which must not decide who leads at k = 1.
    if (ks[0] === 1) curve[0] = c / n;
    return curve;
  });
}
