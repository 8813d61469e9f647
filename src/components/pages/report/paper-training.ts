// The paper's own training runs.
import type {Paper} from "../../../lib/paper/types.js";
import {interpolate} from "../../../lib/stats/grid.js";
import {panelSource} from "../../paper/panel-chart.js";
import {count, percent} from "../../ui/format.js";
import {figurePanels} from "./facts.js";
import {paperFamily, type Family} from "../../figures/family.js";
import {gapContent} from "../../figures/gap-chart.js";
import {guessControl, reply} from "./guess.js";
import {byBenchmark} from "./paper-curves.js";
import {pickedFigure} from "./picked-figure.js";
import {stepsChart} from "../../charts/steps.js";
import {ROLE_COLOURS} from "../../ui/colours.js";
import type {Content} from "../../ui/figure.js";

export function algorithmsFigure(paper: Paper): HTMLElement {
  const [control, panel] = byBenchmark(figurePanels(paper, "14-algorithms"), "algorithms", "Omni-MATH-Test");
  return pickedFigure([control], () => ({...gapContent(paperFamily(panel())), source: panelSource(panel())}));
}

/** The large-k line waits for the reader's guess. */
export function stepsFigure(paper: Paper): HTMLElement {
  const guess = guessControl("And the score with many attempts?", ["It rises", "It falls"], "longer");
  const [control, panel] = byBenchmark(figurePanels(paper, "14-steps"), "steps");
  return pickedFigure([guess, control], () => {
    const {k, change, ...content} = stepsContent(paperFamily(panel()), guess.value !== undefined);
    const after =
      guess.value === undefined
        ? `Make a guess to see pass@${count(k)}. `
        : reply(guess.value, change > 0 ? "It rises" : "It falls");
    return {...content, subtitle: `${after}GRPO from ${panel().model}, which is step 0.`, source: panelSource(panel())};
  });
}

/** pass@1, and once revealed pass@k at the largest k that every checkpoint has. The paper names each by its step. */
function stepsContent({start, trained}: Family, revealed: boolean): Content & {k: number; change: number} {
  const members = [start, ...trained].map((member) => ({
    ...member,
    step: Number(/step (\d+)/.exec(member.name)?.[1] ?? 0)
  }));
  const largest = Math.min(...members.map(({k}) => k[k.length - 1]));
  const [single, many] = [1, largest].map((k) => ({
    k,
    training: `pass@${count(k)}`,
    points: members.map(({name, step, ...curve}) => {
      const values = interpolate(curve.k, curve.pass, [k]);
      return {step, runs: [name], values, mean: values[0], sd: null};
    })
  }));
  const lines = revealed ? [single, many] : [single];
  const [first, last] = [1, members.length - 1];
  const moves = lines.map(
    ({k, training, points}) =>
      `${training} ${k === 1 ? "goes " : ""}from ${percent(points[first].mean)} to ${percent(points[last].mean)}`
  );
  const y = {domain: [0, Math.max(...many.points.map(({mean}) => mean))]};
  return {
    title: `From step ${count(members[first].step)} to ${count(members[last].step)}, ${moves.join(", and ")}`,
    chart: (width) =>
      stepsChart(
        {label: "Problems solved", unit: "share", start: null, lines},
        {width, height: 280, colour: () => ROLE_COLOURS.rl, y}
      ),
    rows: lines.flatMap(({k, points}) =>
      points.map(({runs, step, mean}) => ({run: runs[0], step, k, pass_at_k: mean}))
    ),
    k: largest,
    change: many.points[last].mean - many.points[first].mean
  };
}
