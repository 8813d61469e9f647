import {Refusal} from "../refusal.js";

/** What a value must be: one of a list, within limits, or a text that contains another. */
export type Condition = string[] | {min?: number; max?: number} | {contains: string};

/** Conditions on columns, which must all hold. */
export type Filter = Map<string, Condition>;

/** A filter from its JSON, without whatever in it is no condition. */
export function parseFilter(json: string | null): Filter {
  let entries: [string, unknown][];
  try {
    entries = Object.entries(JSON.parse(json || "{}") ?? {});
  } catch {
    throw new Refusal("The filter in this address cannot be read.", "The link may have been cut short.");
  }
  const filter: Filter = new Map();
  for (const [name, value] of entries) {
    const {contains, min, max} = Object(value);
    const limit = (end: unknown) => (Number.isFinite(end) ? (end as number) : undefined);
    if (Array.isArray(value) && value.length) filter.set(name, value.map(String));
    else if (typeof contains === "string" && contains) filter.set(name, {contains});
    else if ((limit(min) ?? limit(max)) !== undefined) filter.set(name, {min: limit(min), max: limit(max)});
  }
  return filter;
}

export function filterJson(filter: Filter): string | null {
  return filter.size ? JSON.stringify(Object.fromEntries(filter)) : null;
}

/** The same filter with one condition set, or with null taken away. */
export function withCondition(filter: Filter, name: string, condition: Condition | null): Filter {
  const changed = new Map(filter);
  if (condition) changed.set(name, condition);
  else changed.delete(name);
  return changed;
}

/** "level: 4, 5". */
export function describeCondition(name: string, condition: Condition): string {
  if (Array.isArray(condition)) return `${name}: ${condition.join(", ")}`;
  if ("contains" in condition) return `${name} contains “${condition.contains}”`;
  const {min, max} = condition;
  return `${name}: ${min === undefined ? `up to ${max}` : max === undefined ? `${min} or more` : `${min} to ${max}`}`;
}

export function describeFilter(filter: Filter): string {
  return Array.from(filter, ([name, condition]) => describeCondition(name, condition)).join("; ");
}
