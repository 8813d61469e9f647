// The values in a stretch of written arithmetic.
import {memoised} from "../memoised.js";
import {inexact, isExact, isReal} from "../numbers/arithmetic.js";
import {attempt, Budget} from "../numbers/budget.js";
import type {Expression} from "../numbers/expression.js";
import {valueOf} from "../numbers/identity.js";
import {parseExpression} from "../reading/parse.js";
import {tokenise} from "../reading/tokens.js";

const WORK = 3000;
const REMEMBERED = 50_000;

/** One number for the ways of writing a value: no sign, and so few digits that 30.67 is 92/3. */
export function rounded(value: number): number {
  const size = Math.abs(value);
  return Number.isInteger(size) ? size : size < 100 ? +size.toPrecision(3) : +size.toFixed(1);
}

/** The samples of a problem repeat their calculations. */
export function remembering<T>(read: (text: string) => T): (text: string) => T {
  return memoised(read, REMEMBERED);
}

/**
 * What is reached in working a stretch out from left to right, ending with its value: 96 − 5 × 8 gives 40 and 56, just
 * as its two steps would. Null if the grader's parser cannot read it.
 */
export const valuesReached = remembering((text): number[] | null =>
  attempt(() => {
    const reached: number[] = [];
    const value = walk(parseExpression(tokenise(text)), reached, new Budget(WORK));
    return Number.isFinite(value) ? [...reached, value].filter(Number.isFinite).map(rounded) : null;
  })
);

/** Gives the value of `x`, and adds those of its parts to `reached`. */
function walk(x: Expression, reached: number[], budget: Budget): number {
  if (x.type !== "operation") return approximately(x, budget);
  const part = (arg: Expression): number => {
    const value = walk(arg, reached, budget);
    if (arg.type === "operation" && arg.op !== "/") reached.push(value);
    return value;
  };
  if (x.op === "/") return 1 / part(x.args[0]);
  if (x.op === "^") return part(x.args[0]) ** walk(x.args[1], [], budget);
  if (x.op !== "+" && x.op !== "*") return (x.args.forEach(part), approximately(x, budget));
  return x.args.slice(1).reduce((sofar, arg, i) => {
    if (i > 0) reached.push(sofar);
    return x.op === "+" ? sofar + part(arg) : sofar * part(arg);
  }, part(x.args[0]));
}

/** NaN if it is no real number. */
export function approximately(x: Expression, budget = new Budget(WORK)): number {
  const value = valueOf(x, budget);
  if (!value || !isReal(value)) return NaN;
  return isExact(value) ? Number(value.n) / Number(value.d) : inexact(value).re.toNumber();
}
