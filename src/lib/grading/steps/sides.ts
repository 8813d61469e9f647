// The arithmetic on either side of an equals sign. A side counts only if it is whole: `2x + 3` has no side `3`.

import {looksLikeWord, qualifies} from "../reading/vocabulary.js";
import type {Span} from "../types.js";

const MAX_SIDE = 160;

const COMMAND = String.raw`\\(?:[dt]?frac|times|cdot|div|sqrt|binom|left|right)(?![a-zA-Z])|\\[,!;%$ ]`;
const UNIT = String.raw`\\text\{ ?[a-zA-Z][a-zA-Z ]{2,20}\}`;
const SYMBOL = String.raw`[\d ()^{}!%+*/×÷·⋅−-]|\.(?=\d)|(?<=\d),(?=\d{3}(?!\d)|\\! ?\d)|\{,\}|\$(?=\d)|(?<=\d )x(?= \d)`;
const PIECE = `(?:${COMMAND}|${UNIT}|${SYMBOL})`;

const RIGHT = new RegExp(String.raw`(?:${PIECE}|\\boxed(?=\{)){1,${MAX_SIDE}}`, "y");
const LEFT = new RegExp(String.raw`(?<=(${PIECE}{1,${MAX_SIDE}}))`, "y");
/** What parts a side from its equals sign when a chain goes on in the next row. */
const ROW_BREAK = /(?<=((?:\\\\|\n)[\s&]{0,20}|&))/y;

/** What may come before a whole side: the start of a line or of mathematics, punctuation, a word, or another `=`. */
const OPENS =
  /(?:^|\n|\\[([]|\\\\|[$=]|<<|[a-zA-Z*)$]:|[,;.](?= )|\\(?:Rightarrow|implies|q?quad)|(?<![\\\w])([a-zA-Z]{2,}))&?$/;
/** What may come after one. */
const CLOSES =
  /^(?:$|\n|\\[)\]]|\\\\|\\end|\\q?quad|\\(?:Rightarrow|implies)|[$=]|&=|>>|[,;.](?![\d.])|([a-zA-Z]{2,}))/;
/** Words that are operators. Letters that are no word, such as `xy`, are factors. */
const OPERATING = /^(?:of|times|by|to|from|per|out|sin|cos|tan|log|ln|sqrt|and|choose|pi|cm|sum|product|digits?)$/i;

const operates = (word: string | undefined): boolean =>
  !!word && (OPERATING.test(word) || qualifies(word) || !(looksLikeWord(word) || /^(?:so|as|we|So|As)$/.test(word)));

/** Without the spaces, list marks, stars and unmatched brackets at its ends. */
function trimmed(text: string, start: number, end: number): Span {
  let [from, to] = [start, end];
  const surplus = (): number => {
    const part = text.slice(from, to);
    return part.replace(/[^({]/g, "").length - part.replace(/[^)}]/g, "").length;
  };
  for (let last = -1; last !== to - from;) {
    last = to - from;
    while (from < to && text[from] === " ") from++;
    while (to > from && /[ (]/.test(text[to - 1]) && text[to - 2] !== "\\") to--;
    if (text.startsWith("**", from)) from += 2;
    if (to - from > 1 && text.startsWith("**", to - 2)) to -= 2;
    if (text[to - 1] === ")" && surplus() < 0) to--;
  }
  return {text: text.slice(from, to), start: from, end: to};
}

/** A quick test for the many equals signs that follow a variable. */
export function followsLetter(text: string, equals: number): boolean {
  return /[a-zA-Z]/.test(text[equals - (text[equals - 1] === " " ? 2 : 1)] ?? "");
}

export function leftSide(text: string, equals: number): Span | null {
  ROW_BREAK.lastIndex = equals - (text[equals - 1] === " " && text[equals - 2] === "&" ? 1 : 0);
  const end = ROW_BREAK.lastIndex - (ROW_BREAK.exec(text)?.[1].length ?? 0);
  LEFT.lastIndex = end;
  const run = LEFT.exec(text)?.[1];
  if (!run || !/\d/.test(run)) return null;
  let start = end - run.length;
  // The bracket of `\(` is not part of the side, and nor is a list's dash.
  if (text[start - 1] === "\\") start++;
  const before = text.slice(Math.max(0, start - 30), start);
  const opening = OPENS.exec(
    text[start] === " " && /[,;.]$/.test(before) ? `${before} `.replace(/[,;.] $/, "\n") : before
  );
  if (/(?:^|\n)$/.test(before)) start += /^ *[-*] /.exec(run)?.[0].length ?? 0;
  const word = opening?.[1];
  const isTotal = /\b(?:total|sum) of$/.test(before);
  if (!opening || (word && (text[start] !== " " || (operates(word) && !isTotal)))) return null;
  const side = trimmed(text, start, end);
  // The bracket closes something that began earlier, as in "max(0, 2 − 9) = 0".
  if (text.slice(side.end, end).includes(")")) return null;
  // A side that opens with an operator continues something: "3 apples + 2 = 5".
  const continues =
    /^(?:[+*/×÷·⋅^!%]|\\(?:times|cdot|div))/.test(side.text) || (/^[-−(]/.test(side.text) && !!word && word !== "is");
  const reopens = /^[-−]/.test(side.text) && /(?:\n|\\\\|\$)&?$/.test(before) && /^[-−] /.test(side.text);
  return continues || reopens || (/\\(?:[a-z]+ ?)$/.test(before) && !!word) ? null : side;
}

export function rightSide(text: string, equals: number): (Span & {unit: boolean}) | null {
  RIGHT.lastIndex = equals + 1;
  const run = RIGHT.exec(text)?.[0];
  if (!run || !/\d/.test(run)) return null;
  const end = equals + 1 + run.length;
  const closing = CLOSES.exec(text.slice(end, end + 20));
  const word = closing?.[1];
  if (!closing || (word && (!/[ (]$/.test(run) || (operates(word) && word !== "and")))) return null;
  // The text may have been cut off in the middle of the number.
  if (
    end === text.length ||
    /^\s*(?:\\\\)?[\s&]*(?:[+×]|\\(?:times|cdot|q?quad ?[+-]))/.test(text.slice(end, end + 30))
  )
    return null;
  const side = trimmed(text, equals + 1, end);
  return {...side, unit: (!!word && !run.endsWith("(")) || side.text.includes("\\text")};
}
