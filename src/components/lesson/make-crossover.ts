// Step 4: the reader plays the part of training.
import {html} from "htl";
import {compareCurves, firstLeader} from "../../lib/stats/crossover.js";
import {reportedKs} from "../../lib/stats/grid.js";
import {meanPassAtRates} from "../../lib/stats/pass.js";
import {describeCurves} from "../../lib/report/finding.js";
import {curveChart, curveRows} from "../charts/curves.js";
import {liveFigure} from "../charts/live-figure.js";
import {ROLE_COLOURS} from "../ui/colours.js";
import {slider} from "../ui/controls.js";
import {percent} from "../ui/format.js";

const KS = reportedKs(256);
const RATES = [0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1];
const PROBLEMS = [
  {name: "Easy", base: 0.3, solution: 0.9},
  {name: "Medium", base: 0.1, solution: 0.5},
  {name: "Hard", base: 0.02, solution: 0}
];
const MODELS = [
  {name: "Base", colour: ROLE_COLOURS.base},
  {name: "Trained", colour: ROLE_COLOURS.rl}
];

export function makeCrossoverFigure(): HTMLElement {
  const format = (rate: number): string => (rate ? percent(rate, rate < 0.01 ? 1 : 0) : "never");
  const sliders = MODELS.map((model) =>
    PROBLEMS.map(({name, base}) =>
      slider(`${model.name}, ${name.toLowerCase()} problem`, RATES, {
        param: `${model.name.toLowerCase()}${name}`,
        value: base,
        format
      })
    )
  );
  const set = (trained: "base" | "solution") => (): void => {
    PROBLEMS.forEach((problem, i) => ([sliders[0][i].value, sliders[1][i].value] = [problem.base, problem[trained]]));
    element.refresh();
  };
  const controls = html`<div>
    <div class="rates">
      ${MODELS.map(({colour}, i) => html`<div style=${{"--colour": colour}}>${sliders[i]}</div>`)}
    </div>
    <div class="buttons">
      <button onclick=${set("solution")}>Show me one</button
      ><button class="quiet" onclick=${set("base")}>Start again</button>
    </div>
  </div>`;
  const element = liveFigure("simulation", controls, () => {
    const rates = sliders.map((own) => own.map(({value}) => value));
    const curves = MODELS.map((model, i) => ({...model, k: KS, value: meanPassAtRates(rates[i], KS)}));
    const comparison = compareCurves({k: KS, pass: curves[0].value}, {k: KS, pass: curves[1].value});
    const {observed} = comparison.crossover;
    // Where one curve lies on the other, both must still be seen.
    const drawn = [curves[0], {...curves[1], dashed: !firstLeader(comparison.difference)}];
    return {
      title: `${observed ? "A crossover! " : ""}${describeCurves(comparison, {parent: "Base", run: "Trained"})}`,
      subtitle: "Each slider is how often one attempt at that problem is right. The curves average the three problems.",
      chart: (width) => curveChart(drawn, {width, height: 270, k: observed, y: {domain: [0, 1]}}),
      rows: () => curveRows(curves)
    };
  });
  return element;
}
