// Responses and their scores, whether a server gave those or a file.
import {SOLUTIONS} from "../../src/lib/measures/schema.js";
import type {Problem} from "../../src/lib/model/study.js";
import {responseKey} from "../../src/lib/store/pooling.js";
import {sha256} from "../sha256.js";
import type {Study} from "../study/study.js";
import type {Setup} from "./setup.js";

export interface Written {
  run: string;
  problem: string;
  sample: number;
  trace: string;
  /** Of the response, in UTF-16 units. */
  length: number;
}

export interface Scored {
  /** Null for a token that the model finds impossible. Empty if the response was not scored. */
  logprobs: (number | null)[];
  /** Each token's share of the text; null if unknown. Any text before the first token belongs to the prompt. */
  lengths: number[] | null;
  /** The context that the response was too long for. */
  exceeds?: number;
}

/** vLLM writes −∞ as −9999. Six decimals are more than a model's arithmetic holds. */
export function cleanLogprob(logprob: number): number | null {
  return logprob <= -9999 ? null : Number(Math.min(0, logprob).toFixed(6));
}

/** The responses to these problems that a run shows, or their reference solutions. An empty one has nothing to score. */
export async function writtenBy(study: Study, benchmark: string, run: string, problems: Problem[]): Promise<Written[]> {
  if (run === SOLUTIONS) {
    return problems.flatMap(({id, solution}) =>
      solution ? {run, problem: id, sample: 0, trace: traceHash(solution), length: solution.length} : []
    );
  }
  const ids = new Set(problems.map(({id}) => id));
  return (await study.samples(benchmark, run)).flatMap(({problem, sample, trace, length}) =>
    ids.has(problem) && trace && length ? {run, problem, sample, trace, length} : []
  );
}

export function traceHash(text: string): string {
  return sha256(text).slice(0, 16);
}

export function byResponse<T extends {problem: string; trace: string}>(items: T[]): Map<string, T> {
  return new Map(items.map((item) => [responseKey(item), item]));
}

/** The texts of some responses, by `responseKey`. */
export async function textsOf(
  study: Study,
  {benchmark, problems}: Pick<Setup, "benchmark" | "problems">,
  wanted: Map<string, Written>
): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const run of new Set([...wanted.values()].map(({run}) => run))) {
    if (run === SOLUTIONS) {
      for (const {id, solution} of problems)
        if (solution) texts.set(responseKey({problem: id, trace: traceHash(solution)}), solution);
    } else {
      for await (const {sample, response} of study.traces(benchmark, run)) {
        if (wanted.has(responseKey(sample))) texts.set(responseKey(sample), response);
      }
    }
  }
  return texts;
}
