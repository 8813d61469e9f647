import type {Tally} from "../model/study.js";
import {sum} from "./count.js";

/** −Σ p ln p over a problem's groups of equivalent answers, in nats. Samples with no answer are in no group. */
export function answerEntropy({c, wrong}: Pick<Tally, "c" | "wrong">): number {
  const groups = [c, ...wrong].filter((size) => size > 0).sort((a, b) => a - b);
  const answers = sum(groups);
  return sum(groups.map((size) => (size / answers) * Math.log(answers / size)));
}
