// The steps of the lesson that draw on a study, for the explainer and for a notebook.
import {html} from "htl";
import type {Paper} from "../../lib/paper/types.js";
import {Refusal} from "../../lib/refusal.js";
import type {Report} from "../../lib/report/report.js";
import {listed} from "../../lib/text/words.js";
import {notebookButton, type Scene} from "../comparison/scene.js";
import {loadPaper} from "../paper/data.js";
import {loadRenderer} from "../traces/trace-text.js";
import {costFigure} from "./cost.js";
import {drawFigure, questionCard} from "./draw.js";
import {formulaFigure} from "./formula.js";
import {lessonOf, whyNoExample, whyNoVote} from "./lesson.js";
import {outvotedFigure, sharpenFigure, votesInStudy} from "./outvoted.js";
import {predictFigure} from "./predict.js";
import {cardTable} from "./table.js";
import {resamplingFigures} from "./thirty.js";
import {voteFigure} from "./vote.js";

export interface Steps {
  paper: Paper;
  /** The problem that the first steps draw from. */
  question(): HTMLElement;
  /** A step's figure, by the step's name in the explainer's address. */
  figure(step: string): HTMLElement;
  /** The same with what it needs of the steps before it. */
  alone(step: string): HTMLElement;
}

export async function lessonSteps(report: Report, scene: Scene | null): Promise<Steps> {
  const [lesson, paper] = await Promise.all([lessonOf(report, scene), loadPaper(), loadRenderer()]);
  const votes = await votesInStudy(lesson);
  const real = lesson.running.length > 0;
  const table = cardTable(real ? lesson : null);
  // Real attempts that cannot vote leave the vote to a table of its own.
  const voting = real && !lesson.outvoted ? cardTable(null, "vote-") : table;
  let resampling: ReturnType<typeof resamplingFigures> | undefined;
  const figures = new Map<string, () => unknown>(
    Object.entries({
      draw: () => drawFigure(table, voting === table),
      formula: () => formulaFigure(table),
      vote: () => [voting === table ? null : questionCard(voting, whyNoVote(lesson)), voteFigure(voting)],
      outvoted: () => outvotedFigure(lesson),
      sharpen: () => [sharpenFigure(lesson), votes],
      predict: () => predictFigure(lesson, paper),
      cost: () => costFigure(lesson, paper),
      thirty: () => (resampling ??= resamplingFigures(lesson)).thirty,
      enough: () => (resampling ??= resamplingFigures(lesson)).enough
    })
  );

  const question = (): HTMLElement => questionCard(table, real ? null : whyNoExample(lesson));
  function figure(step: string): HTMLElement {
    const draw = figures.get(step);
    if (!draw)
      throw new Refusal(`The lesson has no step “${step}”.`, `The choices are ${listed([...figures.keys()], 12)}.`);
    const element = html`<div>${draw()}</div>`;
    if (scene) element.querySelector(".figure-downloads")?.prepend(notebookButton(scene, ["lessonFigure", step]));
    return element;
  }
  function alone(step: string): HTMLElement {
    const asks = step === "draw" || step === "formula" || (step === "vote" && voting === table);
    return html`<div>${asks ? question() : null}${step === "enough" ? figure("thirty") : null}${figure(step)}</div>`;
  }
  return {paper, question, figure, alone};
}
