import {type Budget, Undecidable, Undefined} from "./budget.js";

/** n/d in lowest terms, with d > 0. */
export interface Rational {
  n: bigint;
  d: bigint;
}

/** Enough for 3000! or 2024^2024. */
export const MAX_BITS = 40_000;
const SMALL = 1n << 64n;

export const integer = (n: bigint | number): Rational => ({n: BigInt(n), d: 1n});
export const magnitude = (n: bigint): bigint => (n < 0n ? -n : n);
export const bits = (n: bigint): number => magnitude(n).toString(16).length * 4;
const words = (n: bigint): number => (n < SMALL && n > -SMALL ? 1 : bits(n) / 64);

export function ratio(n: bigint, d: bigint, budget?: Budget): Rational {
  if (d === 0n) throw new Undefined("division by zero");
  const size = Math.max(words(n), words(d));
  if (size * 64 > 2 * MAX_BITS) throw new Undecidable("too large");
  budget?.spend(size);
  if (d === 1n) return {n, d};
  let [a, b] = [magnitude(n), magnitude(d)];
  while (b) {
    budget?.spend(size / 50);
    [a, b] = [b, a % b];
  }
  return d < 0n ? {n: -n / a, d: -d / a} : {n: n / a, d: d / a};
}

/** The value of digits with an optional point, such as `12.50`. */
export function fromDigits(text: string): Rational {
  const point = text.indexOf(".");
  if (point < 0) return integer(BigInt(text));
  return ratio(BigInt(text.replace(".", "")), 10n ** BigInt(text.length - point - 1));
}

export function floor({n, d}: Rational): bigint {
  return n / d - (n % d < 0n ? 1n : 0n);
}

/** The k-th root of n ≥ 0 if it is an integer, by Newton's method. */
export function exactRoot(n: bigint, k: bigint, budget: Budget): bigint | null {
  if (n < 2n) return n;
  const [length, size] = [BigInt(bits(n)), words(n)];
  if (k > length) return null;
  for (let x = 1n << (length / k + 1n); ;) {
    budget.spend(size);
    const next = ((k - 1n) * x + n / x ** (k - 1n)) / k;
    if (next >= x) return x ** k === n ? x : null;
    x = next;
  }
}

export function rationalText({n, d}: Rational): string {
  return d === 1n ? `${n}` : `${n}/${d}`;
}
