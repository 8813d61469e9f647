// Sampling that stops early: the counts that keep pass@k unbiased. See docs/stopping.md.
import type {StopRule} from "../model/study.js";
import type {Count} from "./count.js";

/** T: the first number of samples, from `atLeast` on, of which `correct` are right. Null if there is none within n. */
export function settledAt(outcomes: readonly boolean[], {correct, atLeast, n}: StopRule): number | null {
  for (let drawn = 1, right = 0; drawn <= Math.min(n, outcomes.length); drawn++) {
    if (outcomes[drawn - 1]) right++;
    if (drawn >= atLeast && right >= correct) return drawn;
  }
  return null;
}

/**
 * A problem's count, from its verdicts in the order of their numbers. A sample that ended the sampling by being right
 * is no random draw, and is left out.
 * @param reached The most samples that any problem of the run has. An unsettled problem with fewer was ended by
 * verdicts that have since changed, or by another rule, so its last sample is left out too.
 */
export function stoppedCount(outcomes: readonly boolean[], rule: StopRule, reached: number = rule.n): Required<Count> {
  const settled = settledAt(outcomes, rule);
  const drawn = settled ?? Math.min(outcomes.length, rule.n);
  const endedByVerdict = drawn > rule.atLeast && (settled !== null || drawn < Math.min(reached, rule.n));
  const n = endedByVerdict ? drawn - 1 : drawn;
  return {n, c: outcomes.slice(0, n).filter(Boolean).length, maxK: settled === null ? n : rule.n};
}
