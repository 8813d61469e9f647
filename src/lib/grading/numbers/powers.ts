import {add, isExact, multiply, type Value} from "./arithmetic.js";
import type {Budget} from "./budget.js";
import type {Expression} from "./expression.js";
import {integer, rationalText, type Rational} from "./rational.js";

const LARGEST_DIVISOR = 200n;

/**
 * A product of powers of positive rationals as the exponent of each prime, or null if it is anything else. This shows
 * that 8^(3^99) is 2^(3^100), though neither can be written out.
 */
export function primePowers(x: Expression, valueOf: (x: Expression) => Value | null, budget: Budget): string | null {
  const exponents = new Map<bigint, Rational>();
  const raise = (base: bigint, by: Rational): void => {
    exponents.set(base, add(exponents.get(base) ?? integer(0), by, budget) as Rational);
  };
  const times = (a: Rational, b: Rational): Rational => multiply(a, b, budget) as Rational;

  function factorise(n: bigint, by: Rational): void {
    let left = n;
    for (let divisor = 2n; divisor <= LARGEST_DIVISOR && left > 1n; divisor++) {
      budget.spend(1);
      for (; left % divisor === 0n; left /= divisor) {
        budget.spend(10);
        raise(divisor, by);
      }
    }
    if (left > 1n) raise(left, by);
  }

  function collect(part: Expression, by: Rational): boolean {
    if (part.type === "operation") {
      if (part.op === "*") return part.args.every((factor) => collect(factor, by));
      if (part.op === "/") return collect(part.args[0], times(by, integer(-1)));
      const exponent = part.op === "^" && valueOf(part.args[1]);
      if (exponent && isExact(exponent)) return collect(part.args[0], times(by, exponent));
    }
    const value = valueOf(part);
    if (!value || !isExact(value) || value.n <= 0n) return false;
    factorise(value.n, by);
    factorise(value.d, times(by, integer(-1)));
    return true;
  }

  if (!collect(x, integer(1))) return null;
  const powers = [...exponents].filter(([, exponent]) => exponent.n !== 0n);
  return powers
    .map(([base, exponent]) => `${base}^${rationalText(exponent)}`)
    .sort()
    .join("·");
}
