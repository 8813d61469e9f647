// The front page of a user's own study, below its finding: one section for each question that the study can answer.
import {html} from "htl";
import type {SceneCurves} from "../../comparison/curves.js";
import {oneBenchmark, sceneLink, type AnyScene, type Scene} from "../../comparison/scene.js";
import {multiplesView} from "../../figures/benchmarks.js";
import type {StudyResult} from "../../figures/result.js";
import {failure} from "../../ui/states.js";
import {luckyNote} from "./lucky-note.js";
import * as inStudy from "./study-results.js";

type Coming = StudyResult | null | Promise<StudyResult | null>;

export async function ownSections(chosen: AnyScene, curves: SceneCurves): Promise<HTMLElement> {
  const scene = oneBenchmark(chosen);
  const of = (...results: ((scene: Scene) => Coming)[]): Coming[] =>
    scene ? results.map(async (result) => result(scene)) : [];
  const several = chosen.report.manifest.benchmarks.length > 1;
  const sections = await Promise.all([
    section("How sure is the difference?", [inStudy.crossover(chosen, curves)]),
    section("Which problems are solved, and how often?", of(inStudy.solved, inStudy.histogram)),
    section("Is it the same on every benchmark?", [several ? multiplesView(chosen) : null]),
    section("What happens as training goes on?", of(inStudy.steps)),
    section("How much is left for training to gain?", of(inStudy.algorithms)),
    section("How do the trained models compare?", of(inStudy.settings, inStudy.distillation)),
    section("Has the reasoning changed?", of(inStudy.routes, inStudy.perplexity, inStudy.entropy)),
    section("Is the reasoning valid?", of(luckyNote))
  ]);
  return html`<div>
    ${sections}
    <p>
      To ask a question of your own,
      <a href=${sceneLink(chosen, "notebook", {}, {new: "report"})}>start a report from these figures</a>.
    </p>
  </div>`;
}

async function section(question: string, coming: Coming[]): Promise<HTMLElement | null> {
  const results = await Promise.all(coming.map((result) => Promise.resolve(result).catch(failure)));
  const views = results.filter((result) => result instanceof Node);
  return views.length
    ? html`<section>
        <h2>${question}</h2>
        ${views}
      </section>`
    : null;
}
