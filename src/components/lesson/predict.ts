// Step 4, continued: predict where a real pair crosses, then see.
import * as Plot from "@observablehq/plot";
import {html} from "htl";
import type {Panel, Paper} from "../../lib/paper/types.js";
import {compareCounts} from "../../lib/stats/compare.js";
import {compareCurves} from "../../lib/stats/crossover.js";
import {doublings} from "../../lib/stats/grid.js";
import {compareRuns} from "../../lib/report/clusters.js";
import {describeCurves, pairFinding} from "../../lib/report/finding.js";
import {countsOf} from "../../lib/report/rows.js";
import {curveChart, curveRows, type Curve} from "../charts/curves.js";
import {labelMargin} from "../charts/labels.js";
import {liveFigure} from "../charts/live-figure.js";
import {sidesOf, type PairScene} from "../comparison/scene.js";
import {ROLE_COLOURS, runName} from "../ui/colours.js";
import {choice, controlBar, slider} from "../ui/controls.js";
import type {FigureOptions} from "../ui/figure.js";
import {count, percent, plural} from "../ui/format.js";
import {getParam, setParams} from "../ui/url.js";
import {benchmarkOf, pairOf, passCurves, whyNoPair, type Lesson} from "./lesson.js";
import {standIn} from "./parts.js";

interface Puzzle {
  id: string;
  label: string;
  from: FigureOptions["from"];
  source: string;
  /** The parent's, then the run's. */
  curves: Curve[];
  crossover: number | null;
  /** What happened, and how sure it is. */
  answer(): string;
}

const PANELS = ["2-math500-qwen2-5-7b", "2-aime24-qwen2-5-7b", "2-minerva-qwen2-5-32b"];
const ONE_SMALL_MODEL =
  "This is one small model, whose long training went on until its answers lost much of their variety.";

export function predictFigure(lesson: Lesson, paper: Paper): HTMLElement {
  const puzzles = PANELS.map((id) => paperPuzzle(paper.panels.find((panel) => panel.id === id)!));
  const pair = pairOf(lesson);
  if (pair) puzzles[pair.report.manifest.simulated ? "push" : "unshift"](studyPuzzle(pair));
  const byId = new Map(puzzles.map((puzzle) => [puzzle.id, puzzle]));
  const pick = choice("Pair", [...byId.keys()], {param: "pair", format: (id) => byId.get(id)!.label, menu: true});
  const guessing = html`<div class="guess"></div>`;
  const button = html`<button class="primary" onclick=${() => reveal(!revealed)}></button>`;
  const answer = html`<p class="answer small"></p>`;
  let revealed = getParam("revealed") === "true";
  let [puzzle, guess] = setUp();

  /** The stop beyond the largest k stands for "never". */
  function setUp() {
    const chosen = byId.get(pick.value)!;
    const {k} = chosen.curves[0];
    const [, ...stops] = doublings(k).map((i) => k[i]);
    const format = (at: number) => (at > k.at(-1)! ? "never" : count(at));
    const control = slider("They cross at k =", [...stops, 2 * k.at(-1)!], {param: "guess", format});
    guessing.replaceChildren(control);
    return [chosen, control] as const;
  }

  function reveal(on: boolean): void {
    setParams({revealed: (revealed = on) || null});
    element.refresh();
  }

  pick.addEventListener("input", () => {
    revealed = false;
    setParams({guess: null, revealed: null});
    [puzzle, guess] = setUp();
  });

  const element = liveFigure("paper", controlBar(pick, guessing, button), () => {
    const {curves, crossover, from, source} = puzzle;
    const [parent, run] = curves;
    const guessed = guess.value > parent.k.at(-1)! ? null : guess.value;
    const shown = revealed ? curves : [parent];
    const names = curves.map(({name}) => name);
    const start = Plot.dot([0], {x: run.k[0], y: run.value[0], r: 5, fill: run.colour});
    const values = curves.flatMap(({value}) => value);
    answer.textContent = revealed ? puzzle.answer() : "";
    button.textContent = revealed ? "Hide" : "Reveal";
    return {
      from,
      source,
      title: revealed
        ? marked(guessed, crossover)
        : html.fragment`With one attempt, ${runName(run.name, run.colour)} scores ${percent(run.value[0])} and ${runName(parent.name, parent.colour)} ${percent(parent.value[0])}. Where do they cross?`,
      subtitle: html`<span
        >The curve of ${runName(parent.name, parent.colour)} is given, and a dot marks where that of
        ${runName(run.name, run.colour)} starts.</span
      >`,
      chart: (width) =>
        curveChart(shown, {
          width,
          height: 320,
          k: revealed ? crossover : null,
          marginRight: labelMargin(names, width),
          y: {zero: false, domain: [Math.max(0, Math.min(...values) - 0.05), Math.min(1, Math.max(...values) + 0.05)]},
          over: [guessed === null ? null : guessMark(guessed), start]
        }),
      rows: () => curveRows(shown)
    };
  });
  return html`<div>${pair ? null : standIn(whyNoPair(lesson), "these pairs are the paper’s")}${element}${answer}</div>`;
}

function guessMark(k: number): Plot.Markish {
  const halo = {fill: "currentColor", stroke: "var(--paper)", strokeWidth: 5};
  return [
    Plot.ruleX([k], {strokeDasharray: "3 3"}),
    Plot.text(["your guess"], {x: k, frameAnchor: "top", dy: -14, ...halo})
  ];
}

function marked(guess: number | null, crossover: number | null): string {
  if (crossover === null)
    return guess === null
      ? "You were right: these curves do not cross"
      : `You said k = ${count(guess)}, but these curves do not cross`;
  const close = guess !== null && guess <= 2 * crossover && crossover <= 2 * guess;
  return `You said ${guess === null ? "never" : `k = ${count(guess)}`}, and they cross at k = ${count(crossover)}${close ? ": well judged" : ""}`;
}

function studyPuzzle(pair: PairScene): Puzzle {
  const counts = [countsOf(pair.parent, pair.rows), countsOf(pair.run, pair.rows)] as const;
  let sentence: string | undefined;
  return {
    id: "study",
    label: `This study: ${pair.summary.name}`,
    from: pair.report,
    source: `${benchmarkOf(pair)}, ${plural(pair.rows.length, "problem")}`,
    curves: passCurves(pair),
    crossover: compareCounts(...counts, {band: false}).crossover.observed,
    answer: () =>
      `${(sentence ??= pairFinding(compareRuns(pair.summary, pair.parent, pair.run, pair.rows), sidesOf(pair).names).sentence)} A band is a margin of error, and step 6 shows why one is needed.${pair.report.manifest.bundled ? ` ${ONE_SMALL_MODEL}` : ""}`
  };
}

function paperPuzzle({id, figure, model, benchmark, curves: [base, rl]}: Panel): Puzzle {
  const comparison = compareCurves(base, rl);
  return {
    id,
    label: `Paper: ${benchmark}, ${model}`,
    from: "paper",
    source: `Figure ${figure}, ${model} and ${rl.run} on ${benchmark}`,
    curves: [
      {name: "Base", colour: ROLE_COLOURS.base, k: base.k, value: base.pass},
      {name: "RL", colour: ROLE_COLOURS.rl, k: rl.k, value: rl.pass}
    ],
    crossover: comparison.crossover.observed,
    answer: () =>
      `${describeCurves(comparison, {parent: "Base", run: "RL"})}, among the points that the paper plots. It gives no error bars.`
  };
}
