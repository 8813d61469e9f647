/** One problem under one run: n samples, c of them correct. */
export interface Count {
  n: number;
  c: number;
  /** The largest k that it can be asked for, where that is not n: a problem that was settled early answers for more. */
  maxK?: number;
}

/** One problem's value at each of the ascending `ks`. */
export type ProblemCurve = (n: number, c: number, ks: readonly number[], maxK?: number) => number[];

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function largestK({n, maxK = n}: Count): number {
  return maxK;
}

/** The largest k that every problem can be asked for; 0 with no problems. */
export function smallestN(counts: readonly Count[]): number {
  return counts.length > 0 ? counts.reduce((least, count) => Math.min(least, largestK(count)), Infinity) : 0;
}

/** Each problem's curve. Problems with the same n and c share one array. */
export function eachCurve(curve: ProblemCurve, counts: readonly Count[], ks: readonly number[]): number[][] {
  const known = new Map<string, number[]>();
  return counts.map(({n, c, maxK}) => {
    const key = `${n} ${c} ${maxK}`;
    if (!known.has(key)) known.set(key, curve(n, c, ks, maxK));
    return known.get(key)!;
  });
}

/** A benchmark's figure is the plain mean over its problems. */
export function meanCurve(curves: readonly ArrayLike<number>[]): number[] {
  const total = new Float64Array(curves[0]?.length ?? 0);
  for (const curve of curves) for (let i = 0; i < total.length; i++) total[i] += curve[i];
  return Array.from(total, (value) => value / curves.length);
}

/** No estimate exists for more draws than there are samples. */
export function checkDraw(n: number, c: number, k: number, maxK: number = n): void {
  if (!(c >= 0 && c <= n && k >= 0 && k <= maxK))
    throw new RangeError(`Cannot draw ${k} of ${n} samples, ${c} correct.`);
}

/** Adds `n` samples, `c` of them correct, to a problem's count. */
export function addCount(counts: Map<string, Count>, problem: string, n: number, c: number): void {
  const count = counts.get(problem);
  if (!count) counts.set(problem, {n, c});
  else {
    count.n += n;
    count.c += c;
  }
}
