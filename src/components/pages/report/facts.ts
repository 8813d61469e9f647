// Every number that the front page's prose takes from the paper.
import {outcomes, rlComparisons} from "../../paper/findings.js";
import {PAPER_SOLVED} from "../../../lib/paper/solved.js";
import type {Panel, Paper} from "../../../lib/paper/types.js";
import {curveEfficiencyGap} from "../../../lib/stats/efficiency-gap.js";
import {AIME_ANSWERS, guessAtK} from "../../../lib/stats/guessing.js";
import {signTest} from "../../../lib/stats/sign-test.js";
import {count, decimal, percent} from "../../ui/format.js";

/** Figures that set a released or ordinarily trained RL model against its start, as opposed to varying a setting. */
const MAIN_FIGURES = ["2", "3", "4", "9", "10", "11"];
/** From the paper's text: of the rarely solved GSM8K problems that its authors read, those with a valid trace. */
const AUDIT = {problems: 25, base: 24, rl: 23};

export function mainPanels({panels}: Paper): Panel[] {
  return panels.filter(({figure}) => MAIN_FIGURES.includes(figure));
}

export function figurePanels({panels}: Paper, name: string): Panel[] {
  return panels.filter(({figure}) => figure === name);
}

/** The pair that the page follows throughout: the only one that has every kind of evidence. */
export function runningExample(paper: Paper): Panel {
  const [{benchmark, model}] = PAPER_SOLVED;
  return figurePanels(paper, "2").find((panel) => panel.benchmark === benchmark && panel.model === model)!;
}

export type Facts = Record<string, Record<string, string | number>>;

export function paperFacts(paper: Paper): Facts {
  const example = runningExample(paper);
  const n = example.curves[0].k.at(-1)!;
  const [{parentOnly, runOnly}] = PAPER_SOLVED;
  const algorithms = figurePanels(paper, "14-algorithms");
  const [base, ...trained] = algorithms.find(({benchmark}) => benchmark.endsWith("Test"))!.curves;
  const gaps = trained.map(({pass}) => 100 * curveEfficiencyGap(base, pass[0]).gap);
  const hottest = Math.max(...figurePanels(paper, "16").map(({temperature}) => temperature!));
  const [filtered] = figurePanels(paper, "12");
  const [distilled] = figurePanels(paper, "7");
  const matched = rlComparisons(figurePanels(paper, "17")).filter(
    ({panel, curve}) => curve.temperature !== panel.curves[0].temperature
  );
  const main = mainPanels(paper);
  const inDomain = (name: string) => outcomes(rlComparisons(main.filter(({domain}) => domain === name)));
  return {
    example: {
      model: example.model,
      benchmark: example.benchmark,
      problems: example.problems!,
      n: count(n),
      temperature: example.curves[0].temperature
    },
    main: outcomes(rlComparisons(main)),
    math: inDomain("math"),
    code: inDomain("code"),
    visual: inDomain("visual"),
    solved: {
      baseOnly: parentOnly.length,
      rlOnly: runOnly.length,
      p: decimal(signTest(parentOnly.length, runOnly.length), 3)
    },
    algorithms: {
      ...outcomes(rlComparisons(algorithms)),
      count: trained.length,
      least: decimal(Math.min(...gaps), 1),
      most: decimal(Math.max(...gaps), 1)
    },
    distilled: {benchmark: distilled.benchmark},
    hottest: {temperature: hottest},
    matched: outcomes(matched),
    guessing: {
      answers: count(AIME_ANSWERS),
      share: percent(guessAtK(AIME_ANSWERS, n)),
      kept: filtered.problems!,
      base: percent(filtered.curves[0].pass.at(-1)),
      rl: percent(filtered.curves[1].pass.at(-1))
    },
    audit: AUDIT
  };
}
