import {meanCurve} from "./count.js";
import {passAtRate} from "./pass.js";

/** AIME's answers are the whole numbers from 0 to 999. */
export const AIME_ANSWERS = 1000;

/** 1 − (1 − 1/A)ᵏ: the pass@k of uniform guesses over A answers. */
export function guessAtK(answers: number, k: number): number {
  return passAtRate(1 / answers, k);
}

/** What guessing alone scores on a benchmark, given each problem's number of options. An open problem, 0, scores 0. */
export function meanGuess(choices: readonly number[], ks: readonly number[]): number[] {
  const curves = new Map(
    [...new Set(choices)].map((answers) => [answers, ks.map((k) => answers && guessAtK(answers, k))])
  );
  return meanCurve(choices.map((answers) => curves.get(answers)!));
}
