// The Review page's figures, from the labels as they were when the study was opened. Each loads its code when called.
import {AUDIT_THRESHOLD} from "../../lib/labels/audit.js";
import {Refusal} from "../../lib/refusal.js";
import type {LabelledScene, Review} from "../comparison/review.js";
import {refuseOthers, sceneIn, type Compared} from "./comparison.js";

interface ModelOptions {
  /** Whether models' labels count. */
  models?: boolean;
}

/** What the labels allow one to claim about CoT-pass@k, and how many more would settle it. */
export async function cotFinding(comparison: Compared, options: ModelOptions = {}): Promise<HTMLElement> {
  return (await import("../figures/cot.js")).cotFinding(await review(comparison, options));
}

export async function cotFigure(comparison: Compared, options: ModelOptions = {}): Promise<HTMLElement> {
  return (await import("../figures/cot.js")).cotView(await review(comparison, options));
}

export async function cotDifferenceFigure(comparison: Compared, options: ModelOptions = {}): Promise<HTMLElement> {
  return (await import("../figures/cot.js")).cotDifferenceView(await review(comparison, options));
}

export async function cotBoundsFigure(comparison: Compared, options: ModelOptions = {}): Promise<HTMLElement> {
  return (await import("../figures/cot-bounds.js")).cotBoundsView(await review(comparison, options));
}

export async function auditFigure(
  comparison: Compared,
  {threshold = AUDIT_THRESHOLD, models, ...rest}: ModelOptions & {threshold?: number} = {}
): Promise<HTMLElement> {
  refuseOthers(rest, "threshold and models");
  if (!(threshold > 0 && threshold <= 1))
    throw new Refusal(`threshold is ${threshold}.`, "It must be a share above 0, and at most 1.");
  return (await import("../figures/audit.js")).auditView(await labelled(comparison, {models}), threshold);
}

export async function labelGroupsFigure(
  comparison: Compared,
  column: string,
  options: ModelOptions = {}
): Promise<HTMLElement> {
  return (await import("../figures/label-groups.js")).labelGroupsView(await labelled(comparison, options), column);
}

export async function slipsFigure(comparison: Compared): Promise<HTMLElement> {
  return (await import("../figures/slips.js")).slipsView(sceneIn(comparison));
}

async function labelled(comparison: Compared, {models, ...rest}: ModelOptions): Promise<LabelledScene> {
  refuseOthers(rest, "only models");
  return (await import("../comparison/review.js")).labelledScene(sceneIn(comparison), {models});
}

async function review(comparison: Compared, options: ModelOptions): Promise<Review> {
  return (await import("../comparison/review.js")).reviewOf(await labelled(comparison, options));
}
