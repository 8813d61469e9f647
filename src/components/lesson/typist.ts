// Step 5: what guessing alone scores.
import {range} from "d3-array";
import {html} from "htl";
import type {Paper} from "../../lib/paper/types.js";
import {reportedKs} from "../../lib/stats/grid.js";
import {AIME_ANSWERS, guessAtK} from "../../lib/stats/guessing.js";
import {curveChart, curveRows} from "../charts/curves.js";
import {liveFigure} from "../charts/live-figure.js";
import {kScale} from "../charts/plot.js";
import {seriesColour} from "../ui/colours.js";
import {controlBar, slider} from "../ui/controls.js";
import {count, percent, plural} from "../ui/format.js";

const PROGRAM = "return a + b";
/** The printable characters of ASCII. */
const KEYS = 95;
const LARGEST_K = 8192;
const SECONDS_A_YEAR = 365.25 * 24 * 3600;

const TASKS = [
  {name: "Four choices", answers: 4, colour: seriesColour(3)},
  {name: "AIME answer", answers: AIME_ANSWERS, colour: seriesColour(4)},
  {name: "A program", answers: KEYS ** PROGRAM.length, colour: seriesColour(6)}
];

export function typistFigure(): HTMLElement {
  const stops = range(Math.log2(LARGEST_K) + 1).map((power) => 2 ** power);
  const k = slider("Guesses, k", stops, {param: "guesses", value: 8, format: count});
  return liveFigure("simulation", controlBar(k), () => {
    const ks = reportedKs(k.value);
    const curves = TASKS.map((task) => ({...task, k: ks, value: ks.map((at) => guessAtK(task.answers, at))}));
    // Guessing is never certain, though a float rounds it to 1.
    const [choices, aime] = curves.map(({value}) => percent(Math.min(value.at(-1)!, 1 - 1e-9)));
    return {
      title: `With ${plural(k.value, "guess", "guesses")}, the typist passes ${choices} of four-choice questions and ${aime} of AIME`,
      subtitle: html`<span
        >An AIME answer is a whole number from 0 to ${AIME_ANSWERS - 1}. The program is <code>${PROGRAM}</code>, on a
        keyboard of ${KEYS} characters.</span
      >`,
      chart: (width) =>
        curveChart(curves, {
          width,
          height: 290,
          k: k.value,
          marginRight: 104,
          x: kScale(LARGEST_K, width - 148),
          y: {domain: [0, 1]}
        }),
      rows: () => curveRows(curves)
    };
  });
}

/** The moral, with the paper's own AIME result beside the typist's. */
export function typistMoral(paper: Paper): HTMLElement {
  const {model, curves} = paper.panels.find(({id}) => id === "2-aime24-qwen2-5-7b")!;
  const k = curves[0].k.at(-1)!;
  const years = (Math.LN2 * TASKS[2].answers) / 1e9 / SECONDS_A_YEAR;
  return html`<p>
    So it depends on how many answers there are. At k = ${count(k)} on AIME, the paper’s ${model} scores
    ${percent(curves[0].pass.at(-1))} and the typist ${percent(guessAtK(AIME_ANSWERS, k))}, which is why someone has to
    read the rare right attempts. Code is far safer: at a billion guesses a second, an even chance of typing that one
    line takes ${count(years / 1e6)} million years.
  </p>`;
}
