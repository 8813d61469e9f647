// Step 3: three estimators, side by side.
import * as Plot from "@observablehq/plot";
import {range, rollups} from "d3-array";
import {html} from "htl";
import {ESTIMATORS, experimentOf, longRun} from "./model/estimators.js";
import {passAtRate} from "../../lib/stats/pass.js";
import {liveFigure} from "../charts/live-figure.js";
import {plot, xAxis, type Chart} from "../charts/plot.js";
import {controlBar, slider} from "../ui/controls.js";
import {count, decimal, percent, plural} from "../ui/format.js";
import {repeatButtons} from "./parts.js";

const REVEAL_AFTER = 20;
const BINS = 40;
const COLOURS = ["var(--run-6)", "var(--run-3)", "var(--good)"];

export function estimateFigure(): HTMLElement {
  const repeats = repeatButtons("Run", "experiments", 200, 2000);
  const rate = slider("True success rate", [0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5], {
    param: "rate",
    value: 0.15,
    format: (p) => percent(p, 0)
  });
  const n = slider("Attempts, n", [8, 12, 16, 32, 64, 128, 256], {param: "n", value: 16});
  const k = slider("k", [1, 2, 4, 8], {param: "estimateK", value: 8});
  const controls = controlBar(repeats, rate, n, k);
  controls.classList.add("compact");

  return liveFigure("simulation", controls, () => {
    const setup = {rate: rate.value, n: n.value, k: k.value};
    const truth = passAtRate(setup.rate, setup.k);
    const runs = range(repeats.value).map((i) => experimentOf(setup, i));
    const exact = runs.length >= REVEAL_AFTER ? longRun(setup) : null;
    const last = runs.at(-1);
    const note = (i: number): string =>
      exact
        ? `averages ${percent(exact[i].mean)}, give or take ${decimal(100 * exact[i].spread, 0)} points`
        : last
          ? `says ${percent(last.estimates[i])}`
          : "";
    return {
      title: exact
        ? finding(truth, exact)
        : last
          ? `In experiment ${runs.length}, ${last.c} of ${setup.n} attempts ${last.c === 1 ? "was" : "were"} right`
          : `The true pass@${setup.k} is ${percent(truth)}. Which method will find it?`,
      subtitle:
        "Each experiment is a fresh batch of attempts. The bars pile up each method’s estimates, and ▲ marks their average in the long run.",
      source: runs.length ? plural(runs.length, "experiment") : undefined,
      chart: (width) =>
        html`<div class="estimators">
          ${ESTIMATORS.map(
            ({name}, i) => html.fragment`
        <p class="chart-label"><b style=${{color: COLOURS[i]}}>${name}</b> <span>${note(i)}</span></p>
        ${histogram(
          runs.map(({estimates}) => estimates[i]),
          {width, truth, mean: exact?.[i].mean, row: i}
        )}`
          )}
        </div>`,
      rows: () =>
        runs.map(({c, estimates}, i) => ({
          experiment: i + 1,
          ...setup,
          c,
          truth,
          ...Object.fromEntries(ESTIMATORS.map(({name}, j) => [name, estimates[j]]))
        }))
    };
  });
}

function finding(truth: number, [first, shortcut, full]: {mean: number; spread: number}[]): string {
  const [bias, noise] = [100 * (truth - shortcut.mean), first.spread / full.spread];
  const low =
    bias < 0.05 ? "The shortcut is right on average" : `The shortcut averages ${decimal(bias, 1)} points too low`;
  return `${low}, and using the first k scatters ${noise < 1.05 ? "as widely as" : `${decimal(noise, 1)} times as widely as`} the whole deck`;
}

function histogram(
  values: number[],
  {width, truth, mean, row}: {width: number; truth: number; mean?: number; row: number}
): Chart {
  const bins = rollups(
    values,
    ({length}) => length,
    (value) => Math.round(value * BINS) / BINS
  );
  const last = row === ESTIMATORS.length - 1;
  const top = Math.max(5, ...bins.map(([, times]) => times));
  const half = 0.45 / BINS;
  return plot({
    ariaLabel: `${ESTIMATORS[row].name}: ${count(values.length)} estimates`,
    width,
    height: 82 + (last ? 30 : 0),
    marginTop: 16,
    marginBottom: 12 + (last ? 30 : 0),
    marginLeft: 16,
    marginRight: 20,
    x: {
      ...xAxis("The estimate"),
      domain: [0, 1],
      axis: last ? "bottom" : null,
      tickFormat: "%",
      ticks: 5,
      tickSize: 0,
      tickPadding: 14,
      labelOffset: 40
    },
    y: {domain: [0, top], axis: null},
    marks: [
      Plot.ruleY([0], {stroke: "var(--edge)"}),
      Plot.rectY(bins, {
        x1: ([at]) => at - half,
        x2: ([at]) => at + half,
        y: ([, times]) => times,
        fill: COLOURS[row],
        fillOpacity: 0.8,
        title: ([at, times]) => `About ${percent(at, 0)}: ${count(times)} times`
      }),
      Plot.ruleX([truth], {strokeDasharray: "3 3", strokeWidth: 1.5}),
      Plot.textX([truth], {
        frameAnchor: "top",
        dy: -14,
        text: () => (row ? "truth" : `truth: ${percent(truth)}`),
        textAnchor: truth > 0.9 ? "end" : truth < 0.1 ? "start" : "middle"
      }),
      Plot.dotX(mean === undefined ? [] : [mean], {
        frameAnchor: "bottom",
        dy: 8,
        r: 4.5,
        symbol: "triangle",
        fill: COLOURS[row]
      })
    ]
  });
}
