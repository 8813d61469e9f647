// How likely it is that a problem will need a sample, where sampling stops early.
import type {StopRule} from "../../src/lib/model/study.js";
import {sum, type Count} from "../../src/lib/stats/count.js";

/** Jeffreys' prior for a success rate, as right and wrong samples that are taken to have been seen. */
const PRIOR = 0.5;
const NEGLIGIBLE = 1e-4;

/**
 * The chance that fewer than `lacking` of the next m samples are right, for m = 0, 1, 2…, given the samples seen so
 * far. They are drawn as from Pólya's urn, which allows for a success rate that is not known.
 */
function* chancesStillOpen(seen: Count, lacking: number): Generator<number, never> {
  const byRight = Float64Array.from({length: Math.max(0, lacking)}, (_, right) => Number(right === 0));
  for (let drawn = 0; ; drawn++) {
    yield sum(byRight);
    for (let right = Math.min(drawn, lacking - 1); right >= 0; right--) {
      const gains = (byRight[right] * (seen.c + right + PRIOR)) / (seen.n + drawn + 2 * PRIOR);
      byRight[right] -= gains;
      if (right + 1 < lacking) byRight[right + 1] += gains;
    }
  }
}

/** The chance that a problem is still open after the samples seen, and `pending` more whose verdicts are not in. */
export function chanceNeeded(seen: Count, pending: number, {correct, atLeast}: StopRule): number {
  if (seen.n + pending < atLeast || seen.c + pending < correct) return 1;
  const chances = chancesStillOpen(seen, correct - seen.c);
  for (let i = 0; i < pending; i++) chances.next();
  return chances.next().value;
}

/** How many more samples to expect for a problem that has `held`, and whose success rate is like that of `like`. */
export function expectedSamples(held: Count, like: Count, {correct, atLeast, n}: StopRule): number {
  const chances = chancesStillOpen(like, correct - held.c);
  let expected = 0;
  for (let sample = held.n; sample < n; sample++) {
    const open = chances.next().value;
    if (sample >= atLeast && open < NEGLIGIBLE) break;
    expected += sample < atLeast ? 1 : open;
  }
  return expected;
}
