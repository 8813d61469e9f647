// What reviewers say about traces. It is kept as events, which are only ever added: see docs/reviewing.md.

export const LABEL_FORMAT = 1;

export const JUDGEMENTS = ["valid", "invalid", "ambiguous"] as const;
export type Judgement = (typeof JUDGEMENTS)[number];

export const REASONS = ["arithmetic", "logic", "guess", "skipped steps", "misread"] as const;
export type Reason = (typeof REASONS)[number];

export const RULES = ["any", "majority", "all"] as const;
export type Rule = (typeof RULES)[number];

export const NAME_LIMIT = 200;
export const NOTE_LIMIT = 4000;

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
  reason?: Reason;
  note?: string;
}

export interface Opinion extends Details {
  reasoning: Judgement;
  /** Whether the run and the other labels were hidden when it was given. */
  blind?: boolean;
  /** A model judge's separate answers, and the rule that made `reasoning` of them. */
  votes?: Judgement[];
  rule?: Rule;
}

interface Stamp {
  format: typeof LABEL_FORMAT;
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
}

export type LabelEvent = Label | Undo;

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

export function newLabel(reviewer: Reviewer, ref: TraceRef, opinion: Opinion, replaces?: Label): Label {
  const {benchmark, problem, trace} = ref;
  const revision = (replaces?.revision ?? 0) + 1;
  return {...stamp(reviewer), type: "label", benchmark, problem, trace, revision, ...opinion};
}

export function newUndo(label: Label): Undo {
  return {...stamp(label.reviewer), type: "undo", undoes: label.id};
}

function stamp(reviewer: Reviewer): Stamp {
  // Not randomUUID, which a page served over plain HTTP lacks.
  const id = Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0"));
  return {format: LABEL_FORMAT, id: id.join(""), time: new Date().toISOString(), reviewer};
}
