import {smallestN, type Count} from "./count.js";
import {passOf} from "./pass.js";

export const SOLVED_SETS = ["both", "parentOnly", "runOnly", "neither"] as const;
export type SolvedSet = (typeof SOLVED_SETS)[number];
export type Solved = Record<SolvedSet, number>;

export function solvedSet(parent: Count, run: Count): SolvedSet {
  return parent.c > 0 ? (run.c > 0 ? "both" : "parentOnly") : run.c > 0 ? "runOnly" : "neither";
}

/** How many problems each model solved at least once, with all its samples. */
export function solvedSets(parent: readonly Count[], run: readonly Count[]): Solved {
  const solved = {both: 0, parentOnly: 0, runOnly: 0, neither: 0};
  parent.forEach((count, i) => solved[solvedSet(count, run[i])]++);
  return solved;
}

/** The table to expect if each model had only k samples of each problem. */
export function expectedSolved(parent: readonly Count[], run: readonly Count[], k: number): Solved {
  return tabulate(
    parent.map((count, i) => {
      const [a, b] = [passOf(count, k), passOf(run[i], k)];
      return [a, b, a + b - a * b];
    })
  );
}

/**
 * The table for two halves of one model's own samples, k in each, averaged over every way to split them. Whatever one
 * half alone solves is noise. Null if a problem has a single sample.
 */
export function halvesSolved(counts: readonly Count[]): (Solved & {k: number}) | null {
  const k = smallestN(counts) >> 1;
  if (k === 0) return null;
  return {k, ...tabulate(counts.map((count) => [passOf(count, k), passOf(count, k), passOf(count, 2 * k)]))};
}

/** The rate that no success in n samples rules out with 95% confidence: about 3/n. */
export function unseenRateBound(n: number): number {
  return 1 - 0.05 ** (1 / n);
}

function tabulate(chances: [parent: number, run: number, either: number][]): Solved {
  const solved = {both: 0, parentOnly: 0, runOnly: 0, neither: 0};
  for (const [parent, run, either] of chances) {
    solved.both += Math.max(0, parent + run - either);
    solved.parentOnly += Math.max(0, either - run);
    solved.runOnly += Math.max(0, either - parent);
    solved.neither += Math.max(0, 1 - either);
  }
  return solved;
}
