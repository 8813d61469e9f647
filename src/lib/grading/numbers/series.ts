// Elementary functions in fixed point, which is far faster than decimal.js at this precision. Very small
// and very large arguments, for which fixed point does not do, go to decimal.js.

import DecimalJs from "decimal.js";

export type Real = DecimalJs;
export const Real = DecimalJs.clone({precision: 64});

const PLACES = 84;
const SCALE = 10n ** BigInt(PLACES);
const BITS = 300n;
const ONE = 1n << BITS;
const HALVINGS = 12n;

const fixed = (x: Real): bigint => (BigInt(x.toFixed(PLACES).replace(".", "")) << BITS) / SCALE;
const decimal = (x: bigint, shift = 0n): Real => new Real(`${(x * SCALE) >> BITS}e${shift - BigInt(PLACES)}`).toSD();
const times = (a: bigint, b: bigint): bigint => (a * b) >> BITS;
const over = (a: bigint, b: bigint): bigint => (a << BITS) / b;
const fits = (x: Real): boolean => !x.isZero() && Math.abs(x.e) < 7;

/** u + sign · u³/3 + u⁵/5 + …: artanh u, or arctan u if the sign is negative. */
function oddSeries(u: bigint, sign: bigint): bigint {
  const step = sign * times(u, u);
  let sum = 0n;
  for (let [power, k] = [u, 1n]; power > 1n || power < -1n; power = times(power, step), k += 2n) sum += power / k;
  return sum;
}

/** Machin's formula. */
const TURN = 32n * oddSeries(ONE / 5n, -1n) - 8n * oddSeries(ONE / 239n, -1n);
/** 3 ln 2 + ln(5/4). */
const LN_10 = 6n * oddSeries(ONE / 3n, 1n) + 2n * oddSeries(ONE / 9n, 1n);

/** The terms xᵏ/k! of a much reduced x, summed by k mod 4. */
function taylor(x: bigint): bigint[] {
  const sums = [0n, 0n, 0n, 0n];
  const small = x >> HALVINGS;
  for (let [term, k] = [ONE, 0]; term; term = times(term, small) / BigInt(++k)) sums[k % 4] += term;
  return sums;
}

function exponential(x: bigint): bigint {
  let result = taylor(x).reduce((a, b) => a + b);
  for (let i = 0; i < HALVINGS; i++) result = times(result, result);
  return result;
}

function cosineAndSine(x: bigint): [bigint, bigint] {
  const [a, b, c, d] = taylor(x % TURN);
  let [cosine, sine] = [a - c, b - d];
  for (let i = 0; i < HALVINGS; i++) [cosine, sine] = [times(cosine + sine, cosine - sine), 2n * times(cosine, sine)];
  return [cosine, sine];
}

export function exp(x: Real): Real {
  if (!fits(x)) return x.exp();
  const value = fixed(x);
  return decimal(exponential(value % LN_10), value / LN_10);
}

export const cos = (x: Real): Real => (fits(x) ? decimal(cosineAndSine(fixed(x))[0]) : x.cos());
export const sin = (x: Real): Real => (fits(x) ? decimal(cosineAndSine(fixed(x))[1]) : x.sin());

// The inverses start from a double's first digits, and a series gives the rest.
const guess = (x: number): bigint => (BigInt(Math.round(x * 2 ** 20)) << BITS) >> 20n;

export function ln(x: Real): Real {
  const mantissa = x.times(`1e${-x.e}`);
  const [value, start] = [fixed(mantissa), guess(Math.log(mantissa.toNumber()))];
  const near = exponential(start);
  return decimal(BigInt(x.e) * LN_10 + start + 2n * oddSeries(over(value - near, value + near), 1n));
}

export function arctan(x: Real): Real {
  if (!fits(x)) return x.atan();
  const [value, start] = [fixed(x), guess(Math.atan(x.toNumber()))];
  const [cosine, sine] = cosineAndSine(start);
  return decimal(start + oddSeries(over(times(value, cosine) - sine, cosine + times(value, sine)), -1n));
}
