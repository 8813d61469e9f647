// The traces that a filter selects, as the search and the review queue take them.
import type {SiteSample} from "../site/schema.js";

/** A missing list means all. */
export interface TraceScope {
  benchmark: string;
  problems?: string[];
  runs?: string[];
  verdict?: "correct" | "wrong";
  /** Hashes, such as those of a search's matches. */
  traces?: string[];
}

export function inScope({problems, runs, verdict, traces}: TraceScope): (sample: SiteSample) => boolean {
  const [problemSet, runSet, traceSet] = [problems, runs, traces].map((list) => list && new Set<string | null>(list));
  return (sample) =>
    (problemSet?.has(sample.problem) ?? true) &&
    (runSet?.has(sample.run) ?? true) &&
    (traceSet?.has(sample.trace) ?? true) &&
    (!verdict || sample.correct === (verdict === "correct"));
}

/** The workbench with these traces as its queue. The lists go in the fragment, whose length no server limits. */
export function reviewLink({benchmark, ...filter}: TraceScope): string {
  return `./review.html?${new URLSearchParams({benchmark, queue: "filter"})}#${encodeURIComponent(JSON.stringify(filter))}`;
}

/** The scope in the fragment of a `reviewLink`, or null if it holds none. */
export function linkedScope(benchmark: string, fragment: string): TraceScope | null {
  try {
    const {problems, runs, verdict, traces} = JSON.parse(decodeURIComponent(fragment.replace(/^#/, "")));
    const list = (value: unknown): string[] | undefined => (Array.isArray(value) ? value.map(String) : undefined);
    const known = verdict === "correct" || verdict === "wrong" ? verdict : undefined;
    return {benchmark, problems: list(problems), runs: list(runs), verdict: known, traces: list(traces)};
  } catch {
    return null;
  }
}
