// A sample keeps its number for as long as the study has it, so that links to it hold.
import {append} from "./groups.js";
import {responseKey} from "./pooling.js";
import type {SampleRows} from "./sample-file.js";

/** The sample numbers that a run has used. They are nearly always consecutive, so only the ends of each range are kept. */
export class Numbers {
  private ranges = new Map<string, {start: number; end: number}[]>();

  /** False if it was in use already. */
  take(problem: string, sample: number): boolean {
    let ranges = this.ranges.get(problem);
    if (!ranges) this.ranges.set(problem, (ranges = []));
    let at = ranges.length;
    while (at > 0 && ranges[at - 1].start > sample) at--;
    const before = at > 0 ? ranges[at - 1] : undefined;
    const after = ranges.at(at);
    if (before && sample < before.end) return false;
    if (before?.end === sample) before.end = after?.start === sample + 1 ? ranges.splice(at, 1)[0].end : sample + 1;
    else if (after?.start === sample + 1) after.start = sample;
    else ranges.splice(at, 0, {start: sample, end: sample + 1});
    return true;
  }

  takeLowest(problem: string): number {
    const first = this.ranges.get(problem)?.[0];
    const sample = first?.start === 0 ? first.end : 0;
    this.take(problem, sample);
    return sample;
  }
}

/**
 * Numbers the samples of a file, which are then given in order. One that was among `previous` gets its number back.
 * The others get the numbers that are left over, and then the lowest that are free.
 */
export async function numberer(
  numbers: Numbers,
  rows: SampleRows,
  previous: SampleRows[]
): Promise<(problem: string) => number> {
  if (previous.length === 0) return (problem) => numbers.takeLowest(problem);
  const old = new Map<string, {problem: string; sample: number}[]>();
  for (const before of previous)
    for await (const samples of before(["trace", "sample"]))
      for (const each of samples) append(old, responseKey(each), each);
  const kept: (number | undefined)[] = [];
  for await (const samples of rows(["trace"]))
    for (const each of samples) kept.push(old.get(responseKey(each))?.shift()?.sample);
  const spare = new Map<string, number[]>();
  for (const {problem, sample} of [...old.values()].flat().sort((a, b) => b.sample - a.sample))
    append(spare, problem, sample);
  let at = 0;
  return (problem) => kept[at++] ?? spare.get(problem)?.pop() ?? numbers.takeLowest(problem);
}
