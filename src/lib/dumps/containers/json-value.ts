// JSON as Python writes it: with NaN and Infinity, and with numbers too long for a double.
import {Refusal} from "../../refusal.js";
import {LIMITS, tooDeep} from "../limits.js";

/** NaN becomes null, and a number that a double would round becomes its text. Ordinary JSON is parsed only once. */
export function parseJson(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    if (!isRounded(value, "", 0)) return value;
  } catch (error) {
    if (error instanceof Refusal) throw error;
  }
  try {
    return JSON.parse(standardise(text));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const cause = (error as Error).message.replace(/[\s\p{Cc}]+/gu, " ");
    throw new Refusal(`This is not valid JSON (${cause}).`, "Mend or delete this record.");
  }
}

/** Under other keys a long decimal is a reward or a time, whose last digits do not matter. */
const ANSWER_KEY = /answer|gold|^gts?$|truth|target|pred|label|reference/i;

function isRounded(value: unknown, key: string, depth: number): boolean {
  if (typeof value === "number") {
    if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return true;
    return !Number.isInteger(value) && ANSWER_KEY.test(key) && String(value).length > 15;
  }
  if (typeof value !== "object" || value === null) return false;
  if (depth >= LIMITS.nesting) throw tooDeep();
  if (Array.isArray(value)) return value.some((item) => isRounded(item, key, depth + 1));
  for (const name in value) if (isRounded((value as Record<string, unknown>)[name], name, depth + 1)) return true;
  return false;
}

function standardise(text: string): string {
  const token = /["[\]{}]|NaN|-?Infinity|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/g;
  const parts: string[] = [];
  let [done, depth] = [0, 0];
  for (let match; (match = token.exec(text));) {
    const [word] = match;
    if (word === '"') token.lastIndex = stringEnd(text, token.lastIndex);
    else if (word === "[" || word === "{") {
      if (++depth > LIMITS.nesting) throw tooDeep();
    } else if (word === "]" || word === "}") depth--;
    else if (word === "NaN" || Math.abs(+word) > Number.MAX_SAFE_INTEGER || (word.length > 15 && `${+word}` !== word)) {
      parts.push(text.slice(done, match.index), word === "NaN" ? "null" : `"${word}"`);
      done = token.lastIndex;
    }
  }
  return parts.join("") + text.slice(done);
}

/** The place after the quote that closes a string. */
function stringEnd(text: string, start: number): number {
  for (let end = text.indexOf('"', start); end >= 0; end = text.indexOf('"', end + 1)) {
    let slashes = 0;
    while (text[end - 1 - slashes] === "\\") slashes++;
    if (slashes % 2 === 0) return end + 1;
  }
  return text.length;
}
