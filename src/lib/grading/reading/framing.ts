// What stands around and between the values of an answer: brackets, joining words, signs and words that lead up to them.

import {Undecidable} from "../numbers/budget.js";
import {closing, is, spell, split, symbol, type Token} from "./tokens.js";
import {introduces} from "./vocabulary.js";

const isWord = (token: Token | undefined, pattern: RegExp): boolean =>
  token?.type === "word" && pattern.test(token.text);
export const isJoiner = (token: Token): boolean => is(token, ",") || is(token, ";") || isWord(token, /^(?:and|or)$/i);
export const isSign = (token: Token): boolean => is(token, "±") || is(token, "∓");

/** Each choice of signs. They are independent, unless a ∓ ties them together. */
export function signChoices(tokens: Token[]): Token[][] {
  const count = tokens.filter(isSign).length;
  const tied = tokens.some((token) => is(token, "∓"));
  if (count > 3 && !tied) throw new Undecidable("too many signs");
  return Array.from({length: tied ? 2 : 2 ** count}, (_, choice) => {
    let place = 0;
    const minus = (token: Token): boolean => ((choice >> (tied ? 0 : place++)) % 2 === 1) !== is(token, "∓");
    return tokens.map((token) => (isSign(token) ? symbol(minus(token) ? "-" : "+") : token));
  });
}

/** Without brackets that only wrap one thing, as in `((73))` and `{1, 2}`. */
export function unwrapped(tokens: Token[]): Token[] {
  let inside = tokens;
  while ((is(inside[0], "{") || is(inside[0], "(")) && closing(inside, 0) === inside.length - 1) {
    const next = inside.slice(1, -1);
    if (inside.at(-1)!.text !== (is(inside[0], "{") ? "}" : ")")) break;
    if (is(inside[0], "(") && (next.length === 1 ? next[0].type !== "number" : split(next, isJoiner).marks.length))
      break;
    inside = next;
  }
  return inside;
}

/** `1/2 (or 50%)` and `1/2 (0.5)` as two forms of one value. */
export function withAlternative(tokens: Token[]): Token[] {
  const at = tokens.findLastIndex((token) => is(token, "("));
  if (at < 1 || !is(tokens.at(-1), ")")) return tokens;
  const [main, aside] = [tokens.slice(0, at), tokens.slice(at + 1, -1)];
  if (isWord(aside[0], /^or$/)) return [...main, ...aside];
  const restates =
    tokens[at].spaced &&
    /^(?:frac\{\d+\}\{\d+\}|\d+\/\d+)$/.test(spell(main)) &&
    /^\d*\.\d+$|^[\d.]+%$/.test(spell(aside));
  return restates ? [...main, {type: "word", text: "or", spaced: true}, ...aside] : tokens;
}

/** How many tokens only lead up to the value, as in `approximately 3`, `She has 12 apples` and `Profit: $5`. */
export function leadingWords(tokens: Token[]): number {
  const count = tokens.findIndex((token) => token.type !== "word");
  if (count < 1) return 0;
  const words = tokens.slice(0, count).map((token) => token.text);
  if (is(tokens[count], ":"))
    return introduces([...words, "is"]) && !/^(?:not?|wrong)$/i.test(words[0]) ? count + 1 : 0;
  if (/^only$/i.test(words.join())) return 1;
  const startsValue = tokens[count].type === "number" || /^(?:[$-]|frac|sqrt)$/.test(tokens[count].text);
  const isLead =
    count > 1
      ? !is(tokens[count], "-") || /^(?:is|are)$/.test(words.at(-1)!)
      : /^(?:approximately|about|exactly)$/i.test(words[0]);
  return startsValue && isLead && introduces(words) ? count : 0;
}
