import {html} from "htl";
import {MEASURES_FILE, type Measures} from "../../../lib/measures/schema.js";
import type {Report} from "../../../lib/report/report.js";
import {choice, controlBar} from "../../ui/controls.js";
import {empty, slot, type Slot} from "../../ui/states.js";
import {entropyFigure} from "./entropy.js";
import {guessFigure} from "./guess.js";
import {perplexityFigure} from "./perplexity.js";

const SECTIONS = {
  perplexity: {
    draw: perplexityFigure,
    height: 420,
    lacks: "perplexity scores",
    entry: "perplexity: [{run: base, of: [base, rl]}]"
  },
  entropy: {
    draw: entropyFigure,
    height: 420,
    lacks: "token entropy",
    entry: "entropy: [{run: base}, {run: rl, sweep: [0.8, 1, 1.2]}]"
  },
  guess: {draw: guessFigure, height: 260, lacks: "guess probe", entry: "guess: {run: base}"}
};

/** The page's three views, and the choice of benchmark that they share. */
export function measuresPage(opening: Promise<Report>): Record<keyof typeof SECTIONS | "controls", HTMLElement> {
  const controls = html`<div></div>`;
  const ready = opening.then(async (report) => {
    const {perplexity = [], entropy = [], guess = []} = (await report.attachment<Measures>(MEASURES_FILE)) ?? {};
    const names = [...new Set([...perplexity, ...entropy, ...guess].map(({benchmark}) => benchmark))];
    const benchmark = choice("Benchmark", names, {param: "benchmark"});
    if (names.length > 1) controls.append(controlBar(benchmark));
    return {report, benchmark};
  });
  const section = ({draw, height, lacks, entry}: (typeof SECTIONS)["guess"]): Slot => {
    const view = async (): Promise<Node> => {
      const {report, benchmark} = await ready;
      const need = html`<span
        >Add <code>${entry}</code> under <code>measures:</code> in study.yaml, with your runs’ names, and run
        <code>passk sample</code>.</span
      >`;
      return (
        (await draw(report, benchmark.value)) ??
        empty(`This study has no ${lacks}${benchmark.value ? ` for ${benchmark.value}` : ""}.`, need, height)
      );
    };
    const place = slot(view(), {height});
    controls.addEventListener("input", () => place.show(view()));
    return place;
  };
  return {
    controls,
    perplexity: section(SECTIONS.perplexity),
    entropy: section(SECTIONS.entropy),
    guess: section(SECTIONS.guess)
  };
}
