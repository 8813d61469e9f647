import * as Plot from "@observablehq/plot";
import {rlComparisons, tallyFinding} from "../../paper/findings.js";
import type {Panel} from "../../../lib/paper/types.js";
import {compareCurves} from "../../../lib/stats/crossover.js";
import {kScale, MARGINS, onChartClick, plot, pointsTick, yAxis} from "../../charts/plot.js";
import {ROLE_COLOURS} from "../../ui/colours.js";
import {figure} from "../../ui/figure.js";
import {count, plural, points} from "../../ui/format.js";
import {panelName} from "../../paper/panel-chart.js";

/** Every comparison of these panels on one chart. A click on a line picks its panel. */
export function overviewFigure(panels: readonly Panel[], pick: (panel: Panel) => void): HTMLElement {
  const marks = rlComparisons(panels).flatMap(({panel, curve, last}, line) => {
    const {k, difference} = compareCurves(panel.curves[0], curve);
    const colour = last.ahead === "run" ? ROLE_COLOURS.rl : last.ahead ? ROLE_COLOURS.base : "var(--muted)";
    return k.map((k, i) => ({panel, curve, line, colour, k, difference: difference[i]}));
  });
  type Mark = (typeof marks)[number];
  const title = ({panel, curve, k, difference}: Mark) =>
    `${panelName(panel)}\nFigure ${parseInt(panel.figure)} · ${curve.run}\n${points(difference)} points at k = ${count(k)}`;
  const chart = (width: number) => {
    const drawn = plot({
      ariaLabel: `RL’s pass@k minus its base model’s. ${tallyFinding(panels)}.`,
      width,
      height: 340,
      ...MARGINS,
      marginLeft: 40,
      x: kScale(Math.max(...marks.map(({k}) => k)), width),
      y: {...yAxis("RL minus base, in points of pass@k"), nice: true, ticks: 6, tickFormat: pointsTick},
      marks: [
        Plot.ruleY([0]),
        // Room for the two notes on their own sides of zero.
        Plot.ruleY([-0.05, 0.05], {strokeOpacity: 0}),
        Plot.line(marks, {
          x: "k",
          y: "difference",
          z: "line",
          stroke: "colour",
          strokeOpacity: panels.length > 8 ? 0.5 : 0.9,
          strokeWidth: 1.25
        }),
        Plot.text(["RL ahead"], {frameAnchor: "top-right", dx: -6, dy: 6, fill: ROLE_COLOURS.rl, fontWeight: 600}),
        Plot.text(["Base ahead"], {
          frameAnchor: "bottom-left",
          dx: 6,
          dy: -6,
          fill: ROLE_COLOURS.base,
          fontWeight: 600
        }),
        Plot.tip(marks, Plot.pointer({x: "k", y: "difference", title, lineWidth: 30}))
      ]
    });
    onChartClick(drawn, () => drawn.value && pick(drawn.value.panel));
    return drawn;
  };
  return figure({
    title: tallyFinding(panels),
    subtitle:
      "One line for each RL model, coloured by who is ahead where it ends. Click a line to open its panel. Some pairs of models appear in more than one figure, so these are not independent trials.",
    from: "paper",
    source: plural(panels.length, "panel"),
    chart,
    rows: marks.map(({panel, curve: {run, temperature}, k, difference}) => ({
      panel: panel.id,
      run,
      temperature,
      k,
      difference
    }))
  });
}
