// What becomes of each problem along a training. A path is each checkpoint's counts in order, the start's first.
import {smallestN, sum, type Count} from "./count.js";
import {passAtK, passOf} from "./pass.js";

export const FATES = ["lost", "learnt", "passing", "kept", "never"] as const;
/** By whether the start and the last checkpoint solve it. Only checkpoints between them solve a `passing` one. */
export type Fate = (typeof FATES)[number];

export interface Story {
  fate: Fate;
  /** The checkpoint that first solves a learnt problem, or from which on one is never solved again. Otherwise null. */
  turn: number | null;
}

/** @param counts One problem's, at each checkpoint. */
export function storyOf(counts: readonly Count[]): Story {
  const solved = counts.map(({c}) => c > 0);
  const [first, last] = [solved.indexOf(true), solved.lastIndexOf(true)];
  if (first < 0) return {fate: "never", turn: null};
  if (last < counts.length - 1) return {fate: first === 0 ? "lost" : "passing", turn: last + 1};
  return first === 0 ? {fate: "kept", turn: null} : {fate: "learnt", turn: first};
}

/** Numbers of problems to expect at one checkpoint, if every model had k samples of each. */
export interface Losses {
  /** Solved by the start and not here, and the other way round. */
  lost: number;
  gained: number;
  /** What either would be by chance: the same between two sets of k of the start's own samples. */
  byChance: number;
  /** Solved by the start or by any earlier checkpoint, and not here. */
  forgotten: number;
  /**
   * The same if their samples had all come from one model, and were dealt out afresh. It grows with the number of
   * checkpoints, each being one more try at a lucky success. Null if some sampling stopped early.
   */
  forgottenByChance: number | null;
}

/** The largest k that every checkpoint has, and the start twice over. 0 if the start has single samples. */
export function lossesK([start, ...rest]: readonly (readonly Count[])[]): number {
  return Math.min(smallestN(start) >> 1, ...rest.map(smallestN));
}

/** For each checkpoint after the start. */
export function lossesAlong([start, ...rest]: readonly (readonly Count[])[], k: number): Losses[] {
  const first = start.map((count) => passOf(count, k));
  const byChance = sum(start.map((count, i) => passOf(count, 2 * k) - first[i]));
  const canPool = [start, ...rest].every((counts) => counts.every(({maxK}) => maxK === undefined));
  let unsolved = first.map((pass) => 1 - pass);
  let pooled = start;
  return rest.map((counts, earlier) => {
    const here = counts.map((count) => passOf(count, k));
    const forgotten = sum(here.map((pass, i) => (1 - unsolved[i]) * (1 - pass)));
    unsolved = unsolved.map((miss, i) => miss * (1 - here[i]));
    pooled = pooled.map(({n, c}, i) => ({n: n + counts[i].n, c: c + counts[i].c}));
    const anyButLast = ({n, c}: Count): number => passAtK(n, c, (earlier + 2) * k) - passAtK(n, c, k);
    return {
      lost: sum(here.map((pass, i) => first[i] * (1 - pass))),
      gained: sum(here.map((pass, i) => (1 - first[i]) * pass)),
      byChance,
      forgotten,
      forgottenByChance: canPool ? sum(pooled.map(anyButLast)) : null
    };
  });
}
