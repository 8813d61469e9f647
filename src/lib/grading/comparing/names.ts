// Values with names, as in `x = 1, y = 2`.

import {order} from "../numbers/arithmetic.js";
import {attempt, type Budget} from "../numbers/budget.js";
import {valueOf} from "../numbers/identity.js";
import {type Answer, type Collection, scalar} from "../reading/answer.js";

export const unnamed = (item: Answer): Answer => (item.type === "named" ? item.value : item);
export const namesIn = ({items}: Collection): string[] =>
  items.flatMap((item) => (item.type === "named" ? [item.name] : []));

/** Whether the items give values to different unknowns. x₁ and x₂ are two values of one. */
export const isAssignment = (list: Collection): boolean =>
  new Set(namesIn(list).map((name) => name.replace(/_\d$/, ""))).size > 1;

/** `max = 8, min = 3` as `8, 3`, whose sizes say which is which. False if they say otherwise, and null for other lists. */
export function extremes(list: Collection, budget: Budget): Answer[] | false | null {
  const [high, low] = [/max|largest|greatest/i, /min|smallest|least/i].map((word) => {
    const item = list.items.find((each) => each.type === "named" && word.test(each.name));
    const value = item && unnamed(item);
    return value?.type === "scalar" ? valueOf(value.value, budget) : null;
  });
  if (list.items.length !== 2 || list.joiner === "or" || !high || !low) return null;
  return !!attempt(() => order(high, low, budget) >= 0) && list.items.map(unnamed);
}

/** The coordinates of a tuple, a vector, `x = 1, y = 2` or a bare `1, 2`. */
export function coordinates(answer: Answer): Answer[] | null {
  if (answer.type === "tuple") return answer.items;
  if (answer.type === "matrix") {
    const isVector = answer.rows.length === 1 || answer.rows.every((row) => row.length === 1);
    return isVector ? answer.rows.flat().map((x) => scalar(x)) : null;
  }
  if (answer.type !== "collection" || answer.joiner === "set" || answer.joiner === "or") return null;
  const names = namesIn(answer);
  if (names.length === 0) return answer.joiner === "," ? answer.items : null;
  if (new Set(names).size < answer.items.length) return null;
  const sorted = names.toSorted();
  const alphabetical = "abcdefghijklmnopqrstuvwxyz".includes(sorted.join("").toLowerCase());
  return (alphabetical ? sorted : names).map((name) => unnamed(answer.items[names.indexOf(name)]));
}

/** `(x, y) = (1, 2)` as `x = 1, y = 2`, and `x = y = 1` as `x = 1, y = 1`. */
export function spreadNames(answer: Answer): Answer {
  if (answer.type === "named" && answer.name.includes("=")) {
    return {type: "collection", items: answer.name.split("=").map((name) => ({...answer, name})), joiner: ","};
  }
  if (answer.type !== "named" || answer.value.type !== "tuple" || !/^\(.*\)$/.test(answer.name)) return answer;
  const names = answer.name.slice(1, -1).split(",");
  const items = answer.value.items.map((value, i): Answer => ({
    type: "named",
    name: names[i] ?? "",
    value,
    zero: null
  }));
  return {type: "collection", items, joiner: ","};
}

export const withoutIndex = (item: Answer): Answer =>
  item.type === "named" && /_\d$/.test(item.name) ? {...item, name: item.name.slice(0, -2), zero: null} : item;
