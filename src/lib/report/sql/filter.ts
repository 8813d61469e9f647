import type {ProblemRow} from "../schema.js";

/** What a problem's value must be: one of a list, within limits, or a text that contains another. */
export type Condition = string[] | {min?: number; max?: number} | {contains: string};

/** Conditions on problem columns, which must all hold. */
export type Filter = Map<string, Condition>;

export interface Query {
  sql: string;
  params: (string | number)[];
}

/** The ids of a benchmark's problems that pass a filter, in the benchmark's order. */
export function matchingProblemsQuery(benchmark: string, filter: Filter): Query {
  const tests = [...filter].map(([name, condition]) => ({name, ...test(condition)}));
  const each = tests.map(({sql}) => ` AND problem IN (SELECT problem FROM own WHERE name = ? AND ${sql})`);
  return {
    sql: `WITH own AS (FROM problem_values WHERE benchmark = ?)
      SELECT problem FROM problems WHERE benchmark = ?${each.join("")} ORDER BY position`,
    params: [benchmark, benchmark, ...tests.flatMap(({name, params}) => [name, ...params])]
  };
}

function test(condition: Condition): Query {
  if (Array.isArray(condition)) return {sql: `text IN (${condition.map(() => "?").join(", ")})`, params: condition};
  if ("contains" in condition) return {sql: "contains(lower(text), lower(?))", params: [condition.contains]};
  const {min = -Number.MAX_VALUE, max = Number.MAX_VALUE} = condition;
  return {sql: "number BETWEEN ? AND ?", params: [min, max]};
}

/** A filter from its JSON, without whatever in it is no condition. */
export function parseFilter(json: string | null): Filter {
  let entries: [string, unknown][];
  try {
    entries = Object.entries(JSON.parse(json ?? "{}"));
  } catch {
    entries = [];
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

/** "level: 4, 5". */
export function describeCondition(name: string, condition: Condition): string {
  if (Array.isArray(condition)) return `${name}: ${condition.join(", ")}`;
  if ("contains" in condition) return `${name} contains “${condition.contains}”`;
  const {min, max} = condition;
  return `${name}: ${min === undefined ? `up to ${max}` : max === undefined ? `${min} or more` : `${min} to ${max}`}`;
}

/** Everything about a problem that a filter can test. */
export function filterValues({question, columns}: ProblemRow): [string, ProblemRow["columns"][string]][] {
  return Object.entries({...columns, ...(question !== null && {question})});
}
