import {listed} from "./words.js";

/** A gold as a reader would say it. Countdown's is stored as JSON, with the numbers to use and the target. */
export function goldWords(gold: string): string {
  if (!/^\{\s*"/.test(gold)) return gold;
  try {
    const {target, nums, numbers = nums, ...rest} = JSON.parse(gold);
    const isPuzzle = Array.isArray(numbers) && [target, ...numbers].every(Number.isFinite);
    return isPuzzle && Object.keys(rest).length === 0
      ? `${target} from ${listed(numbers.map(String), Infinity)}`
      : gold;
  } catch {
    return gold;
  }
}
