import {html} from "htl";
import {subjectOf} from "./model/subject.js";
import type {Report} from "../../../lib/report/report.js";
import type {Scene} from "../../comparison/scene.js";
import {slot, type Slot} from "../../ui/states.js";
import {costFigure} from "./cost.js";
import {drawFigure, questionCard} from "./draw.js";
import {estimateFigure} from "./estimate.js";
import {formulaFigure} from "./formula.js";
import {lessonOf, whyNoExample, whyNoVote, type Lesson} from "./lesson.js";
import {makeCrossoverFigure} from "./make-crossover.js";
import {outvotedFigure, sharpenFigure, votesInStudy} from "./outvoted.js";
import {standIn} from "./parts.js";
import {predictFigure} from "./predict.js";
import {quiz} from "./quiz.js";
import {Table} from "./table.js";
import {resamplingFigures} from "./thirty.js";
import {typistFigure, typistMoral} from "./typist.js";
import {voteFigure} from "./vote.js";

/** The parts that depend on the study, and about how tall each is. */
const HEIGHTS = {
  question: 150,
  draw: 540,
  formula: 500,
  vote: 500,
  outvoted: 400,
  sharpen: 620,
  predict: 520,
  moral: 110,
  cost: 480,
  thirty: 520,
  enough: 440
};
type Part = keyof typeof HEIGHTS;

/** Every part of the page, at once. Those that need the study fill in when `show` is given it. */
export function explainer(): Record<Part | "estimate" | "crossover" | "typist" | "quiz", HTMLElement> & {
  show(report: Report, scene: Scene | null): void;
} {
  const names = Object.keys(HEIGHTS) as Part[];
  const slots = Object.fromEntries(names.map((name) => [name, slot(undefined, {height: HEIGHTS[name]})])) as Record<
    Part,
    Slot
  >;
  let placed: Promise<void> | undefined;
  return {
    ...slots,
    show(report, scene) {
      const parts = lessonOf(scene?.report ?? report, scene && subjectOf(scene)).then(partsOf);
      for (const name of names) void slots[name].show(parts.then((part) => part[name]));
      // A link to a step lands before the figures above it have their true heights.
      placed ??= parts.then(returnToStep, () => undefined);
    },
    estimate: estimateFigure(),
    crossover: makeCrossoverFigure(),
    typist: typistFigure(),
    quiz: quiz()
  };
}

/** Says where the examples come from. */
export function origin({report, run, parent}: Scene): string {
  const second = parent ? `, and “${run.run}” the one that it is compared with` : "";
  return `The examples come from the study “${report.manifest.title}”, where “${(parent ?? run).run}” is the model${second}.`;
}

async function partsOf(lesson: Lesson): Promise<Record<Part, Node>> {
  const real = lesson.examples.running.length > 0;
  const table = new Table(real ? lesson : null);
  // Real attempts that cannot vote leave the vote to a table of its own.
  const voting = real && !lesson.examples.outvoted ? new Table(null, "vote-") : table;
  const madeUp = "these attempts are made up";
  return {
    question: html`<div>${real ? null : standIn(whyNoExample(lesson), madeUp)}${questionCard(table)}</div>`,
    draw: drawFigure(table),
    formula: formulaFigure(table),
    vote: html`<div>
      ${voting === table ? null : [standIn(whyNoVote(lesson), madeUp), questionCard(voting)]}${voteFigure(voting)}
    </div>`,
    outvoted: outvotedFigure(lesson),
    sharpen: html`<div>${sharpenFigure(lesson)}${await votesInStudy(lesson)}</div>`,
    predict: predictFigure(lesson),
    moral: typistMoral(lesson),
    cost: costFigure(lesson),
    ...resamplingFigures(lesson)
  };
}

function returnToStep(): void {
  requestAnimationFrame(() =>
    requestAnimationFrame(() => document.getElementById(location.hash.slice(1))?.scrollIntoView())
  );
}
