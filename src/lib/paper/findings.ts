// The sentences that head the paper's figures. They describe plotted curves, and make no claim of support.
import {compareCurves} from "../stats/crossover.js";
import {describeCurves} from "../stats/verdict.js";
import {counted, whole} from "../stats/words.js";
import {panelComparisons, type PanelComparison} from "./crossovers.js";
import type {Histogram, Panel} from "./types.js";

export function rlComparisons(panels: readonly Panel[]): PanelComparison[] {
  return panels.flatMap(panelComparisons).filter(({curve}) => curve.role === "rl");
}

/** How several panels come out, by the largest k that both curves of a pair reach. */
export function tallyFinding(panels: readonly Panel[]): string {
  const pairs = rlComparisons(panels);
  if (pairs.length === 1) return panelFinding(panels[0]);
  const first = pairs.filter(({first}) => first.ahead === "run").length;
  const last = (side: string) => pairs.filter(({last}) => last.ahead === side).length;
  const level = pairs.length - last("run") - last("parent");
  return (
    `RL starts ahead in ${first} of ${counted(pairs.length, "comparison")}. At the largest k, the base model is ` +
    `ahead in ${last("parent")}${level ? `, RL in ${last("run")}, and neither in ${level}` : ` and RL in ${last("run")}`}`
  );
}

export function panelFinding(panel: Panel): string {
  const pairs = rlComparisons([panel]);
  if (pairs.length > 1) return tallyFinding([panel]);
  return describeCurves(compareCurves(panel.curves[0], pairs[0].curve), {parent: "the base model", run: "RL"}).replace(
    /^t/,
    "T"
  );
}

/** One comparison in a few words, for under a small chart. */
export function crossingNote({crossing, leads, last}: PanelComparison, run: string): string {
  const name = (side: string) => (side === "run" ? run : "base");
  if (!leads) return "level throughout";
  if (!crossing) return `no crossover; ${last.ahead ? `${name(leads)} ahead` : "level"} at k = ${whole(last.k)}`;
  const after = last.ahead === crossing.overtaker ? "" : last.ahead ? ", but ends behind" : ", and ends level";
  return `${name(crossing.overtaker)} overtakes at k = ${whole(crossing.k)}${after}`;
}

export function histogramFinding(histograms: readonly Histogram[]): string {
  const grew = (bin: number) => histograms.filter(({base, rl}) => rl.at(bin)! > base.at(bin)!).length;
  return (
    `After RL, more problems are always solved in ${grew(-1)} of ${counted(histograms.length, "pair")}, ` +
    `and more are never solved in ${grew(0)}`
  );
}
