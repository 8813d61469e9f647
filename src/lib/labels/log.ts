// The label log is a set of events. Everything is derived from the set, so the order of arrival cannot matter.
import {group} from "d3-array";
import {reviewerKey, traceKey, type Label, type LabelEvent, type Rename} from "./label.js";

const FIELDS = [
  ...["format", "type", "id", "time", "reviewer", "name", "kind", "benchmark", "problem", "trace", "revision"],
  ...["reasoning", "correct", "step", "stepStart", "reason", "note", "blind", "votes", "rule", "undoes"],
  ...["sawOthers", "settles", "renames"]
];

/** An event as one line of JSON, with its keys in a fixed order, so that equal events are equal lines. */
export function eventLine(event: LabelEvent): string {
  return JSON.stringify(event, FIELDS);
}

export function formatEvents(events: readonly LabelEvent[]): string {
  return events.map((event) => `${eventLine(event)}\n`).join("");
}

/** The union of logs, in order of time. It is commutative, associative and idempotent. */
export function mergeEvents(...logs: (readonly LabelEvent[])[]): LabelEvent[] {
  const events = new Map(logs.flat().map((event) => [event.time + eventLine(event), event]));
  return [...events.keys()].sort().map((key) => events.get(key)!);
}

/** Every label that was ever given, under its reviewer's present name. */
export function givenLabels(events: readonly LabelEvent[]): Label[] {
  const renames = events.filter((event) => event.type === "rename").sort((a, b) => (isLater(a, b) ? 1 : -1));
  const owners = new Map(renames.flatMap(({renames, reviewer}) => renames.map((id) => [id, reviewer] as const)));
  return events
    .filter((event) => event.type === "label")
    .map((label) => {
      const reviewer = owners.get(label.id);
      return reviewer ? {...label, reviewer} : label;
    });
}

/**
 * Each reviewer's latest label of each trace, leaving out what was undone. A settlement stands beside them: the latest
 * by a person, and the latest by a model.
 */
export function currentLabels(events: readonly LabelEvent[]): Label[] {
  const undone = new Set(events.flatMap((event) => (event.type === "undo" ? [event.undoes] : [])));
  const latest = new Map<string, Label>();
  for (const label of givenLabels(events)) {
    if (undone.has(label.id)) continue;
    const key = traceKey(label) + (label.settles ? `settled:${label.reviewer.kind}` : reviewerKey(label.reviewer));
    const other = latest.get(key);
    if (!other || isLater(label, other)) latest.set(key, label);
  }
  return [...latest.keys()].sort().map((key) => latest.get(key)!);
}

/** Current labels under the `traceKey` of their trace. */
export type LabelIndex = ReadonlyMap<string, readonly Label[]>;

export function indexLabels(labels: readonly Label[]): LabelIndex {
  return group(labels, traceKey);
}

function isLater(a: Label | Rename, b: Label | Rename): boolean {
  if (a.revision !== b.revision) return a.revision > b.revision;
  const lead = Date.parse(a.time) - Date.parse(b.time);
  return lead !== 0 ? lead > 0 : eventLine(a) > eventLine(b);
}
