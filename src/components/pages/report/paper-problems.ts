// The paper's evidence about single problems.
import * as Plot from "@observablehq/plot";
import {PAPER_SOLVED, type PaperSolvedSets} from "../../../lib/paper/solved.js";
import type {Paper} from "../../../lib/paper/types.js";
import {plot, type Chart} from "../../charts/plot.js";
import {histogramRows, paperHistogram} from "../../paper/gallery.js";
import {ROLE_COLOURS} from "../../ui/colours.js";
import {choice} from "../../ui/controls.js";
import {count, plural} from "../../ui/format.js";
import {histogramFinding} from "../../paper/findings.js";
import {guessControl, reply} from "./guess.js";
import {pickedFigure} from "./picked-figure.js";

const GUESSES = ["None", "A few", "Most"];

interface Square {
  model: "Base" | "RL";
  position: number;
  solved: boolean;
  alone: boolean;
  /** Null for a problem that neither model solved, which the tables leave out. */
  problem: number | null;
}

/** Which problems each model solved. The RL model's row waits for the reader's guess. */
export function solvedFigure(): HTMLElement {
  const guess = guessControl(
    "Of the problems that the base model never solved, how many did RL solve?",
    GUESSES,
    "gained"
  );
  const names = PAPER_SOLVED.map(({benchmark}) => benchmark);
  const benchmark = choice("Benchmark", names, {param: "solved", format: (name) => name.split(",")[0]});
  return pickedFigure([guess, benchmark], () => {
    const sets = PAPER_SOLVED[names.indexOf(benchmark.value)];
    const {both, parentOnly, runOnly, problems} = sets;
    const missed = problems - both.length - parentOnly.length;
    const truth = GUESSES[runOnly.length === 0 ? 0 : runOnly.length > missed / 2 ? 2 : 1];
    const revealed = guess.value !== undefined;
    const squares = squaresOf(sets);
    return {
      title: revealed
        ? `RL gained ${runOnly.length ? count(runOnly.length) : "none"} of the ${missed} unsolved problems, and lost ${count(parentOnly.length)} that the base model solved`
        : `The base model solved ${problems - missed} of ${plural(problems, "problem")} at least once, and never solved the other ${missed}`,
      subtitle: `${revealed ? reply(guess.value!, truth) : ""}${sets.benchmark}. Each column is a problem, filled if the model ever solved it.`,
      source: "Tables 4 and 5",
      chart: (width) => squaresChart(squares, revealed, width),
      rows: squares.map(({model, problem, solved}) => ({benchmark: sets.benchmark, model, problem, solved}))
    };
  });
}

function squaresOf({both, parentOnly, runOnly, problems}: PaperSolvedSets): Square[] {
  const order = [...both, ...parentOnly, ...runOnly];
  return (["Base", "RL"] as const).flatMap((model) =>
    Array.from({length: problems}, (_, position) => {
      const problem = order[position] ?? null;
      const alone = (model === "Base" ? parentOnly : runOnly).includes(problem);
      return {model, position, problem, alone, solved: alone || both.includes(problem)};
    })
  );
}

function squaresChart(squares: Square[], revealed: boolean, width: number): Chart {
  const colour = ({model}: Square) => (model === "Base" ? ROLE_COLOURS.base : ROLE_COLOURS.rl);
  const shown = squares.filter(({model}) => revealed || model === "Base");
  const solved = (model: string) => shown.filter((square) => square.model === model && square.solved).length;
  const place = {x: "position", y: "model"};
  return plot({
    ariaLabel: `The base model solved ${solved("Base")} problems${revealed ? `, and RL ${solved("RL")}` : ""}.`,
    width,
    height: 76,
    margin: 2,
    marginLeft: 40,
    x: {axis: null, padding: 0.18, round: false},
    y: {domain: ["Base", "RL"], label: null, tickSize: 0, padding: 0.2},
    marks: [
      Plot.cell(shown, {
        ...place,
        rx: 2,
        fill: (square: Square) => (square.solved ? colour(square) : "var(--panel)"),
        fillOpacity: ({solved, alone}: Square) => (revealed && solved && !alone ? 0.45 : 1),
        stroke: (square: Square) => (square.solved ? colour(square) : "var(--edge)"),
        title: ({model, problem, solved}: Square) =>
          `${problem === null ? "A problem" : `Problem ${problem}`}: ${solved ? "solved" : "never solved"} by ${model}`
      }),
      revealed ? null : Plot.text(["Make a guess to see this row"], {y: () => "RL", fill: "var(--muted)"})
    ]
  });
}

export function histogramFigure({histograms}: Paper): HTMLElement {
  const names = histograms.map(({benchmark, model}) => `${benchmark} · ${model}`);
  // Thirty problems are too few to show a shape in twelve bins.
  const value = names.find((name) => name.startsWith("MATH500"));
  const pair = choice("Benchmark and base model", names, {param: "histogram", value});
  return pickedFigure([pair], () => {
    const histogram = histograms[names.indexOf(pair.value)];
    const change = (bin: number) => `from ${count(histogram.base.at(bin))} to ${count(histogram.rl.at(bin))}`;
    return {
      title: `After RL, the number of problems always solved goes ${change(-1)}, and the number never solved ${change(0)}`,
      subtitle: `${histogramFinding(histograms)}.`,
      source: "Figure 13",
      chart: (width) => paperHistogram(histogram, {width}),
      rows: histogramRows(histogram)
    };
  });
}
