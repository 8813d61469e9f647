import {compareCurves, firstLeader, leader, type Side} from "../stats/crossover.js";
import {interpolate} from "../stats/grid.js";
import type {Panel, PaperCurve} from "./types.js";

/** One trained model against the model that it started from, over the k that both curves cover. */
export interface PanelComparison {
  panel: Panel;
  curve: PaperCurve;
  /** The first plotted k at which the lead has changed hands, and the start model's pass@k there. */
  crossing: {k: number; pass: number; overtaker: Side} | null;
  /** At each end: k, the trained model's pass@k minus the start model's, and who is ahead. */
  first: End;
  last: End;
  /** Who leads before any crossing. */
  leads: Side | null;
}

interface End {
  k: number;
  difference: number;
  ahead: Side | null;
}

export function panelComparisons(panel: Panel): PanelComparison[] {
  const [base, ...trained] = panel.curves;
  return trained.map((curve) => {
    const {k, difference, crossover} = compareCurves(base, curve);
    const end = (i: number): End => ({k: k.at(i)!, difference: difference.at(i)!, ahead: leader(difference.at(i)!)});
    const {observed, overtaker} = crossover;
    const pass = (at: number) => interpolate(base.k.map(Math.log2), base.pass, [Math.log2(at)])[0];
    const crossing = observed === null ? null : {k: observed, pass: pass(observed), overtaker: overtaker!};
    return {panel, curve, crossing, first: end(0), last: end(-1), leads: firstLeader(difference)};
  });
}
