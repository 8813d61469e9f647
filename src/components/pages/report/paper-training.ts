// The paper's own training runs.
import type {Paper} from "../../../lib/paper/types.js";
import {panelSource} from "../../paper/panel-chart.js";
import {count} from "../../ui/format.js";
import {figurePanels} from "./facts.js";
import {paperFamily} from "../../figures/family.js";
import {gapContent} from "../../figures/gap-chart.js";
import {guessControl, reply} from "./guess.js";
import {byBenchmark} from "./paper-curves.js";
import {pickedFigure} from "./picked-figure.js";
import {stepsContent} from "../../figures/steps-chart.js";

export function algorithmsFigure(paper: Paper): HTMLElement {
  const [control, panel] = byBenchmark(figurePanels(paper, "14-algorithms"), "algorithms", "Omni-MATH-Test");
  return pickedFigure([control], () => ({...gapContent(paperFamily(panel())), source: panelSource(panel())}));
}

/** The large-k line waits for the reader's guess. */
export function stepsFigure(paper: Paper): HTMLElement {
  const guess = guessControl("And the score with many attempts?", ["It rises", "It falls"], "longer");
  const [control, panel] = byBenchmark(figurePanels(paper, "14-steps"), "steps");
  return pickedFigure([guess, control], () => {
    const {k, change, ...content} = stepsContent(paperFamily(panel()), {revealed: guess.value !== undefined});
    const after =
      guess.value === undefined
        ? `Make a guess to see pass@${count(k)}. `
        : reply(guess.value, change > 0 ? "It rises" : "It falls");
    return {...content, subtitle: `${after}GRPO from ${panel().model}, which is step 0.`, source: panelSource(panel())};
  });
}
