import {type Budget, Undecidable, Undefined} from "./budget.js";
import {magnitude, ratio, type Rational} from "./rational.js";
import * as elementary from "./series.js";
import {Real} from "./series.js";

/** A complex number to 64 digits. */
export interface Approximate {
  re: Real;
  im: Real;
  /**
   * How many digits down its smallest ingredient lies: 50 for √2 + 10^-50. Two values that agree prove nothing if an
   * ingredient lies near or beyond the digits that were compared.
   */
  detail: number;
}

/** Values are equal if they agree to this many digits, and neither has more than `MAX_DETAIL`. */
export const DIGITS = 40;
export const MAX_DETAIL = 26;
/** What is left after this many digits have cancelled is rounding error. */
const NOISE = 52;
const SERIES_COST = 100;

const ZERO = new Real(0);
export const real = (re: Real | number | string, detail = 0): Approximate => complex(new Real(re), ZERO, detail);
export const I = complex(ZERO, new Real(1), 0);
export const PI = real(Real.acos(-1));
export const E = real("2.718281828459045235360287471352662497757247093699959574966967628");

function complex(re: Real, im: Real, detail: number): Approximate {
  if (!re.isFinite() || !im.isFinite() || Math.max(Math.abs(re.e), Math.abs(im.e)) > 1e15) {
    throw new Undecidable("too large");
  }
  return {re, im, detail};
}

const order = (x: Real): number => (x.isZero() ? -Infinity : x.e);
export const orderOf = (z: Approximate): number => Math.max(order(z.re), order(z.im));
export const isZero = (z: Approximate): boolean => z.re.isZero() && z.im.isZero();
const denoised = (x: Real, scale: number): Real => (order(x) < scale - NOISE ? ZERO : x);
const sum = (x: Real, y: Real): Real => denoised(x.plus(y), Math.max(order(x), order(y)));

export function fromRational({n, d}: Rational): Approximate {
  const top = new Real(magnitude(n) < 10_000_000n ? Number(n) : `${n}`);
  if (d === 1n && top.e < 64) return complex(top, ZERO, top.sd() - 1);
  const bottom = new Real(`${d}`);
  return real(top.toSD(70).div(bottom.toSD(70)), Math.max(top.sd(), bottom.sd()) - 1);
}

export function add(a: Approximate, b: Approximate): Approximate {
  if (isZero(a) || isZero(b)) return {...(isZero(a) ? b : a), detail: Math.max(a.detail, b.detail)};
  const top = Math.max(orderOf(a), orderOf(b));
  const detail = Math.max(a.detail + top - orderOf(a), b.detail + top - orderOf(b));
  return complex(sum(a.re, b.re), sum(a.im, b.im), detail);
}

export function multiply(a: Approximate, b: Approximate): Approximate {
  const detail = Math.max(a.detail, b.detail);
  if (a.im.isZero() && b.im.isZero()) return complex(a.re.times(b.re), ZERO, detail);
  return complex(sum(a.re.times(b.re), a.im.times(b.im).neg()), sum(a.re.times(b.im), a.im.times(b.re)), detail);
}

export const negate = (z: Approximate): Approximate => ({re: z.re.neg(), im: z.im.neg(), detail: z.detail});
const norm = (z: Approximate): Real => z.re.times(z.re).plus(z.im.times(z.im));

export function invert(z: Approximate): Approximate {
  if (isZero(z)) throw z.detail > MAX_DETAIL ? new Undecidable("too fine") : new Undefined("division by zero");
  if (z.im.isZero()) return real(new Real(1).div(z.re), z.detail);
  const size = norm(z);
  return complex(z.re.div(size), z.im.neg().div(size), z.detail);
}

export function abs(z: Approximate): Approximate {
  return real(z.im.isZero() ? z.re.abs() : norm(z).sqrt(), z.detail);
}

export function integerPower(z: Approximate, exponent: bigint, budget: Budget): Approximate {
  if (exponent === 1n) return z;
  let result = real(1, z.detail);
  for (let [base, left] = [z, magnitude(exponent)]; left; left >>= 1n) {
    budget.spend(20);
    if (left & 1n) result = multiply(result, base);
    if (left > 1n) base = multiply(base, base);
  }
  return exponent < 0n ? invert(result) : result;
}

const SMALL_ROOTS: Real[] = [];

export function squareRoot(x: Approximate, budget: Budget): Approximate {
  budget.spend(100);
  const size = x.re.abs();
  const small = size.e < 3 && size.isInt() ? size.toNumber() : 0;
  const root = small ? (SMALL_ROOTS[small] ??= size.sqrt()) : size.sqrt();
  return x.re.isNeg() ? complex(ZERO, root, x.detail) : real(root, x.detail);
}

/** Charges for a series, and gives its result's detail: cos x hides a small x at twice its depth. */
function series(z: Approximate, budget: Budget): number {
  budget.spend(SERIES_COST);
  if (isZero(z)) return z.detail;
  if (Math.abs(orderOf(z)) > 6) budget.spend(20 * SERIES_COST);
  if ([z.re, z.im].some((x) => x.e > 12 || x.e < -200)) throw new Undecidable("too large");
  return z.detail + (orderOf(z) < 0 ? -2 * (orderOf(z) + 1) : orderOf(z));
}

export function exp(z: Approximate, budget: Budget): Approximate {
  const detail = series(z, budget);
  const size = elementary.exp(z.re);
  if (z.im.isZero()) return real(size, detail);
  budget.spend(2 * SERIES_COST);
  return complex(size.times(denoised(elementary.cos(z.im), 0)), size.times(denoised(elementary.sin(z.im), 0)), detail);
}

export function ln(z: Approximate, budget: Budget): Approximate {
  if (isZero(z)) throw new Undefined("logarithm of zero");
  budget.spend(SERIES_COST);
  const size = denoised(elementary.ln(abs(z).re), 0);
  if (z.im.isZero()) return complex(size, z.re.isNeg() ? PI.re : ZERO, z.detail);
  if (z.re.isZero()) return complex(size, PI.re.div(2 * z.im.s), z.detail);
  const slope = arctan(real(z.im.div(z.re), z.detail), budget);
  return complex(size, z.re.isNeg() ? slope.re.plus(PI.re.times(z.im.s)) : slope.re, slope.detail);
}

export function circular(name: "sin" | "cos", z: Approximate, budget: Budget): Approximate {
  if (z.im.isZero()) {
    const detail = series(z, budget);
    return real(denoised(elementary[name](z.re), Math.min(0, order(z.re))), detail);
  }
  const turn = exp(multiply(I, z), budget);
  if (name === "cos") return multiply(add(turn, invert(turn)), real(0.5));
  return multiply(add(turn, negate(invert(turn))), multiply(I, real(-0.5)));
}

export function arctan(z: Approximate, budget: Budget): Approximate {
  if (!z.im.isZero()) throw new Undefined("outside the domain");

  const detail = series(z, budget);
  return real(elementary.arctan(z.re), detail);
}

export function arcsin(z: Approximate, budget: Budget): Approximate {
  const cosineSquared = add(real(1), negate(multiply(z, z)));
  if (!z.im.isZero() || cosineSquared.re.lt(0)) throw new Undefined("outside the domain");
  if (isZero(cosineSquared)) return real(PI.re.div(2 * z.re.s), cosineSquared.detail);
  return arctan(multiply(z, invert(squareRoot(cosineSquared, budget))), budget);
}

/** Whether two values agree to `digits` digits. */
export function agree(a: Approximate, b: Approximate, digits: number): boolean {
  const gap = Math.max(order(a.re.minus(b.re)), order(a.im.minus(b.im)));
  return gap <= Math.max(orderOf(a), orderOf(b)) - digits;
}

const [UNIT, SHORT] = [NOISE - 1, NOISE - MAX_DETAIL].map((zeros) => 10n ** BigInt(zeros));
const MAX_DENOMINATOR = 1e12;
/** p/q is within 1/(term · q²), so a term this large leaves nothing but rounding error. */
const HUGE_TERM = 10n ** 26n;

/** The short fraction that z is but for rounding error, as √2·√8 is 4, found by continued fractions. */
export function recognise(z: Approximate): Rational | null {
  if (!z.im.isZero() || z.detail > MAX_DETAIL || Math.abs(z.re.e) > 5000) return null;
  const [mantissa, exponent] = z.re.toExponential(NOISE - 1).split("e");
  const digits = BigInt(mantissa.replace(".", ""));
  const shift = Number(exponent) - (NOISE - 1);
  const rescaled = (n: bigint, d: bigint, by: number): Rational =>
    by < 0 ? ratio(n, d * 10n ** BigInt(-by)) : ratio(n * 10n ** BigInt(by), d);
  let [top, bottom] = [magnitude(digits), UNIT];
  if (top % SHORT === 0n) return rescaled(digits, 1n, shift);
  for (let q = 0, lastQ = 1; q < MAX_DENOMINATOR;) {
    const term = bottom ? top / bottom : HUGE_TERM;
    // The numerator is the whole number nearest to q times the value.
    if (term >= HUGE_TERM) {
      const p = (2n * magnitude(digits) * BigInt(q) + UNIT) / (2n * UNIT);
      return rescaled(digits < 0n ? -p : p, BigInt(q), Number(exponent));
    }
    const rest = top - term * bottom;
    const nextQ = Number(term) * q + lastQ;
    top = bottom;
    bottom = rest;
    lastQ = q;
    q = nextQ;
  }
  return null;
}
