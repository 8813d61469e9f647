// The front page's opening when no study of the reader's own leads it.
import {html} from "htl";
import {changeWords} from "../../../lib/text/words.js";
import type {SceneCurves} from "../../comparison/curves.js";
import {averageSource, basisOf, isFiltered, NAMES, type AnyScene} from "../../comparison/scene.js";
import {count} from "../../ui/format.js";
import type {Facts} from "./facts.js";
import {studyAnswer} from "./opening.js";

/** The paper's answer and, beside it, that of the bundled study. */
export function shortAnswers(scene: AnyScene | null, curves: SceneCurves | null): HTMLElement {
  return html`<div class="answers">
    <p>
      <span class="study-label">A 2025 paper, on large models</span>
      <strong>Mostly just sooner,</strong> though <a href="#how-far-to-believe-it">later work disputes that</a>.
    </p>
    ${scene && curves && bundledAnswer(scene, curves)}
  </div>`;
}

function bundledAnswer(scene: AnyScene, curves: SceneCurves): HTMLElement | null {
  const {k, paired} = curves;
  if (!paired) return null;
  const change = (i: number) => changeWords(paired.parent[i], paired.run[i]);
  const roleOf = (name: string | null) => scene.report.manifest.runs.find((run) => run.name === name)?.role;
  const isPlain = scene.comparison.verdicts === "standing" && !isFiltered(scene.comparison);
  // Roles read better than names, where they tell the two apart.
  const isTraining = roleOf(scene.comparison.parent) === "base" && roleOf(scene.comparison.run) === "rl";
  return html`<p class="bundled-answer">
    <span class="study-label">This site’s study, on one small model</span>
    <strong>${studyAnswer(scene, curves, isTraining ? {parent: "the base model", run: "RL"} : NAMES)}</strong>
    <a href="#bundled-study">Its score</a> ${change(0)} with one attempt, and ${change(k.length - 1)} with
    ${count(k.at(-1))}${"parts" in scene ? ` (${averageSource(scene)})` : isPlain ? "" : ` (${basisOf(scene)})`}.
  </p>`;
}

/** What the paper's answer rests on. */
export function paperTally({main}: Facts): HTMLElement {
  return html`<p>
    That is one of the paper’s pairs. In its ${main.pairs} main comparisons, reinforcement learning (RL) wins the first
    attempt ${main.rlFirst === main.pairs ? "every time" : `${main.rlFirst} times`}. Given many attempts, the model it
    started from wins ${main.baseLast}, and RL
    ${main.rlLast || "none"}${main.levelLast ? `, with ${main.levelLast} level` : ""}. But the paper gives no error
    bars, and its other experiments are more mixed.
  </p>`;
}
