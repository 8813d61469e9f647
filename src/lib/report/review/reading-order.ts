// The random order in which the estimate reads. Each place comes from a hash of what stands there, so no label, filter,
// run name or order of a dump can change which of two comes first. Changing it would strand the labels given so far.
import {sort} from "d3-array";
import {hash, seededRandom} from "../../random.js";

/** The rows of these problems, in their order. It is the same for every run. */
export function problemOrder(problems: readonly string[], rows: Iterable<number> = problems.keys()): number[] {
  return sort(rows, (row) => placeOf(problems[row]));
}

/**
 * One run's samples of a problem, in their order. Copies of a text have a place each: drawn as one,
 * a common text would come first too seldom.
 */
export function sampleOrder<Sample extends {trace: string | null}>(
  problem: string,
  samples: readonly Sample[]
): Sample[] {
  const copies = new Map<string | null, number>();
  const placed = samples.map((sample) => {
    const copy = copies.get(sample.trace) ?? 0;
    copies.set(sample.trace, copy + 1);
    return {sample, place: placeOf(`${problem}\n${sample.trace}\n${copy}`)};
  });
  return placed.sort((a, b) => a.place - b.place).map(({sample}) => sample);
}

/** The first random number from the text's FNV-1a hash. */
function placeOf(text: string): number {
  return seededRandom(hash(text))();
}
