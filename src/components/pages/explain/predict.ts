// Step 4, continued: predict where a real pair crosses, then see.
import * as Plot from "@observablehq/plot";
import {html} from "htl";
import type {Panel} from "../../../lib/paper/types.js";
import {compareCounts} from "../../../lib/stats/compare.js";
import {compareCurves} from "../../../lib/stats/crossover.js";
import {doublings} from "../../../lib/stats/grid.js";
import {describeCurves, pairFinding} from "../../../lib/report/finding.js";
import {curveChart, curveRows, type Curve} from "../../charts/curves.js";
import {labelMargin} from "../../charts/labels.js";
import {ROLE_COLOURS, runName} from "../../ui/colours.js";
import {choice, controlBar, slider} from "../../ui/controls.js";
import type {FigureOptions} from "../../ui/figure.js";
import {count, percent, plural} from "../../ui/format.js";
import {getParam, setParams} from "../../ui/url.js";
import {whyNoPair, type Lesson} from "./lesson.js";
import {liveFigure, standIn} from "./parts.js";

interface Puzzle {
  id: string;
  label: string;
  from: FigureOptions["from"];
  source: string;
  curves: [parent: Curve, run: Curve];
  crossover: number | null;
  /** What happened, and how sure it is. */
  answer(): string;
}

const PANELS = ["2-math500-qwen2-5-7b", "2-aime24-qwen2-5-7b", "2-minerva-qwen2-5-32b"];

export function predictFigure(lesson: Lesson): HTMLElement {
  const puzzles = PANELS.map((id) => paperPuzzle(lesson.paper.panels.find((panel) => panel.id === id)!));
  if (lesson.pair) puzzles[lesson.report.manifest.simulated ? "push" : "unshift"](studyPuzzle(lesson));
  const pick = choice(
    "Pair",
    puzzles.map(({id}) => id),
    {param: "pair", format: (id) => puzzles.find((each) => each.id === id)!.label, menu: true}
  );
  const guessing = html`<div class="guess"></div>`;
  const button = html`<button class="primary" onclick=${() => reveal(!revealed)}></button>`;
  const answer = html`<p class="answer small"></p>`;
  let revealed = getParam("revealed") === "true";
  let [puzzle, guess] = setUp();

  /** The stop beyond the largest k stands for "never". */
  function setUp() {
    const chosen = puzzles.find(({id}) => id === pick.value)!;
    const {k} = chosen.curves[0];
    const stops = [
      ...doublings(k)
        .slice(1)
        .map((i) => k[i]),
      2 * k.at(-1)!
    ];
    const control = slider("They cross at k =", stops, {
      param: "guess",
      format: (at) => (at > k.at(-1)! ? "never" : count(at))
    });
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
    const start = {k: run.k[0], value: run.value[0]};
    const marks = [
      guessed && Plot.ruleX([guessed], {strokeDasharray: "3 3"}),
      guessed &&
        Plot.text(["your guess"], {
          x: () => guessed,
          frameAnchor: "bottom",
          dy: -6,
          stroke: "var(--paper)",
          fill: "currentColor",
          strokeWidth: 5
        }),
      Plot.dot([start], {x: "k", y: "value", r: 5, fill: () => run.colour})
    ];
    const values = curves.flatMap(({value}) => value);
    answer.textContent = revealed ? puzzle.answer() : "";
    button.textContent = revealed ? "Hide" : "Reveal";
    return {
      from,
      source,
      title: revealed
        ? marked(guessed, crossover)
        : html.fragment`With one attempt, ${runName(run.name, run.colour)} scores ${percent(start.value)} and ${runName(parent.name, parent.colour)} ${percent(parent.value[0])}. Where do they cross?`,
      subtitle: html`<span
        >The curve of ${runName(parent.name, parent.colour)} is given, and a dot marks where that of
        ${runName(run.name, run.colour)} starts.</span
      >`,
      chart: (width) =>
        curveChart(revealed ? curves : [parent], {
          width,
          height: 320,
          k: revealed ? crossover : null,
          marginRight: labelMargin(
            curves.map(({name}) => name),
            width
          ),
          y: {zero: false, domain: [Math.max(0, Math.min(...values) - 0.05), Math.min(1, Math.max(...values) + 0.05)]},
          over: marks.map((mark) => mark || null)
        }),
      rows: () => curveRows(revealed ? curves : [parent])
    };
  });
  return html`<div>
    ${lesson.pair ? null : standIn(whyNoPair(lesson), "these pairs are the paper’s")}${element}${answer}
  </div>`;
}

function marked(guess: number | null, crossover: number | null): string {
  if (crossover === null)
    return guess === null
      ? "You were right: these curves do not cross"
      : `You said k = ${count(guess)}, but these curves do not cross`;
  const close = guess !== null && guess <= 2 * crossover && crossover <= 2 * guess;
  return `You said ${guess === null ? "never" : `k = ${count(guess)}`}, and they cross at k = ${count(crossover)}${close ? ": well judged" : ""}`;
}

function studyPuzzle({report, subject, pair}: Lesson): Puzzle {
  const {names, colours, parent, run} = pair!;
  const comparison = compareCounts(parent, run, {band: false});
  const curve = (side: "parent" | "run"): Curve => ({
    name: names[side],
    colour: colours[side],
    k: comparison.k,
    value: comparison[side]
  });
  let sentence: string | undefined;
  return {
    id: "study",
    label: `This study: ${subject!.summary.name}`,
    from: report,
    source: `${subject!.source}, ${plural(parent.length, "problem")}`,
    curves: [curve("parent"), curve("run")],
    crossover: comparison.crossover.observed,
    answer: () =>
      `${(sentence ??= pairFinding(compareCounts(parent, run), names).sentence)} A band is a margin of error, and step 6 shows why one is needed.`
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
