import {inexact, isExact, isReal, type Value} from "../numbers/arithmetic.js";
import {attempt, Budget} from "../numbers/budget.js";
import {sameExpression, valueOf} from "../numbers/identity.js";
import type {Expression} from "../numbers/expression.js";
import {rationalText} from "../numbers/rational.js";
import {parseExpression} from "../reading/parse.js";
import {tokenise} from "../reading/tokens.js";
import {qualifies} from "../reading/vocabulary.js";
import {followsLetter, leftSide, rightSide} from "./sides.js";

/** A written equation that is false, with its place in UTF-16 units. `value` is what its left side comes to. */
export interface Slip {
  start: number;
  end: number;
  value: string;
}

/** Enough for some thousands of equations. The rest of a longer trace is not checked. */
const WORK_PER_TRACE = 500_000;
const UNITS = /\\text\{([^}]*)\}/g;
const HAS_OPERATION =
  /[\d)}!%] ?(?:\\[,; ] ?)?(?:[-+*/×÷·⋅−^!(x]|\\(?:times|cdot|div|left))|\\(?:[dt]?frac|sqrt|binom)/;
/** In these traces, an equals sign need not mean equal in ordinary arithmetic. */
const OTHER_ARITHMETIC =
  /\\[pb]?mod\b|\bmod(?:ulo)?\b|\\equiv|≡|\bbase[- $]+(?:\d|two|three|four|five|six|seven|eight|nine|b\b)|\bbinary\b|\d_\{?\d/i;
/** The writer knows that the equation is false, or is asking. */
const KNOWN_FALSE =
  /^[^\n]{0,12}\?|^[^=]{0,100}?(?:\bfalse\b|\bnot (?:true|correct|possible|equal|valid|hold|satisf|work|right|a sol)|n['’]t (?:true|hold|work|right|equal)|contradict|impossible|incorrect|invalid|\bwrong\b|\\neq?\b|≠|\bno\b[,.)])/i;
const TESTING =
  /\b(?:if|whether|suppose|need|want|require|must have|such that|check(?:ing)? that)\b[^.,:\n]{0,40}$|\bboth sides\b[^.]*$/i;
const REMAINDER = /^[^=\n]{0,30}?(?:remainder|left over|\bR ?\d)/;
/** Factors between the units that a result may be given in, such as cents, percent and minutes. */
const CONVERSIONS = [12, 24, 60, 100, 1000, 3600, 1e6];

function read(text: string, budget: Budget): {expression: Expression; value: Value; size: number} | null {
  const expression = attempt(() => parseExpression(tokenise(text.replace(UNITS, "").replace(/\\?\$/g, ""))));
  const value = expression && valueOf(expression, budget);
  return value && isReal(value) ? {expression, value, size: inexact(value).re.toNumber()} : null;
}

const near = (a: number, b: number, tolerance: number): boolean => Math.abs(a - b) <= tolerance * Math.abs(b);

/** Whether `shown` could be `exact` rounded, cut short, or worked out from rounded numbers. */
function isRounded(exact: Value, size: number, shown: number, left: string, right: string): boolean {
  const places = Math.max(0, ...[...right.matchAll(/\.(\d+)/g)].map((match) => match[1].length));
  if (
    Math.abs(size - shown) < 0.999999 * 10 ** -places &&
    /^[^+*/]*$/.test(right) &&
    !/frac|times|cdot|sqrt/.test(right)
  )
    return true;
  const isWhole = isExact(exact) && exact.d === 1n;
  const isShort = isExact(exact) && 10n ** BigInt(places) % exact.d === 0n && !/\.\d{3}|\.33|\.67/.test(left);
  const isRound = /\.|10\^/.test(right + left) || (!isWhole && /0\D*$/.test(right));
  return isRound && (!isShort || /10\^/.test(right + left)) && near(shown, size, 0.01);
}

function shown(value: Value, asFraction: boolean): string {
  if (isExact(value) && (value.d === 1n || asFraction) && rationalText(value).length <= 40) return rationalText(value);
  const {re} = inexact(value);
  return isExact(value) && re.sd() <= 12 ? `${re}` : `≈${re.toSD(7)}`;
}

/** What a side may also mean: `3 × 6/5 × 6` is one fraction to some writers. */
function otherReadings(side: string): string[] {
  const parts = side.split("/");
  return [...(parts.length === 2 ? [`(${parts[0]})/(${parts[1]})`] : []), ...(side.endsWith("!") ? [side] : [])];
}

const OPERATORS = /[-+*/×÷·⋅−x^]|\\(?:times|cdot|div)/g;

/** Whether the equals sign only carries the work on, as in "3 + 4 = 7 + 2 = 9" and "4 · 25 = 100 + 2 · 25 = 50". */
function isRunningChain(left: string, right: string, sizes: number[], follows: boolean, budget: Budget): boolean {
  const cuts = (side: string): RegExpExecArray[] => [...side.matchAll(OPERATORS)].filter(({index}) => index > 0);
  const comesTo = (part: string, size: number): boolean => near(read(part, budget)?.size ?? NaN, size, 0.005);
  if (
    cuts(right)
      .slice(0, 4)
      .some(({index}) => comesTo(right.slice(0, index), sizes[0]))
  )
    return true;
  if (cuts(right).length > 0 && left.startsWith(right)) return true;
  const terms = follows
    ? cuts(left)
        .filter(([sign]) => sign === "+")
        .slice(-2)
    : [];
  return terms.some(
    ({index}) => /[*×·]|times|cdot/.test(left.slice(index)) && comesTo(left.slice(index + 1), sizes[1])
  );
}

function slipAt(text: string, equals: number, budget: Budget): Slip | null {
  if (followsLetter(text, equals)) return null;
  budget.left -= 50;
  const right = rightSide(text, equals);
  const left = right && leftSide(text, equals);
  if (!left || !HAS_OPERATION.test(left.text.replace(UNITS, ""))) return null;
  const [before, after] = [
    text.slice(Math.max(0, left.start - 80), left.start),
    text.slice(right.end, right.end + 160)
  ];
  const follows = /=\s*$/.test(before);
  // Two expressions set equal, in no chain, are an equation under test and not a calculation.
  if (
    !follows &&
    !/^\s*(?:\\\\\s*&)?=/.test(after) &&
    /\d.*(?:[+*×·-]|times|cdot)|sqrt/.test(right.text) &&
    !/10\^/.test(right.text)
  )
    return null;
  const units = [...(left.text + right.text).matchAll(UNITS)].map((match) => match[1].trim().replace(/s$/, ""));
  if (units.some((unit) => unit.split(" ").some(qualifies) || /times|of\b/.test(unit))) return null;
  if (left.text.includes("\\text") && new Set(units).size > 1) return null;

  // A closing "!" is more often delight than a factorial.
  const [a, b] = [read(left.text, budget), read(right.text.replace(/!+$/, ""), budget)];
  if (!a || !b || sameExpression(a.expression, b.expression, budget) !== false) return null;
  const others = [left, right].map((side) => otherReadings(side.text).map((other) => read(other, budget)?.size ?? NaN));
  if (others[0].some((size) => near(size, b.size, 1e-9)) || others[1].some((size) => near(size, a.size, 1e-9)))
    return null;
  if (isRounded(a.value, a.size, b.size, left.text, right.text)) return null;
  const converted = right.unit || /[%$]/.test(left.text + right.text);
  if (converted && CONVERSIONS.some((by) => near(a.size * by, b.size, 0.01) || near(a.size / by, b.size, 0.01)))
    return null;
  // "80 + 25% = 100" adds a share of the first number.
  if (/[+−-][^%]*%/.test(left.text) && !right.text.includes("%")) return null;
  if (isRunningChain(left.text, right.text, [a.size, b.size], follows, budget)) return null;
  // "1/2 / 3/4" and "6/2(3)" can be read in two ways.
  if (/[/÷][^+−-]*[/(]|\\div[^+−-]*\//.test(`${left.text}+${right.text}`)) return null;

  if (KNOWN_FALSE.test(after) || REMAINDER.test(after) || (!follows && TESTING.test(before))) return null;
  const opensMaths = left.text.startsWith("$") && after.startsWith("$");
  return {start: left.start + (opensMaths ? 1 : 0), end: right.end, value: shown(a.value, /frac|\//.test(right.text))};
}

/** The false arithmetic in a trace, in order. It is a hint, so whatever has an innocent reading is left unmarked. */
export function findSlips(text: string): Slip[] {
  const slips: Slip[] = [];
  const budget = new Budget(WORK_PER_TRACE);
  for (let at = text.indexOf("="); at >= 0 && budget.left > 0; at = text.indexOf("=", at + 1)) {
    const slip = slipAt(text, at, budget);
    if (!slip || OTHER_ARITHMETIC.test(text.slice(Math.max(0, at - 1500), at + 500))) continue;
    // Two slips in one chain share a side, and marks must not overlap.
    slips.push({...slip, start: Math.max(slip.start, slips.at(-1)?.end ?? 0)});
  }
  return slips;
}
