import {binomial} from "./binomial.js";
import {sum} from "./count.js";

/** The two-sided p-value for `a` problems going one way and `b` the other, if each were a coin's toss. */
export function signTest(a: number, b: number): number {
  const {first, chances} = binomial(a + b, 0.5, 0);
  return Math.min(1, 2 * sum(chances.slice(0, Math.max(0, Math.min(a, b) - first + 1))));
}
