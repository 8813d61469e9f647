import * as Plot from "@observablehq/plot";
import type {Side} from "../../lib/stats/crossover.js";
import {SOLVED_SETS, type Solved, type SolvedSet} from "../../lib/stats/solved.js";
import {plot, type Chart} from "./plot.js";
import {plural} from "../ui/format.js";
import {solvedLabels} from "../../lib/report/finding.js";

export interface SolvedOptions {
  width: number;
  names: Record<Side, string>;
  colours: Record<Side, string>;
  href?: (set: SolvedSet) => string;
}

/** A bar for each of the four sets. */
export function solvedChart(solved: Solved, {width, names, colours, href}: SolvedOptions): Chart {
  const labels = solvedLabels(names);
  const fills = {both: "var(--muted)", parentOnly: colours.parent, runOnly: colours.run, neither: "var(--edge)"};
  const describe = (set: SolvedSet) => `${labels[set]}: ${plural(solved[set], "problem")}`;
  const y = (set: SolvedSet) => set;
  return plot({
    ariaLabel: `Problems solved. ${SOLVED_SETS.map(describe).join(". ")}`,
    width,
    height: 168,
    margin: 0,
    x: {axis: null},
    y: {axis: null, domain: SOLVED_SETS, padding: 0},
    marks: [
      Plot.barX(SOLVED_SETS, {
        x: (set: SolvedSet) => solved[set],
        y,
        insetTop: 22,
        insetBottom: 5,
        fill: (set: SolvedSet) => fills[set],
        filter: (set: SolvedSet) => solved[set] > 0,
        href,
        title: describe,
        ariaLabel: describe
      }),
      Plot.text(SOLVED_SETS, {y, text: describe, frameAnchor: "left", dy: -8, fontSize: 13})
    ]
  });
}
