// Which traces `passk judge` reads.
import type {Label} from "../../src/lib/labels/label.js";
import type {LabelIndex} from "../../src/lib/labels/log.js";
import {Refusal} from "../../src/lib/refusal.js";
import type {Report} from "../../src/lib/report/report.js";
import {orderQueue} from "../../src/lib/report/review/order.js";
import {loadQueue, type QueueItem, type QueueName, type QueueOptions} from "../../src/lib/report/review/queues.js";
import {loadReadingQueue, reachedIn} from "../../src/lib/report/review/reading-queue.js";
import {selected} from "../../src/lib/report/selection.js";
import {sum} from "../../src/lib/stats/count.js";

export interface QueueChoice extends QueueOptions {
  queue: QueueName | "estimate";
  benchmark?: string;
  /** The runs whose estimate is read. By default, all. */
  run?: string[];
}

/** Traces that are judged one after another, since the labels so far decide whether there is a next. */
export type Strand = (labelsOf: (key: string) => readonly Label[]) => QueueItem[];

export interface JudgesQueue {
  /** One for each problem of the estimate's queue, and for each trace of any other. */
  strands: Strand[];
  withoutText: number;
}

export async function queueOf(report: Report, labels: LabelIndex, choice: QueueChoice): Promise<JudgesQueue> {
  const benchmarks = benchmarksNamed(report, choice.scope?.benchmark ?? choice.benchmark);
  const parts: JudgesQueue[] = [];
  for (const summary of await selected(report, {benchmarks, runs: choice.run})) {
    if (choice.queue === "estimate") {
      const {problems, withoutText} = await loadReadingQueue(report, summary, summary.runs, labels);
      parts.push({strands: problems.map((problem) => (labelsOf) => reachedIn([problem], labelsOf).items), withoutText});
    } else {
      const {items, withoutText} = await loadQueue(report, summary.name, choice.queue, labels, choice);
      const ordered = orderQueue(items, "effort", summary, report.manifest.runs);
      parts.push({strands: ordered.map((item) => () => [item]), withoutText});
    }
  }
  return {strands: parts.flatMap(({strands}) => strands), withoutText: sum(parts.map(({withoutText}) => withoutText))};
}

/** The one that is named, or all. */
export function benchmarksNamed({manifest}: Report, named?: string): string[] {
  const known = manifest.benchmarks.map(({name}) => name);
  if (named === undefined) return known;
  if (known.includes(named)) return [named];
  throw new Refusal(
    `The study has no benchmark named “${named}”.`,
    `Its benchmarks are: ${known.join(", ") || "none"}.`
  );
}
