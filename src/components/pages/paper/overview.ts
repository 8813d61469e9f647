import * as Plot from "@observablehq/plot";
import {rlComparisons, tallyFinding} from "../../paper/findings.js";
import type {Panel} from "../../../lib/paper/types.js";
import {compareCurves} from "../../../lib/stats/crossover.js";
import {kScale, onChartClick, plot} from "../../charts/plot.js";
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
  const note = (text: string, frameAnchor: Plot.FrameAnchor, fill: string) =>
    Plot.text([text], {
      frameAnchor,
      dx: frameAnchor === "top-right" ? -6 : 6,
      dy: frameAnchor === "top-right" ? 6 : -6,
      fill,
      fontWeight: 600
    });
  const chart = (width: number) => {
    const drawn = plot({
      ariaLabel: `RL’s pass@k minus its base model’s. ${tallyFinding(panels)}.`,
      width,
      height: 340,
      marginTop: 28,
      marginBottom: 40,
      x: kScale(Math.max(...marks.map(({k}) => k)), width),
      y: {
        label: "RL minus base, in points of pass@k",
        labelArrow: "none",
        grid: true,
        nice: true,
        ticks: 6,
        tickSize: 0,
        tickFormat: (value: number) => points(value, Number.isInteger(+(value * 100).toFixed(6)) ? 0 : 1)
      },
      color: {type: "identity"},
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
        note("RL ahead", "top-right", ROLE_COLOURS.rl),
        note("Base ahead", "bottom-left", ROLE_COLOURS.base),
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
    rows: () =>
      marks.map(({panel, curve: {run, temperature}, k, difference}) => ({
        panel: panel.id,
        run,
        temperature,
        k,
        difference
      }))
  });
}
