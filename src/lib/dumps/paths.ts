// Every column of a file by its full path, however deep it lies.
import {find, valuesOf, type Column} from "./columns.js";
import {isFields, type Fields} from "./containers/types.js";
import {quote, quoteAll} from "./errors.js";
import {isChat, isList} from "./values.js";

const [ROWS, DEPTH, MOST] = [40, 6, 300];

export interface Leaf extends Column {
  /** Its filled cells in the first rows. */
  cells: unknown[];
  /** The same, with each list of samples opened. */
  values: unknown[];
  /** The words of its last key, and of its whole path, in lower case with spaces between. */
  key: string;
  words: string;
}

const known = new WeakMap<Fields[], Leaf[]>();

/** Shallow paths come first. A conversation is one value, and a path passes through at most one list. */
export function leavesOf(head: Fields[]): Leaf[] {
  const leaves = known.get(head) ?? findLeaves(head);
  known.set(head, leaves);
  return leaves;
}

function findLeaves(head: Fields[]): Leaf[] {
  const paths = new Set<string>();
  let level = head.slice(0, ROWS).map((record) => ({record, prefix: "", isListed: false}));
  for (let depth = 0; depth < DEPTH && paths.size < MOST; depth++) {
    level = level.flatMap(({record, prefix, isListed}) =>
      Object.entries(record).flatMap(([key, value]) => {
        const opens = !isListed && Array.isArray(value) && !isChat(value) && isFields(value[0]);
        const inner: unknown = opens ? value[0] : value;
        if (isFields(inner)) return [{record: inner, prefix: `${prefix}${key}.`, isListed: isListed || opens}];
        if (value != null && paths.size < MOST) paths.add(prefix + key);
        return [];
      })
    );
  }
  return [...paths].flatMap((path) => {
    const column = find(head, path);
    const cells = valuesOf(head, column);
    const values = cells.flatMap((cell) => (isList(cell) ? cell : [cell])).filter((value) => value != null);
    return column && values.length
      ? [{...column, cells, values, key: wordsOf(path.replace(/.*\./, "")), words: wordsOf(path)}]
      : [];
  });
}

function wordsOf(name: string): string {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase();
  return spaced.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}

/** A line for each column: its path, and one of its values. */
export function withExamples(leaves: Leaf[], most = 25): string {
  const lines = leaves.slice(0, most).map(({name, values}) => `\n  ${quote(name, 200)}, such as ${quote(values[0])}`);
  const rest = leaves.slice(most).map(({name}) => name);
  return lines.join("") + (rest.length ? `\n  and ${quoteAll(rest, 40)}` : "");
}
