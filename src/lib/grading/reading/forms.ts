// Answers that are recognised by their shape, and are not arithmetic.

import {attempt, Undecidable} from "../numbers/budget.js";
import {apply, type Expression, INFINITY, literal, quotient, whole} from "../numbers/expression.js";
import {type Answer, scalar} from "./answer.js";
import {parseExpression} from "./parse.js";
import {above, REAL_LINE, region} from "./regions.js";
import {closing, is, spell, split, type Token} from "./tokens.js";
import {takeTwoUnits} from "./units.js";
import {MAGNITUDES, NUMBER_WORDS} from "./vocabulary.js";

export function readTime(text: string): Answer | null {
  const match = /^(\d\d?)(?::([0-5]\d(?::[0-5]\d)?))? ?([ap]m|o'clock)?$/i.exec(text);
  if (!match || (!match[2] && !match[3]) || Number(match[1]) > 24) return null;
  const [hour, rest, suffix] = [Number(match[1]), match[2] ?? "00", match[3]?.toLowerCase()];
  const half = suffix === "am" || suffix === "pm" ? suffix : null;
  const ratio = suffix ? null : text.split(":").map((term) => whole(Number(term)));
  return {type: "time", clock: `${hour}:${rest}`, half, ratio};
}

export function readTwoUnits(tokens: Token[]): Answer | null {
  const parts = tokens.length <= 5 ? takeTwoUnits(tokens) : null;
  if (!parts) return null;
  const {unit} = parts[1];
  const terms = parts.map((part) => apply("*", parseExpression([part.amount]), literal(part.unit.size)));
  // With no unit to convert to, it equals nothing: 2 h 30 min is neither 150 nor 2.5.
  return {...scalar(apply("+", ...terms), {kind: unit.kind, size: {n: 1n, d: 1n}}), needsUnit: true};
}

export function readNumeral(tokens: Token[]): Answer | null {
  const match = /^\(?(-?\d[\dA-F.]*|[A-F]+\d[\dA-F]*|[A-F]{2,})\)?(?:_\{?|\(?(?:in )?base)([a-z]+|\d+)[})]?$/.exec(
    tokens.map((token) => (token.text === "in" ? "in " : token.text)).join("")
  );
  const base = match && (NUMBER_WORDS.get(match[2]) ?? Number(match[2]));
  if (!match || !base || base < 2 || (base <= 10 && /[A-F]/.test(match[1]))) return null;
  return {type: "numeral", digits: match[1].replace(/^0+(?=\w)/, ""), base};
}

/** A matrix, with a factor before it or a divisor after it multiplied in. */
export function readMatrix(tokens: Token[]): Answer | null {
  const start = tokens.findIndex((token) => is(token, "begin"));
  if (start < 0) return null;
  const end = closing(tokens, start);
  const kind = tokens[start + 1].text;
  if (end < 0 || (kind !== "matrix" && kind !== "array")) throw new Undecidable("cannot be read");
  const first = kind === "array" ? Math.max(closing(tokens, start + 2), start + 1) + 1 : start + 2;
  const framed = /^[([][)\]]$/.test(`${tokens[start - 1]?.text}${tokens[end + 1]?.text}`) ? 1 : 0;
  const [before, after] = [tokens.slice(0, start - framed), tokens.slice(end + 1 + framed)];
  if (split(before.slice(1), (token) => is(token, "+") || is(token, "-")).marks.length) {
    throw new Undecidable("cannot be read");
  }
  const factors: Expression[] = [];
  if (spell(before) === "-") factors.push(whole(-1));
  else if (before.length) factors.push(parseExpression(is(before.at(-1), "*") ? before.slice(0, -1) : before));
  const transposed = /^\^\{?(?:T|top)\}?$/i.test(spell(after));
  if (after.length === 2 && is(after[0], "/")) factors.push(apply("/", parseExpression([after[1]])));
  else if (after.length && !transposed) throw new Undecidable("cannot be read");
  const rows = split(tokens.slice(first, end), (token) => is(token, "\\\\"))
    .parts.filter((row) => row.length)
    .map((row) => split(row, (token) => is(token, "&")).parts.map(parseExpression));
  if (rows.length === 0 || rows.some((row) => row.length !== rows[0].length)) throw new Undecidable("cannot be read");
  const entries = transposed ? rows[0].map((_, column) => rows.map((row) => row[column])) : rows;
  return {type: "matrix", rows: entries.map((row) => row.map((x) => (factors.length ? apply("*", ...factors, x) : x)))};
}

const PARTS = new Map(
  Object.entries({half: 2, third: 3, quarter: 4, fourth: 4, fifth: 5, sixth: 6, eighth: 8, tenth: 10})
);

/** `twenty-one`, `three hundred`, `negative two` or `two thirds`. */
function numberInWords(words: string[]): Expression | null {
  const sign = /^(?:negative|minus)$/.test(words[0]) ? -1 : 1;
  const rest = words.slice(sign < 0 ? 1 : 0);
  const part = rest.length === 2 && PARTS.get(rest[1].replace(/s$/, ""));
  if (part && NUMBER_WORDS.has(rest[0])) return quotient(whole(sign * NUMBER_WORDS.get(rest[0])!), whole(part));
  if (!NUMBER_WORDS.has(rest[0]) || rest.length > 12) return null;
  let [total, current] = [0n, 0n];
  for (const word of rest) {
    const [small, size] = [NUMBER_WORDS.get(word), MAGNITUDES.get(word)];
    if (small !== undefined && current % (small < 10 && current % 100n !== 10n ? 10n : 100n) === 0n)
      current += BigInt(small);
    else if (size && size < 1000) current *= BigInt(size);
    else if (size) [total, current] = [total + current * BigInt(size), 0n];
    else return null;
  }
  return literal({n: BigInt(sign) * (total + current), d: 1n});
}

/** Words and nothing else. Letters such as `ABC` are kept in their order, though they may also be a product. */
export function readWords(tokens: Token[]): Answer | null {
  const hasWord = tokens.some((token) => token.type === "word");
  const lettersOnly = (token: Token): boolean =>
    token.type === "word" || (token.type === "name" && token.text.length === 1);
  if (!tokens.every((token, i) => lettersOnly(token) || (hasWord && i > 0 && /^[-']$/.test(token.text)))) return null;
  const written = tokens.map(({text, spaced}, i) => (spaced && i ? " " : "") + text).join("");
  if (!hasWord && !/^[A-Z]{2,}$/.test(written)) return null;
  const text = written
    .toLowerCase()
    .replaceAll("-", " ")
    .replace(/ +/g, " ")
    .replace(/^(?:(?:it|the answer) is )?(?:(?:the|an?) (?=\w{3}))?/, "");
  if (/^(?:all )?real(?: numbers|s)$|^all real(?: values)?(?: of)?(?: \w)?$/.test(text)) return region([REAL_LINE]);
  if (/^(?:no (?:real )?solutions?|empty set)$/.test(text)) return {type: "collection", items: [], joiner: "set"};
  if (text === "infinitely many") return scalar(INFINITY);
  const number = numberInWords(text.split(" "));
  if (number) return scalar(number);
  const names = [...written].map((letter): Token => ({type: "name", text: letter, spaced: false}));
  const product = /^[a-zA-Z]{1,5}$/.test(written) ? attempt(() => parseExpression(names)) : null;
  return {type: "words", text: text === "dne" ? "does not exist" : text, product, capitals: !hasWord};
}

export function readNamedSet(text: string): Answer | null {
  if (/^mathbb\{?R\}?$/.test(text)) return region([REAL_LINE]);
  if (/^mathbb\{?R\}?[\^_]\{?\+\}?$/.test(text)) return region([above(whole(0), false)]);
  return text === "emptyset" || text === "\\{\\}" ? {type: "collection", items: [], joiner: "set"} : null;
}

/** `(C)`, `option C`, or a letter with its content, as in `(C) 107` and `C. 107`. A lone `C` is read as a variable. */
export function takeChoice(all: Token[]): {letter: string; rest: Token[]} | null {
  const announced = /^(?:option|choice)$/i.test(all[0]?.text ?? "");
  const tokens = announced ? all.slice(1) : all;
  const at = is(tokens[0], "(") || is(tokens[0], "[") ? 1 : 0;
  const [letter, mark] = [tokens[at], tokens[at + 1]];
  if (!letter || !/^[A-Ja-h]$/.test(letter.text)) return null;
  if (!mark) return !at && (announced || letter.type === "word") ? {letter: letter.text.toUpperCase(), rest: []} : null;
  if (mark.type !== "symbol" || !(at ? /^[)\]]$/ : /^[).:]$/).test(mark.text)) return null;
  const rest = tokens.slice(at + (/^[:.]$/.test(tokens[at + 2]?.text ?? "") ? 3 : 2));
  if (
    rest.length &&
    (/[a-h]/.test(letter.text)
      ? !rest[0].spaced || (rest[1]?.spaced && is(rest[0], "-"))
      : is(mark, ":") && !rest[0].spaced)
  )
    return null;
  return {letter: letter.text.toUpperCase(), rest};
}
