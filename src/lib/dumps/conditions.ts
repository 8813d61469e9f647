// Columns under which an experiment tries each problem in several ways. Pooled, those would give no one model's pass@k.
import {group} from "d3-array";
import type {Column} from "./columns.js";
import type {Fields, Input} from "./containers/types.js";
import {quote, quoteAll, shellWord} from "./errors.js";
import type {Columns} from "./layout.js";
import type {Notices} from "./notices.js";
import {leavesOf, type Leaf} from "./paths.js";
import {lookAhead} from "./runs.js";
import {toId, toText} from "./values.js";
import {varyingColumns} from "./varying.js";

const CONDITION = /^(temp|mode|setting|arm|technique|(n |num )?shots|prompt(ing)? (type|style|mode|variant|method))$/;

/** Those with a condition's name that differ within a problem. They tell runs apart, as a column of models does. */
export function findConditions(input: Input, columns: Columns): Promise<Column[]> {
  const named = leavesOf(input.head).filter((leaf) => CONDITION.test(leaf.key) && isFree(leaf, columns));
  return varyingColumns(lookAhead(input), named, columns);
}

/** Under any other name, a few words that every problem has equally often are only pointed out. */
export function warnOfConditions(head: Fields[], columns: Columns, known: Column[], notices: Notices): void {
  const identity = columns.problem ?? columns.question;
  const problems = group(head, (row) => toId(identity?.get(row)));
  // The first rows may end in the middle of a problem.
  const whole = [...problems.values()].slice(0, -1);
  if (whole.length < 4) return;
  for (const leaf of leavesOf(head)) {
    const words = [...new Set(leaf.cells)].filter(
      (cell): cell is string => typeof cell === "string" && /^\p{L}.{1,40}$/u.test(cell)
    );
    if (words.length < 2 || words.length > 8 || !isFree(leaf, columns) || known.some(({name}) => name === leaf.name))
      continue;
    const isEven = (rows: Fields[]) =>
      words.every((word) => rows.filter((row) => toText(leaf.get(row)) === word).length * words.length === rows.length);
    if (whole.every(isEven))
      notices.say(
        `Check ${quote(leaf.name)}: every problem has ${quoteAll(words)} equally often, and they were pooled. If they are runs of their own, pass --map ${shellWord(`run=${leaf.name}`)}.`
      );
  }
}

function isFree({name, cells}: Leaf, columns: Columns): boolean {
  return !cells.some(Array.isArray) && Object.values(columns).every((column) => column?.name !== name);
}
