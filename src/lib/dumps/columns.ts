// Finding a column in rows, by name or by path.
import {Refusal} from "../refusal.js";
import {parseLiteral} from "./containers/python.js";
import {isFields, type Fields} from "./containers/types.js";
import {quote} from "./errors.js";
import {inNaturalOrder, normalName} from "./names.js";

export interface Column {
  name: string;
  get(row: Fields): unknown;
  /** For a question: whether a prompt wraps it, where the name does not say so. */
  isPrompt?: boolean;
}

type Step = string | number | string[] | typeof EACH;
const EACH = Symbol();

/**
 * The first of these paths that the rows have. In `a.b`, `a` may be a record, a list of records, which gives a list, or
 * either saved as text. A number picks an item of a list, `*` stands for each item, and `a_*` gathers columns in a list.
 */
export function find(head: Fields[], ...paths: string[]): Column | undefined {
  for (const path of paths) {
    const steps = resolve(head, path);
    if (!steps) continue;
    const name = steps.map((step) => (step === EACH ? "*" : Array.isArray(step) ? step.join("+") : step)).join(".");
    const [key] = steps;
    if (steps.length === 1 && typeof key === "string") return {name, get: (row) => row[key]};
    return {name: name.replace(/\.\*(?=\.\D)/g, ""), get: (row) => follow(row, steps, 0)};
  }
  return undefined;
}

/** Like `find`, but passes over a column that is empty in every one of these rows. */
export function findFilled(head: Fields[], ...paths: string[]): Column | undefined {
  for (const path of paths) {
    const column = find(head, path);
    if (valuesOf(head, column).length) return column;
  }
  return undefined;
}

/** The value at an exact path. */
export function at(value: unknown, path: string): unknown {
  return follow(value, path.split("."), 0);
}

/** The values that are there and can be read. One that cannot is refused later, when its line is known. */
export function valuesOf(head: Fields[], column: Column | undefined): unknown[] {
  return head.flatMap((row) => {
    try {
      const value = column?.get(row);
      return value == null ? [] : [value];
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  });
}

const keyCache = new WeakMap<object, string[]>();

export function keysOf(rows: unknown[]): string[] {
  let keys = keyCache.get(rows);
  if (!keys) keyCache.set(rows, (keys = [...new Set(rows.filter(isFields).flatMap(Object.keys))]));
  return keys;
}

export function revive(value: unknown): unknown {
  return typeof value === "string" ? (parseLiteral(value) ?? value) : value;
}

function resolve(values: unknown[], path: string): Step[] | undefined {
  const [first, ...rest] = path.split(".");
  const onward = (step: Step, inner: unknown[], remainder: string): Step[] | undefined => {
    const steps = remainder ? resolve(inner.map(revive), remainder) : [];
    return steps && [step, ...steps];
  };
  const lists = values.filter(Array.isArray);
  if (lists.length) {
    if (!/^\d+$/.test(first)) return onward(EACH, lists.flat(), first === "*" ? rest.join(".") : path);
    const items = lists.map((list) => list[+first]).filter((item) => item !== undefined);
    return items.length ? onward(+first, items, rest.join(".")) : undefined;
  }
  const keys = keysOf(values);
  const keyFor = (name: string) =>
    keys.includes(name) ? name : keys.find((key) => normalName(name) && normalName(key) === normalName(name));
  if (path.endsWith("*") && !rest.length) {
    const gathered = keys.filter(
      (key) => key.startsWith(path.slice(0, -1)) && /^\d+$/.test(key.slice(path.length - 1))
    );
    return gathered.length ? [inNaturalOrder(gathered)] : undefined;
  }
  // A name may itself have dots in it.
  if (keys.includes(path)) return [path];
  const outer = rest.length ? keyFor(first) : undefined;
  const inner = outer && values.filter(isFields).map((row) => row[outer]);
  const whole = keyFor(path);
  return (inner && onward(outer, inner, rest.join("."))) || (whole === undefined ? undefined : [whole]);
}

function follow(value: unknown, steps: Step[], index: number): unknown {
  if (index === steps.length || value == null) return value;
  const step = steps[index];
  const inner = revive(value);
  if (step === EACH) return Array.isArray(inner) ? inner.map((item) => follow(item, steps, index + 1)) : undefined;
  if (typeof inner !== "object") return undefined;
  if (Array.isArray(step)) return step.map((key) => (inner as Fields)[key]);
  return follow((inner as Fields)[step], steps, index + 1);
}

/** The same column, with its text read as the list that it spells. */
export function asList({name, get}: Column): Column {
  return {
    name,
    get(row) {
      const value = revive(get(row));
      if (value == null || Array.isArray(value)) return value;
      throw new Refusal(
        `${quote(name)} holds lists saved as text, but ${quote(value)} is not a whole list.`,
        "A spreadsheet cuts long cells short. Save the table again from its source, as JSON Lines or Parquet."
      );
    }
  };
}
