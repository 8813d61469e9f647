// What reviewers say about traces. It is kept as events, which are only ever added: see docs/reviewing.md.

/** The latest. An event that needs nothing of it is written in format 1, which every release reads. */
export const LABEL_FORMAT = 2;

export const JUDGEMENTS = ["valid", "invalid", "ambiguous"] as const;
export type Judgement = (typeof JUDGEMENTS)[number];

/** The reasons of a study that sets none of its own. */
export const REASONS = ["arithmetic", "logic", "guess", "skipped steps", "misread"] as const;
export type Reason = (typeof REASONS)[number];

export const RULES = ["any", "majority", "all"] as const;
export type Rule = (typeof RULES)[number];

export const NAME_LIMIT = 200;
export const NOTE_LIMIT = 4000;
export const REASON_LIMIT = 40;

export interface Reviewer {
  name: string;
  kind: "person" | "model";
}

/** A trace is named by its text's hash. Its run and sample number can change, and would unblind a reviewer. */
export interface TraceRef {
  benchmark: string;
  problem: string;
  trace: string;
}

/** What may go with a judgement. */
export interface Details {
  /** The reviewer's own verdict on the final answer, where it overrules the grader's. */
  correct?: boolean;
  /** The first wrong step, counted from 1, and where it starts in the response, in UTF-16 units. */
  step?: number;
  stepStart?: number;
  reason?: string;
  note?: string;
}

export interface Opinion extends Details {
  reasoning: Judgement;
  /** Whether the run and the other labels were hidden when it was given. */
  blind?: boolean;
  /** Whether the reviewer had been shown another's label of the trace. A blind label need not say. */
  sawOthers?: boolean;
  /** Makes this a settlement: the decision on a conflict, taken with the labels of these ids in view. */
  settles?: string[];
  /** A model judge's separate answers, and the rule that made `reasoning` of them. */
  votes?: Judgement[];
  rule?: Rule;
}

interface Stamp {
  format: 1 | typeof LABEL_FORMAT;
  id: string;
  time: string;
  reviewer: Reviewer;
}

export interface Label extends Stamp, TraceRef, Opinion {
  type: "label";
  /** One more than that of the label it replaces, so that a wrong clock cannot put them out of order. */
  revision: number;
}

export interface Undo extends Stamp {
  type: "undo";
  undoes: string;
  sawOthers?: boolean;
}

/** Gives labels to its own reviewer. It lists them, so that it cannot take a namesake's. */
export interface Rename extends Stamp {
  type: "rename";
  renames: string[];
  /** Higher than that of any rename before it. */
  revision: number;
}

export type LabelEvent = Label | Undo | Rename;

export function traceKey({benchmark, problem, trace}: TraceRef): string {
  return JSON.stringify([benchmark, problem, trace]);
}

export function reviewerKey({kind, name}: Reviewer): string {
  return `${kind}:${name}`;
}

/** A model is always shown as one. */
export function reviewerName({kind, name}: Reviewer): string {
  return kind === "model" ? `${name} (model)` : name;
}

/** A reviewer's label among those of one trace, or else their settlement of it. */
export function labelBy(labels: readonly Label[], reviewer: Reviewer | null, settlement = false): Label | undefined {
  const key = reviewer && reviewerKey(reviewer);
  return labels.find((label) => reviewerKey(label.reviewer) === key && Boolean(label.settles) === settlement);
}

export function newLabel(reviewer: Reviewer, ref: TraceRef, opinion: Opinion, replaces?: Label): Label {
  const {benchmark, problem, trace} = ref;
  const revision = (replaces?.revision ?? 0) + 1;
  return {...stamp(reviewer, formatOf(opinion)), type: "label", benchmark, problem, trace, revision, ...opinion};
}

export function newUndo(label: Label, sawOthers = false): Undo {
  const undo = {type: "undo", undoes: label.id} as const;
  return sawOthers ? {...stamp(label.reviewer, 2), ...undo, sawOthers} : {...stamp(label.reviewer, 1), ...undo};
}

export function newRename(reviewer: Reviewer, labels: readonly Label[], revision: number): Rename {
  return {...stamp(reviewer, 2), type: "rename", renames: labels.map(({id}) => id), revision};
}

/** The earliest format that can hold an opinion. */
export function formatOf({
  reason,
  sawOthers,
  settles
}: Pick<Opinion, "reason" | "sawOthers" | "settles">): Stamp["format"] {
  const ownReason = reason !== undefined && !REASONS.some((usual) => usual === reason);
  return ownReason || sawOthers !== undefined || settles ? 2 : 1;
}

function stamp(reviewer: Reviewer, format: Stamp["format"]): Stamp {
  // Not randomUUID, which a page served over plain HTTP lacks.
  const id = Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0"));
  return {format, id: id.join(""), time: new Date().toISOString(), reviewer};
}
