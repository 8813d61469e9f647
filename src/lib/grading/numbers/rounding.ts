import {abs, add, isReal, multiply, negate, order, roundDown, sign, type Value} from "./arithmetic.js";
import {attempt, type Budget} from "./budget.js";
import type {Expression} from "./expression.js";
import {valueOf} from "./identity.js";
import {fromDigits, integer, type Rational} from "./rational.js";

const tenTo = (places: number): Rational =>
  places < 0 ? {n: 1n, d: 10n ** BigInt(-places)} : integer(10n ** BigInt(places));

/** x · 10^places to the nearest integer, halves away from zero. */
export function rounded(x: Value, places: number, budget: Budget): bigint {
  const size = roundDown(add(multiply(abs(x), tenTo(places), budget), {n: 1n, d: 2n}, budget)).n;
  return sign(x) < 0 ? -size : size;
}

/** Whether |x − target| ≤ tolerance · |target|. */
export function within(x: Value, target: Value, tolerance: number, budget: Budget): boolean {
  const [digits, exponent] = tolerance.toExponential().split("e");
  const allowed = multiply(abs(target), multiply(fromDigits(digits), tenTo(Number(exponent)), budget), budget);
  return order(abs(add(x, negate(target), budget)), allowed, budget) <= 0;
}

/**
 * Whether `shown` is x rounded or cut short. `digits` is how it was written. Without a decimal point that needs
 * `roughly`, as the sign ≈ gives.
 */
export function roundsTo(x: Expression, digits: string, shown: Expression, roughly: boolean, budget: Budget): boolean {
  const [value, target] = [valueOf(x, budget), valueOf(shown, budget)];
  if (!value || !target || !isReal(value) || !isReal(target)) return false;
  const places = /\.(\d+)/.exec(digits)?.[1].length ?? 0;
  const close = (): boolean =>
    (roughly && within(target, value, 0.05, budget)) ||
    ((roughly || places > 0) && order(abs(add(value, negate(target), budget)), tenTo(-places), budget) < 0);
  return attempt(close) ?? false;
}
