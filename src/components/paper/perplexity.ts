import type {PerplexityBox} from "../../lib/paper/types.js";
import {ROLE_COLOURS} from "../ui/colours.js";
import {choice, controlBar} from "../ui/controls.js";
import {decimal} from "../ui/format.js";
import {perplexityBoxes} from "../charts/boxes.js";
import {liveFigure} from "../charts/live-figure.js";

const NAMES: Record<string, string> = {base: "the base model", rl: "the RL model", o1: "OpenAI o1"};
const COLOURS: Record<string, string> = {...ROLE_COLOURS, o1: "var(--muted)"};

/** The paper's Figure 6. Give it `(await loadPaper()).perplexity`. */
export function paperPerplexityFigure(boxes: PerplexityBox[]): HTMLElement {
  const problems = [...new Set(boxes.map(({problem}) => problem))];
  const chosen = choice("AIME24 problem", problems, {
    param: "paper-problem",
    format: (problem) => `Problem ${problem}`
  });
  return liveFigure("paper", controlBar(chosen), () => {
    const shown = boxes.filter(({problem}) => problem === chosen.value);
    const median = (writer: string): string =>
      decimal(shown.find(({scoredBy, writtenBy}) => scoredBy === "base" && writtenBy === writer)?.median);
    const rows = shown.map((box) => ({
      ...box,
      label: `By ${NAMES[box.writtenBy]}, scored by ${NAMES[box.scoredBy]}`,
      colour: COLOURS[box.writtenBy]
    }));
    return {
      title: `The base model gives the RL model’s responses a median perplexity of ${median("rl")}, its own ${median("base")}, and o1’s ${median("o1")}`,
      subtitle: "16 responses each from the base and RL models, and 8 from o1. A box holds the middle half.",
      source: "Figure 6, without its outliers",
      chart: (width) => perplexityBoxes(rows, width),
      rows: boxes
    };
  });
}
