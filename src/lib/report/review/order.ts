// The order of a queue. It never follows the runs, which would give them away: within a problem it is that of the hashes.
import type {BenchmarkSummary} from "../schema.js";
import type {RunInfo} from "../../model/study.js";
import {solvedAlone, type QueueItem} from "./queues.js";

export const ORDERS = ["effort", "problem", "shuffled"] as const;
export type Order = (typeof ORDERS)[number];

/**
 * `effort` puts first the traces that can change the verdict. At the largest k, the gap between two runs is exactly the
 * problems that only one of them solved, so those lead. Next, the fewer correct traces a problem rests on, the likelier
 * it is to fall.
 */
export function orderQueue(
  items: readonly QueueItem[],
  order: Order,
  summary: BenchmarkSummary,
  runs: RunInfo[]
): QueueItem[] {
  const byHash = [...items].sort((a, b) => (a.trace + a.key < b.trace + b.key ? -1 : 1));
  if (order === "shuffled") return byHash;
  const places = new Map(summary.problems.map((id, i) => [id, i]));
  if (order === "problem") return byHash.sort((a, b) => places.get(a.problem)! - places.get(b.problem)!);

  const facts = new Map(summary.runs.map((run) => [run.run, {c: run.c, alone: solvedAlone(run, summary, runs)}]));
  const problems = new Map<string, {decisive: boolean; fewest: number; first: number}>();
  for (const [first, {problem, samples}] of byHash.entries()) {
    const i = places.get(problem)!;
    const rank = problems.get(problem) ?? {decisive: false, fewest: Infinity, first};
    for (const {c, alone} of samples.map(({run}) => facts.get(run)!)) {
      // Overruling a wrong sample of an unsolved problem changes the verdict too.
      rank.decisive ||= alone[i] || c[i] === 0;
      rank.fewest = Math.min(rank.fewest, c[i]);
    }
    problems.set(problem, rank);
  }
  return byHash.sort((one, other) => {
    const [a, b] = [problems.get(one.problem)!, problems.get(other.problem)!];
    return Number(b.decisive) - Number(a.decisive) || a.fewest - b.fewest || a.first - b.first;
  });
}
