// One problem's routes under two runs. A list has the number of samples on each correct route.
import {sum} from "./count.js";
import {passAtK} from "./pass.js";

/** The chance that n − 1 of the parent's n samples hold none of a route that m of them take. */
function missChance(n: number, m: number): number {
  return m === 0 ? 1 : m === 1 ? 1 / n : 0;
}

/** The mean of that chance over the run's correct samples. The two lists line up. */
export function unseenShare(n: number, parent: readonly number[], run: readonly number[]): number {
  return sum(run.map((samples, route) => samples * missChance(n, parent[route]))) / sum(run);
}

/** The same for each of the parent's correct samples against its other n − 1: the share that are alone on their route. */
export function baselineShare(parent: readonly number[]): number {
  return parent.filter((samples) => samples === 1).length / sum(parent);
}

/** The expected number of these routes among k of the n samples. */
export function distinctAt(n: number, routes: readonly number[], k: number): number {
  return sum(routes.map((samples) => passAtK(n, samples, k)));
}
