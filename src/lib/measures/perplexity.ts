import {sum} from "../stats/count.js";
import {append} from "../store/groups.js";
import type {Score} from "./schema.js";

/** exp of the mean negative log-probability. Null stands for a token of probability 0, which has no finite answer. */
export function perplexity(logprobs: (number | null)[]): number | null {
  if (!logprobs.length || logprobs.includes(null)) return null;
  const value = Math.exp(-sum(logprobs as number[]) / logprobs.length);
  return Number.isFinite(value) ? value : null;
}

/** One model's scores of one run's responses. */
export interface Series {
  scoredBy: string;
  run: string;
  scores: Score[];
}

/**
 * Where one series' responses fall among another's: the chance that one of `other` has a lower perplexity than one of
 * `own` to the same problem, with ties as a half, averaged over the problems that both have. Problems differ far more
 * than models do, so responses to different problems are never compared. Null if they share no problem.
 */
export function chanceLower(other: Score[], own: Score[]): {chance: number; problems: number} | null {
  const [others, owns] = [byProblem(other), byProblem(own)];
  const chances = [...others].flatMap(([problem, values]) => {
    const against = owns.get(problem);
    if (!against) return [];
    let lower = 0;
    for (const a of values) for (const b of against) lower += a < b ? 1 : a === b ? 0.5 : 0;
    return lower / (values.length * against.length);
  });
  return chances.length ? {chance: sum(chances) / chances.length, problems: chances.length} : null;
}

/** The problems that every series has, in the order of the first. */
export function sharedProblems(series: Series[]): string[] {
  const sets = series.map(({scores}) => new Set(scores.map(({problem}) => problem)));
  return [...(sets[0] ?? [])].filter((problem) => sets.every((set) => set.has(problem)));
}

function byProblem(scores: Score[]): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const {problem, perplexity} of scores) if (perplexity !== null) append(groups, problem, perplexity);
  return groups;
}
