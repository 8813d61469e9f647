import {order} from "../numbers/arithmetic.js";
import {attempt, type Budget, Undecidable} from "../numbers/budget.js";
import {type Expression, INFINITY, infiniteSign, negative} from "../numbers/expression.js";
import {valueOf} from "../numbers/identity.js";
import type {Answer, Interval, Region} from "./answer.js";

const MAX_INTERVALS = 40;

export const interval = (low: Expression, high: Expression, lowClosed: boolean, highClosed: boolean): Interval => ({
  low,
  high,
  lowClosed: lowClosed && !infiniteSign(low),
  highClosed: highClosed && !infiniteSign(high)
});
export const below = (high: Expression, closed: boolean): Interval => interval(negative(INFINITY), high, false, closed);
export const above = (low: Expression, closed: boolean): Interval => interval(low, INFINITY, closed, false);
export const REAL_LINE = below(INFINITY, false);

/** Orders the ends of intervals. Throws `Undecidable` for an end with a variable in it. */
function ordering(budget: Budget): (a: Expression, b: Expression) => number {
  return (a, b) => {
    budget.spend(1);
    if (infiniteSign(a) || infiniteSign(b)) return infiniteSign(a) - infiniteSign(b);
    const [x, y] = [valueOf(a, budget), valueOf(b, budget)];
    if (!x || !y) throw new Undecidable("cannot be ordered");
    return order(x, y, budget);
  };
}

export const region = (intervals: Interval[], variable: string | null = null): Region => ({
  type: "region",
  variable,
  intervals
});

/** Sorted and merged, where the ends can be ordered. An interval written backwards is left as it is. */
export function merged(intervals: Interval[], budget: Budget): Interval[] {
  if (intervals.length > MAX_INTERVALS) throw new Undecidable("too long");
  const compare = ordering(budget);
  const merge = (): Interval[] => {
    const result: Interval[] = [];
    for (const next of intervals.toSorted((a, b) => compare(a.low, b.low) || +b.lowClosed - +a.lowClosed)) {
      if (compare(next.low, next.high) > 0) return intervals;
      const last = result.at(-1);
      const gap = last ? compare(next.low, last.high) : 1;
      if (!last || gap > 0 || (gap === 0 && !last.highClosed && !next.lowClosed)) result.push({...next});
      else if ((compare(next.high, last.high) || +next.highClosed) > 0) {
        [last.high, last.highClosed] = [next.high, next.highClosed];
      }
    }
    return result;
  };
  return (intervals.length > 1 && attempt(merge)) || intervals;
}

export function intersect(a: Interval[], b: Interval[], budget: Budget): Interval[] {
  const compare = ordering(budget);
  return a.flatMap((x) =>
    b.flatMap((y) => {
      const {low, lowClosed} = (compare(x.low, y.low) || +y.lowClosed - +x.lowClosed) > 0 ? x : y;
      const {high, highClosed} = (compare(x.high, y.high) || +x.highClosed - +y.highClosed) < 0 ? x : y;
      const width = compare(high, low);
      return width > 0 || (width === 0 && lowClosed && highClosed) ? [{low, high, lowClosed, highClosed}] : [];
    })
  );
}

export function without(kept: Interval[], removed: Interval[], budget: Budget): Interval[] {
  const outside = (x: Interval): Interval[] => [below(x.low, !x.lowClosed), above(x.high, !x.highClosed)];
  return removed.reduce((left, x) => merged(intersect(left, outside(x), budget), budget), kept);
}

/** The answer as a part of the real line: (1, 2) as an open interval, {1, 2} as two points. */
export function asRegion(answer: Answer, budget: Budget): Region | null {
  if (answer.type === "region") return answer;
  if (answer.type === "named" && answer.value.type === "scalar") {
    return region([interval(answer.value.value, answer.value.value, true, true)], answer.name);
  }
  if (answer.type !== "tuple" && (answer.type !== "collection" || answer.joiner !== "set")) return null;
  const values = answer.items.flatMap((item) => (item.type === "scalar" ? [item.value] : []));
  if (values.length < answer.items.length || values.length > MAX_INTERVALS) return null;
  if (answer.type === "collection")
    return region(
      merged(
        values.map((value) => interval(value, value, true, true)),
        budget
      )
    );
  if (values.length !== 2 || attempt(() => ordering(budget)(values[0], values[1]) >= 0)) return null;
  return region([interval(values[0], values[1], false, false)]);
}

/** Joins conditions on one variable, such as `x < 1 or x > 3`. Null if they are anything else. */
export function joinConditions(items: Answer[], joiner: string, budget: Budget): Region | null {
  if (!items.some((item) => item.type === "region")) return null;
  const regions = items.map((item) => asRegion(item, budget));
  const names = new Set(regions.map((part) => part?.variable ?? null));
  const [variable] = names;
  if (names.size > 1 || regions.includes(null) || (variable === null && joiner !== "or")) return null;
  const sets = regions.map((part) => part!.intervals);
  // `x > 1, x < 3` means both, and `x < 1, x > 3` can only mean either.
  const common = joiner === "or" ? [] : sets.reduce((a, b) => merged(intersect(a, b, budget), budget));
  if (joiner === "and" && common.length === 0) return null;
  return region(common.length ? common : merged(sets.flat(), budget), variable);
}
