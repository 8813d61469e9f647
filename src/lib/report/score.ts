// A column of samples as a score, by which to keep the best of k.
import {rankByScore} from "../stats/best.js";
import type {Report} from "./report.js";
import type {BenchmarkSummary, Manifest, RunSummary, SiteSample} from "./schema.js";

export interface Score {
  /** The column's name. */
  score: string;
  /** Whether the lowest value is the best, as for a loss or a length. */
  lowest?: boolean;
}

/** The columns that can rank samples: the study's own, such as a reward model's score, and then the lengths. */
export function scoreColumns({sampleColumns = []}: Pick<Manifest, "sampleColumns">): string[] {
  return [...sampleColumns.filter(({type}) => type !== "VARCHAR").map(({name}) => name), "tokens", "characters"];
}

/** "highest rm_score". */
export function scoreWords({score, lowest}: Score): string {
  if (score === "tokens" || score === "characters") return `${lowest ? "fewest" : "most"} ${score}`;
  return `${lowest ? "lowest" : "highest"} ${score}`;
}

/**
 * For each run, each of these problems' samples in order of score, and how many are `lacking` one and so rank last.
 * Null if a run has no scores. Where sampling stopped early, only the samples that every problem got are ranked.
 */
export async function rankedSamples(
  report: Report,
  {name, problems}: BenchmarkSummary,
  runs: readonly RunSummary[],
  rows: readonly number[],
  {score, lowest}: Score
): Promise<{ranked: number[][]; lacking: number}[] | null> {
  if (runs.some(({holds}) => holds === "counts")) return null;
  const places = new Map(rows.map((row, place) => [problems[row], place]));
  const found = runs.map(() => ({ranked: [] as number[][], lacking: 0, scores: 0}));
  for await (const {problem, samples} of report.eachProblem(name, [...places.keys()])) {
    for (const [i, {run, stopAfter}] of runs.entries()) {
      const own = samples.filter(
        (each) => each.run === run && each.kept && each.sample < (stopAfter?.atLeast ?? Infinity)
      );
      const scored = own.map((sample) => {
        const value = valueOf(sample, score);
        found[i][Number.isNaN(value) ? "lacking" : "scores"]++;
        return {correct: sample.correct, score: Number.isNaN(value) ? -Infinity : lowest ? -value : value};
      });
      found[i].ranked[places.get(problem.id) ?? 0] = rankByScore(scored);
    }
  }
  return found.every(({scores}) => scores > 0) ? found.map(({ranked, lacking}) => ({ranked, lacking})) : null;
}

function valueOf({tokens, length, columns}: SiteSample, name: string): number {
  return Number((name === "tokens" ? tokens : name === "characters" ? length : columns[name]) ?? NaN);
}
