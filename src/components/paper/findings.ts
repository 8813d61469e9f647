// The sentences that head the paper's figures. They describe plotted curves, and make no claim of support.
import {compareCurves, type Side} from "../../lib/stats/crossover.js";
import {describeCurves} from "../../lib/report/finding.js";
import {counted, listed, whole} from "../../lib/text/words.js";
import {panelComparisons, type PanelComparison} from "../../lib/paper/crossovers.js";
import type {Histogram, Panel} from "../../lib/paper/types.js";

export function rlComparisons(panels: readonly Panel[]): PanelComparison[] {
  return panels.flatMap(panelComparisons).filter(({curve}) => curve.role === "rl");
}

/** In how many comparisons RL starts ahead, and who leads at the largest k that both curves of a pair reach. */
export function outcomes(pairs: readonly PanelComparison[]): Record<string, number> {
  const ending = (side: Side | null) => pairs.filter(({last}) => last.ahead === side).length;
  const rlFirst = pairs.filter(({first}) => first.ahead === "run").length;
  return {pairs: pairs.length, rlFirst, baseLast: ending("parent"), rlLast: ending("run"), levelLast: ending(null)};
}

export function tallyFinding(panels: readonly Panel[]): string {
  const {pairs, rlFirst, baseLast, rlLast, levelLast} = outcomes(rlComparisons(panels));
  if (pairs === 1) return panelFinding(panels[0]);
  const some = (part: number) => (part === pairs ? (part === 2 ? "both" : `all ${part}`) : String(part));
  const sides = Object.entries({"the base model": baseLast, RL: rlLast, neither: levelLast});
  const ends = sides.filter(([, part]) => part).map(([who, part], i) => `${who}${i ? "" : " leads"} in ${some(part)}`);
  const of = rlFirst === pairs ? some(rlFirst) : `${rlFirst} of ${pairs}`;
  return `RL starts ahead in ${of} comparisons. At the largest k, ${listed(ends)}`;
}

export function panelFinding(panel: Panel): string {
  const pairs = rlComparisons([panel]);
  if (pairs.length > 1) return tallyFinding([panel]);
  const finding = describeCurves(compareCurves(panel.curves[0], pairs[0].curve), {parent: "the base model", run: "RL"});
  return finding.replace(/^t/, "T");
}

/** One comparison in a few words, for under a small chart. */
export function crossingNote({crossing, leads, last}: PanelComparison, run: string): string {
  const name = (side: string) => (side === "run" ? run : "base");
  if (!leads) return "level throughout";
  const at = (k: number) => `k\u00a0=\u00a0${whole(k)}`;
  if (!crossing) return last.ahead ? `${name(leads)} still leads at ${at(last.k)}` : `they meet by ${at(last.k)}`;
  const after = last.ahead === crossing.overtaker ? "" : last.ahead ? ", but ends behind" : ", and ends level";
  return `${name(crossing.overtaker)} overtakes at ${at(crossing.k)}${after}`;
}

export function histogramFinding(histograms: readonly Histogram[]): string {
  const grew = (bin: number) => histograms.filter(({base, rl}) => rl.at(bin)! > base.at(bin)!).length;
  return (
    `After RL, more problems are always solved in ${grew(-1)} of ${counted(histograms.length, "pair")}, ` +
    `and more are never solved in ${grew(0)}`
  );
}
