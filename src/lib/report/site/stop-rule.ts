import type {StopRule} from "../../model/study.js";
import type {Part} from "../../store/store-index.js";
import type {RunTable} from "./run-table.js";

/** What study.yaml now asks of a sampled run. */
export interface Asked {
  n: number;
  stopAfter?: StopRule;
}

/**
 * The rule by which a run's samples are counted, or none for an ordinary run. Samples that were drawn under a rule are
 * counted under it until the problems that it settled have caught up.
 */
export function ruleInForce(
  parts: readonly Part[],
  {rows}: Pick<RunTable, "rows">,
  asked?: Asked
): StopRule | undefined {
  const sizes = Array.from(rows.values(), ({length}) => length);
  const stored = parts.findLast(({settings}) => settings.stopAfter)?.settings.stopAfter;
  const isFull = asked && sizes.every((size) => size >= asked.n);
  if (asked?.stopAfter) return stored || !isFull ? asked.stopAfter : undefined;
  if (!stored || !isFull) return stored;
  // The hard problems may have more samples than are now asked for, and only because they are hard.
  const n = sizes.reduce((most, size) => Math.max(most, Math.min(size, stored.n)), 0);
  const atLeast = Math.max(stored.atLeast, asked.n);
  return n > atLeast ? {...stored, atLeast, n} : undefined;
}

/** Whether some run may be counted under a rule. It needs no samples to tell. */
export function stopsEarly(benchmarks: readonly {runs: {parts: Part[]; asked?: Asked}[]}[]): boolean {
  const runs = benchmarks.flatMap(({runs}) => runs);
  return runs.some(({parts, asked}) => asked?.stopAfter || parts.some(({settings}) => settings.stopAfter));
}
