// How far reviewers agree on the reasoning of the traces that they both read.
import {JUDGEMENTS, reviewerKey, traceKey} from "./label.js";
import type {Judgement, Label, LabelEvent, Reviewer} from "./label.js";
import {currentLabels, givenLabels, indexLabels, type LabelIndex} from "./log.js";
import {majority} from "./resolve.js";

export interface Agreement {
  reviewer: Reviewer;
  /** Another reviewer of the same kind; for a model also `people`, meaning what most of them said. */
  other: Reviewer | "people";
  traces: number;
  agreed: number;
  kappa: number | null;
  /** Only of a model against people. */
  balancedAccuracy: number | null;
}

type Pair = [Judgement, Judgement];

/**
 * Each reviewer's label as it stood before they saw another's, whatever they changed or undid afterwards. A label that
 * is not blind, and does not say what was seen, counts only if it is older than every other reviewer's.
 */
export function independentLabels(events: readonly LabelEvent[]): LabelIndex {
  const given = givenLabels(events);
  const byTrace = indexLabels(given);
  const followsAnother = (label: Label): boolean =>
    (byTrace.get(traceKey(label)) ?? []).some(
      ({reviewer, time}) =>
        reviewerKey(reviewer) !== reviewerKey(label.reviewer) && Date.parse(time) < Date.parse(label.time)
    );
  const mayHaveSeen = (label: Label): boolean => !(label.blind ?? label.revision === 1) && followsAnother(label);
  const labels = given.filter((label) => !label.settles && !(label.sawOthers ?? mayHaveSeen(label)));
  const undos = events.filter((event) => event.type === "undo" && !event.sawOthers);
  return indexLabels(currentLabels([...labels, ...undos]));
}

/** @param index Of `independentLabels`. */
export function agreements(index: LabelIndex): Agreement[] {
  const rows = new Map<string, Pick<Agreement, "reviewer" | "other"> & {pairs: Pair[]}>();
  const count = ({reviewer, reasoning}: Label, other: Agreement["other"], theirs: Judgement): void => {
    const key = JSON.stringify([reviewerKey(reviewer), other === "people" ? other : reviewerKey(other)]);
    if (!rows.has(key)) rows.set(key, {reviewer, other, pairs: []});
    rows.get(key)!.pairs.push([reasoning, theirs]);
  };
  for (const labels of index.values()) {
    const people = majority(labels.filter(({reviewer}) => reviewer.kind === "person").map((label) => label.reasoning));
    for (const label of labels) {
      const {kind, name} = label.reviewer;
      if (kind === "model" && people) count(label, "people", people);
      for (const {reviewer, reasoning} of labels) {
        if (reviewer.kind === kind && reviewer.name > name) count(label, reviewer, reasoning);
      }
    }
  }
  return [...rows.keys()].sort().map((key) => {
    const {reviewer, other, pairs} = rows.get(key)!;
    const scores = {kappa: kappa(pairs), balancedAccuracy: other === "people" ? balancedAccuracy(pairs) : null};
    return {reviewer, other, traces: pairs.length, agreed: agreed(pairs), ...scores};
  });
}

/** Cohen's κ = (observed − chance) / (1 − chance). Null where both always gave the same one answer. */
function kappa(pairs: Pair[]): number | null {
  const share = (side: 0 | 1, value: Judgement): number =>
    pairs.filter((pair) => pair[side] === value).length / pairs.length;
  const chance = JUDGEMENTS.reduce((sum, value) => sum + share(0, value) * share(1, value), 0);
  return chance === 1 ? null : (agreed(pairs) / pairs.length - chance) / (1 - chance);
}

/** The mean of the recall of valid traces and that of invalid ones. Null until people have found one of each. */
function balancedAccuracy(pairs: Pair[]): number | null {
  const [valid, invalid] = ["valid", "invalid"].map((value) => pairs.filter(([, truth]) => truth === value));
  return valid.length && invalid.length ? (agreed(valid) / valid.length + agreed(invalid) / invalid.length) / 2 : null;
}

function agreed(pairs: Pair[]): number {
  return pairs.filter(([a, b]) => a === b).length;
}
