import * as Plot from "@observablehq/plot";
import {runningMean} from "./model/draws.js";
import {endLabels} from "../charts/labels.js";
import {plot, xAxis, yAxis, type Chart} from "../charts/plot.js";
import {count, percent} from "../ui/format.js";

/** The formula's value is held back until the reader has seen the tally wander. */
const REVEAL_AFTER = 10;

interface Series {
  name: string;
  colour: string;
  scores: number[];
  /** Where the tally is bound to settle. */
  exact: number;
}

/** The share of draws that succeeded, draw by draw. */
export function tallyChart(series: Series[], width: number): Chart {
  const draws = series[0].scores.length;
  const most = Math.max(REVEAL_AFTER, draws);
  const revealed = draws >= REVEAL_AFTER ? series : [];
  const means = series.map(({scores}) => runningMean(scores));
  const x = means[0].map((_, i) => i + 1);
  const told = (draw: number): string[] => series.map(({name}, i) => `${name}: ${percent(means[i][draw - 1])}`);
  return plot({
    ariaLabel: `The tally after ${count(draws)} draws. ${draws ? told(draws).join(", ") : ""}`,
    width,
    height: 190,
    marginTop: 30,
    marginLeft: 44,
    marginRight: 104,
    marginBottom: 36,
    x: {...xAxis("Draws so far"), domain: [1, most], ticks: 5},
    y: {...yAxis("Share of draws that succeeded"), domain: [0, 1], ticks: 2, tickFormat: "%"},
    marks: [
      revealed.map((each) => funnel(each, x)),
      revealed.map(({exact, colour}) => Plot.ruleY([exact], {stroke: colour, strokeDasharray: "4 4"})),
      series.map(({colour}, i) => [
        Plot.line(x, {x, y: means[i], stroke: colour, strokeWidth: 2.25}),
        draws <= 30 ? Plot.dot(x, {x, y: means[i], fill: colour, r: 3}) : null
      ]),
      endLabels(
        revealed.map(({name, colour, exact}) => ({text: `${name} is ${percent(exact)}`, colour, x: most, y: exact}))
      ),
      draws
        ? Plot.tip(
            x,
            Plot.pointerX({x, y: means[0], title: (draw: number) => [`After draw ${draw}`, ...told(draw)].join("\n")})
          )
        : Plot.text(["Your tally will appear here"], {frameAnchor: "middle", dy: -20, fill: "var(--muted)"})
    ]
  });
}

/** Two standard errors of a tally of yes or no. Ties make a vote's a little smaller. */
function funnel({exact, colour}: Series, x: number[]): Plot.Markish {
  const margin = (draws: number): number => 2 * Math.sqrt((exact * (1 - exact)) / draws);
  const y1 = x.map((draws) => Math.max(0, exact - margin(draws)));
  const y2 = x.map((draws) => Math.min(1, exact + margin(draws)));
  return Plot.areaY(x, {x, y1, y2, fill: colour, fillOpacity: 0.1});
}
