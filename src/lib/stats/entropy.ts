import {rollup} from "d3-array";
import type {Tally} from "../model/study.js";
import {sum} from "./count.js";
import {hypergeometric} from "./hypergeometric.js";

/** −Σ p ln p over a problem's groups of equivalent answers, in nats. Samples with no answer are in no group. */
export function answerEntropy({c, wrong}: Pick<Tally, "c" | "wrong">): number {
  const groups = [c, ...wrong].filter((size) => size > 0).sort((a, b) => a - b);
  const answers = sum(groups);
  return sum(groups.map((size) => (size / answers) * Math.log(answers / size)));
}

/**
 * The answer entropy to expect of m of a problem's samples. More samples show more answers, and so a higher entropy:
 * runs of unequal n can be compared only at one m.
 */
export function answerEntropyAt(tally: Tally, m: number): number {
  if (m === tally.n) return answerEntropy(tally);
  const groups = [tally.c, ...tally.wrong];
  const answers = sum(groups);
  const sizes = rollup(
    groups,
    (alike) => alike.length,
    (size) => size
  );
  let expected = 0;
  for (const [drawn, chance] of hypergeometric(tally.n, answers, m).entries()) {
    if (chance < 1e-9) continue;
    for (const [size, times] of sizes) {
      const terms = hypergeometric(answers, size, drawn).map((p, x) => x && p * (x / drawn) * Math.log(drawn / x));
      expected += chance * times * sum(terms);
    }
  }
  return expected;
}
