// Catches a table whose rows sum up several samples, such as a vote's result, where one sample a row was assumed.
import {valuesOf} from "./columns.js";
import type {Fields} from "./containers/types.js";
import {quote, shellWord, Unclear} from "./errors.js";
import {likely} from "./guess.js";
import type {Columns} from "./layout.js";
import type {Notices} from "./notices.js";
import {leavesOf, withExamples, type Leaf} from "./paths.js";
import type {ReadOptions} from "./types.js";
import {isList, isMany, toNumber, toText} from "./values.js";
import {varies} from "./varying.js";

const BUDGET = /^(n|k|budget|(n|num) (samples|votes|paths|rollouts|solutions|generations))$/;

export function checkSummaries(head: Fields[], columns: Columns, {map = {}}: ReadOptions, notices: Notices): void {
  const lead = columns.response ?? columns.answer ?? columns.correct;
  if (!lead || valuesOf(head, lead).some(isMany)) return;

  const budget = map.run ? undefined : leavesOf(head).find((leaf) => isBudget(leaf) && varies(head, leaf, columns));
  if (budget) {
    const sizes = sizesOf(budget);
    throw new Unclear(
      `${quote(budget.name)} takes the values ${sizes.join(", ")} within one problem, so a row may be a vote over that many samples, and not a sample.`,
      `Add the samples themselves, or the rows of one size with --map ${shellWord(`run=${budget.name}`)}. If each row is one sample, pass --map run=none.`,
      undefined,
      sizes[0] === 1 ? [{map: {run: budget.name}, run: "1"}] : []
    );
  }

  for (const field of ["response", "answer"] as const) {
    const [list] = likely(field, head, columns, ({cells}) => cells.some(isMany));
    if (!list) continue;
    const one = columns[field];
    const textsIn = (row: Fields) => [list.get(row)].flat().map(toText);
    const isPicked = (row: Fields) => textsIn(row).includes(toText(one?.get(row)));
    const problem = `Each row was read as one sample, but it also holds a list of ${field}s:${withExamples([list])}`;
    const flag = `--map ${shellWord(`${field}=${list.name}`)}`;
    if (map.response || map.answer || map.correct || (one ? !head.every(isPicked) : columns.response))
      return notices.say(
        `Check ${quote(list.name)}: it is a list of ${field}s that was not read. If those are the samples, pass ${flag}.`
      );
    const others = field === "answer" && columns.response ? {response: "none"} : {};
    const kept = columns.response ? "response" : columns.answer ? "answer" : "correct";
    const fix = `If those are the samples, pass ${flag}. If not, pass --map ${shellWord(`${kept}=${lead.name}`)}.`;
    throw new Unclear(problem, fix, undefined, [{map: {[field]: list.name, ...others}}]);
  }
}

function sizesOf({values}: Leaf): number[] {
  return [...new Set(values.map((value) => toNumber(value) ?? NaN))].sort((a, b) => a - b);
}

/** Sizes such as 1, 5 and 10. Numbers that run on without a gap may only count the samples. */
function isBudget(leaf: Leaf): boolean {
  if (!BUDGET.test(leaf.key) || leaf.cells.some(isList)) return false;
  const sizes = sizesOf(leaf);
  return (
    sizes.every((size) => Number.isInteger(size) && size > 0) && sizes[sizes.length - 1] - sizes[0] >= sizes.length
  );
}
