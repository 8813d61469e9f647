import type {Tally} from "../model/study.js";
import {gaussNodes} from "./quadrature.js";

const pascal: Float64Array[] = [Float64Array.of(1)];

/**
 * maj@k for k = 0…n, by counting subsets. It takes about n² steps, and C(n, k) must fit in a double.
 *
 * Let x mark a drawn sample, and t a group that ties with the correct one. As 1 / (ties + 1) = ∫₀¹ t^ties dt, the
 * subsets in which j correct samples win are counted by
 *
 *     C(c, j) xʲ (1 + x)^free ∫₀¹ Π ( Σ_{i<j} C(w, i) xⁱ + t C(w, j) xʲ ) dt,
 *
 * with the product over the wrong groups of size w ≥ j. The `free` other samples cannot reach j votes.
 *
 * @param tally With `wrong` in descending order.
 */
export function exactVotes({n, c, wrong}: Tally): Float64Array {
  const wins = new Float64Array(n + 1);
  // Horner's rule in (1 + x): as j falls, groups stop being free, and what is summed so far owes their factor.
  let [rivals, bound] = [0, 0];
  for (let j = c; j >= 1; j--) {
    for (; wrong[rivals] >= j; bound += wrong[rivals++]) addFree(wins, c + bound, wrong[rivals]);
    addWins(wins, j, choose(c)[j], wrong.slice(0, rivals));
  }
  addFree(wins, c + bound, n - c - bound);
  const subsets = choose(n);
  return wins.map((count, k) => count / subsets[k]);
}

function addWins(wins: Float64Array, j: number, ways: number, rivals: number[]): void {
  const product = new Float64Array(j * rivals.length + 1);
  // Half as many nodes as the degree in t are exact. For many rivals, 3√degree already leave only rounding error.
  const nodes = Math.min((rivals.length >> 1) + 1, Math.ceil(3 * Math.sqrt(rivals.length)) + 4);
  for (const {t, weight} of gaussNodes(nodes)) {
    product.fill(0);
    product[0] = ways * weight;
    for (let g = 0; g < rivals.length; g++) {
      const row = choose(rivals[g]);
      for (let d = g * j; d >= 0; d--) {
        const term = product[d];
        for (let i = 1; i < j; i++) product[d + i] += term * row[i];
        product[d + j] += term * row[j] * t;
      }
    }
    for (let d = 0; d < product.length; d++) wins[j + d] += product[d];
  }
}

/** Multiplies a polynomial of the given degree by (1 + x)^count, in place. */
function addFree(polynomial: Float64Array, degree: number, count: number): void {
  for (let top = degree + 1; top <= degree + count; top++) {
    for (let d = top; d > 0; d--) polynomial[d] += polynomial[d - 1];
  }
}

/** C(n, 0…n). */
function choose(n: number): Float64Array {
  while (pascal.length <= n) {
    const row = new Float64Array(pascal.length + 1);
    row.set(pascal.at(-1)!);
    addFree(row, pascal.length - 1, 1);
    pascal.push(row);
  }
  return pascal[n];
}
