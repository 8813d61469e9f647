import * as approximate from "./approximate.js";
import type {Approximate} from "./approximate.js";
import {type Budget, Undecidable, Undefined} from "./budget.js";
import {bits, exactRoot, floor, integer, magnitude, MAX_BITS, ratio, type Rational} from "./rational.js";

/** Exact for as long as it can be. */
export type Value = Rational | Approximate;

export const isExact = (x: Value): x is Rational => "n" in x;
export const inexact = (x: Value): Approximate => (isExact(x) ? approximate.fromRational(x) : x);
export const exact = (x: Value): Rational | null => (isExact(x) ? x : approximate.recognise(x));
export const isReal = (x: Value): boolean => isExact(x) || x.im.isZero();
/** Whether agreement with another value would prove nothing. */
export const isBlurred = (x: Value): boolean => !isExact(x) && x.detail > approximate.MAX_DETAIL;

export function add(a: Value, b: Value, budget: Budget): Value {
  if (isExact(a) && isExact(b)) return ratio(a.n * b.d + b.n * a.d, a.d * b.d, budget);
  budget.spend(10);
  return approximate.add(inexact(a), inexact(b));
}

export function multiply(a: Value, b: Value, budget: Budget): Value {
  if (isExact(a) && isExact(b)) return ratio(a.n * b.n, a.d * b.d, budget);
  budget.spend(10);
  return approximate.multiply(inexact(a), inexact(b));
}

export const negate = (x: Value): Value => (isExact(x) ? {n: -x.n, d: x.d} : approximate.negate(x));
export const abs = (x: Value): Value => (isExact(x) ? {n: magnitude(x.n), d: x.d} : approximate.abs(x));

export function invert(x: Value): Value {
  if (!isExact(x)) return approximate.invert(x);
  if (x.n === 0n) throw new Undefined("division by zero");
  return {n: x.n < 0n ? -x.d : x.d, d: magnitude(x.n)};
}

export function sign(x: Value): number {
  if (isExact(x)) return x.n > 0n ? 1 : x.n < 0n ? -1 : 0;
  if (!isReal(x)) throw new Undefined("not a real number");
  if (x.re.isZero() && isBlurred(x)) throw new Undecidable("too fine");
  return x.re.isZero() ? 0 : x.re.s;
}

/** The sign of a − b. */
export const order = (a: Value, b: Value, budget: Budget): number => sign(add(a, negate(b), budget));

function integerPower(base: Value, exponent: bigint, budget: Budget): Value {
  if (exponent === 0n && isExact(base) && base.n === 0n) throw new Undefined("0^0");
  const times = magnitude(exponent);
  if (isExact(base)) {
    const {n, d} = exponent < 0n ? (invert(base) as Rational) : base;
    if (d === 1n && magnitude(n) <= 1n) return integer(times % 2n ? n : n * n);
    const size = (magnitude(n) > d ? magnitude(n) : d).toString(2).length * Number(times);
    if (size <= MAX_BITS) {
      budget.spend(size / 64);
      return {n: n ** times, d: d ** times};
    }
  }
  const z = inexact(base);
  // The powers of i repeat, so i^(10^100) is within reach.
  if (z.re.isZero() && z.im.abs().eq(1)) return approximate.integerPower(z, exponent % 4n, budget);
  if (bits(times) > 52) throw new Undecidable("too large");
  return approximate.integerPower(z, exponent, budget);
}

/** The principal value, except that an odd root of a negative number is real. */
export function power(base: Value, exponent: Value, budget: Budget): Value {
  const p = exact(exponent);
  if (p?.d === 1n) return integerPower(base, p.n, budget);
  if (isReal(base) && sign(base) === 0) return sign(exponent) > 0 ? base : invert(base);
  if (p && p.d < 1000n && isReal(base)) {
    if (sign(base) < 0 && p.d % 2n) {
      const size = power(negate(base), p, budget);
      return p.n % 2n ? negate(size) : size;
    }
    if (isExact(base) && base.n > 0n) {
      const n = exactRoot(base.n, p.d, budget);
      const d = n && exactRoot(base.d, p.d, budget);
      if (n && d) return integerPower({n, d}, p.n, budget);
    }
    if (p.d === 2n) return integerPower(approximate.squareRoot(inexact(base), budget), p.n, budget);
  }
  const logarithm = base === approximate.E ? integer(1) : approximate.ln(inexact(base), budget);
  return approximate.exp(inexact(multiply(logarithm, exponent, budget)), budget);
}

export function roundDown(x: Value): Rational {
  const known = exact(x);
  if (known) return integer(floor(known));
  const z = inexact(x);
  if (!isReal(z)) throw new Undefined("not a real number");
  if (isBlurred(z) || z.re.e > approximate.MAX_DETAIL) throw new Undecidable("too large");
  return integer(BigInt(z.re.floor().toFixed()));
}

export function wholeNumber(x: Value): bigint {
  const known = exact(x);
  if (!known && (isBlurred(x) || approximate.orderOf(inexact(x)) > 20)) throw new Undecidable("too large");
  if (known?.d !== 1n || known.n < 0n) throw new Undefined("not a whole number");
  return known.n;
}

/** n (n − step) (n − 2 step) …, down to 1. */
export function factorial(n: bigint, step: bigint, budget: Budget): Rational {
  if (n > 3500n) throw new Undecidable("too large");
  budget.spend(Number(n));
  let product = 1n;
  for (let factor = n; factor > 1n; factor -= step) product *= factor;
  return integer(product);
}

export function binomial(top: Value, bottom: Value, budget: Budget): Value {
  let k = wholeNumber(bottom);
  if (isExact(top) && top.d === 1n && top.n >= k && top.n - k < k) k = top.n - k;
  if (k > 3500n) throw new Undecidable("too large");
  let product: Value = integer(1);
  for (let j = 0n; j < k; j++) {
    product = multiply(multiply(product, add(top, integer(-j), budget), budget), {n: 1n, d: j + 1n}, budget);
  }
  return product;
}
