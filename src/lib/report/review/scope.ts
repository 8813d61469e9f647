// The traces that a filter selects, as the search and the review queue take them.
import type {SiteSample} from "../schema.js";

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
    sample.kept &&
    (problemSet?.has(sample.problem) ?? true) &&
    (runSet?.has(sample.run) ?? true) &&
    (traceSet?.has(sample.trace) ?? true) &&
    (!verdict || sample.correct === (verdict === "correct"));
}

/** A scope as the value of the workbench's `scope` parameter. */
export function formatScope({problems, runs, verdict, traces}: TraceScope): string {
  return JSON.stringify({problems, runs, verdict, traces});
}

/** Null where the text is missing or was cut short. */
export function parseScope(benchmark: string, text: string | null): TraceScope | null {
  try {
    const {problems, runs, verdict, traces} = JSON.parse(text ?? "");
    const list = (value: unknown): string[] | undefined => (Array.isArray(value) ? value.map(String) : undefined);
    const known = verdict === "correct" || verdict === "wrong" ? verdict : undefined;
    return {benchmark, problems: list(problems), runs: list(runs), verdict: known, traces: list(traces)};
  } catch {
    return null;
  }
}
