// A trace's landmarks: the values that it works out on its way.
import {MAGNITUDES, NUMBER_WORDS} from "../reading/vocabulary.js";
import {remembering, rounded, valuesReached} from "./arithmetic.js";

export interface Landmark {
  /** A value. As text: a program's line without its names and comments, or a whole calculation in a fixed order. */
  key: number | string;
  /** What a whole calculation comes to. */
  value?: number;
  /** Where it is worked out, in UTF-16 units. */
  start: number;
  end: number;
  /** How it appears there: as a number in the text, within a calculation, or as the result of one. */
  role: typeof MENTIONED | typeof REACHED | typeof RESULT;
}

interface Found extends Landmark {
  /** Where it first stands in an equation, if it ever does. */
  first?: number;
}

export const [MENTIONED, REACHED, RESULT] = [0, 1, 2] as const;

/** Bounds the work on a very long trace. Past it, only the numbers that are written out count. */
const MOST_CALCULATIONS = 400;

const NUMBER = String.raw`\d+(?:(?:,|\{,\}|,\\! ?|\\,)\d{3}(?!\d))*(?:\.\d+)?`;
const OPENING = String.raw`\\(?:[dt]?frac|sqrt|binom|left)(?![a-zA-Z])`;
/** A unit within a calculation, as in "10 cm + 7 cm". */
const UNIT = String.raw`\\text\{ ?[a-zA-Z][a-zA-Z /]{0,24}\}|(?<=\d)(?: [a-z]{2,12}){1,2}(?= [-+*/×÷] \$?[\d(]|\))`;
const PADDING = String.raw`${UNIT}|\\[,!;$ ]|\$(?=\d)`;
const SIGN = String.raw`[ (){}^+/×÷·⋅−%-]|\*(?!\*)|\\(?:times|cdot|div|right|%)(?![a-zA-Z])|(?<=\d )x(?= \d)|(?<=\d)!`;
/** A stretch of arithmetic, which starts with a number or with something that holds one. */
const STRETCH = new RegExp(
  `(?:${NUMBER}|(?<!\\\\)\\((?=[-(\\d])|${OPENING})(?:${NUMBER}|${PADDING}|${SIGN}|${OPENING}){0,120}`,
  "g"
);
/** A fraction or a root of plain numbers, an exponent, or a number. */
const ATOM = new RegExp(
  String.raw`\\[dt]?frac\{(\d+)\}\{(\d+)\}|(\d*)\\sqrt\{(\d+)\}|\^(?:\{[^{}]*\}?|\d+)|(${NUMBER})`,
  "g"
);
const PADDINGS = new RegExp(String.raw`(?<!\d,)(?:${PADDING})`, "g");
const OPERATION = /[+*/×÷·⋅−^!x-]|\\(?:times|cdot|div|[dt]?frac|sqrt|binom)|\d ?\(/;
/** The numbers of steps, cases and items in a list, and subscripts. */
const NUMBERING = /(?<=(?:[Ss]tep|[Cc]ase|[Ee]quation|[Pp]art) \(?|_\{?)\d|(?<=(?:^|\n)[ #*]{0,8})\d\d?[.)] /y;
/** A number in the middle of a list, which is written out and not worked out. */
const LISTED = /(?<=(?:\d\)?|dots|\.\.\.|…), \(?-?)\(?\d+\)?, (?:(?:and |or )?\(?-?\d|\\[lc]?dots|\.\.\.|…)/y;
/** What makes a stretch only part of an expression with letters, as in x − 3 + 2. A list's dash does not. */
const CONTINUES = /(?<=[a-zA-Z^_]|(?:[\w)}] ?[-−+*/^]|[×÷·⋅]|\\(?:times|cdot|div)) ?)/y;
const EQUALS = /^[ &]*(?:[a-z]+ ){0,2}(?:=|≈|\\approx)[ &]*(?:\\boxed\{|\\?\$)?(?:[-−] ?)?$/;
const PARTS = new Map(
  "third fourth fifth sixth seventh eighth ninth tenth".split(" ").map((word, i): [string, number] => [word, i + 3])
).set("quarter", 4);

/** Every value of a text once, at the place that shows best how it was found. */
export function valuesIn(text: string, offset = 0): Found[] {
  const found = new Map<number, Found>();
  const add = (key: number, start: number, end: number, role: Landmark["role"]): void => {
    const known = found.get(key);
    const first = known?.first ?? (role > MENTIONED || text[start - 2] === "=" ? end : undefined);
    if (!known || known.role < role || known.first !== first) found.set(key, {key, start, end, role, first});
  };
  /** The last calculation. Its value counts, unless the trace goes on to state another. */
  let open: {value: number; start: number; end: number} | null = null;
  let calculations = 0;
  STRETCH.lastIndex = offset;
  for (const match of text.matchAll(STRETCH)) {
    const start = match.index;
    NUMBERING.lastIndex = LISTED.lastIndex = CONTINUES.lastIndex = start;
    if (NUMBERING.test(text) || LISTED.test(text)) continue;
    const {stretch, atoms, calculation} = partsOf(match[0]);
    if (!stretch) continue;
    const end = start + stretch.length;
    const isWhole = !CONTINUES.test(text) && !/^(?:[a-zA-Z]| ?[-−+*/^] ?[a-zA-Z(\\])/.test(text.slice(end, end + 4));
    const reached = isWhole && calculation && calculations++ < MOST_CALCULATIONS ? valuesReached(calculation) : null;
    const value = reached ? reached.at(-1) : isWhole && atoms.length === 1 ? atoms[0] : undefined;
    const from = open && start - open.end < 40 && EQUALS.test(text.slice(open.end, start)) ? open : null;
    const states = from !== null && value !== undefined && (!reached || /^\\[dt]?frac\{\d+\}\{\d+\}$/.test(stretch));
    if (open && !(from && value !== undefined)) add(open.value, open.start, open.end, REACHED);
    if (states) add(value, from.start, end, RESULT);
    for (const atom of atoms) add(atom, start, end, MENTIONED);
    for (const part of reached?.slice(0, -1) ?? []) add(part, start, end, REACHED);
    open = reached && value !== undefined ? {value, start, end} : null;
  }
  if (open) add(open.value, open.start, open.end, REACHED);
  return [...found.values()];
}

/** A stretch without its tail, its numbers, and what is left for the parser if it has an operation. */
const partsOf = remembering((match) => {
  // The first of a pair, as in (1 + 11, 5), comes with a bracket that it does not close.
  const isOpen = match.split("(").length > match.split(")").length;
  const bracket = (isOpen && /^(?:\\left)?\((?![^(]*\))/.exec(match)?.[0]) || "";
  const inner = trimmed(match.slice(bracket.length));
  const [stretch, bare] = [inner && bracket + inner, inner.replace(PADDINGS, " ")];
  return {stretch, atoms: atomsOf(stretch), calculation: OPERATION.test(bare) ? bare : null};
});

/** The values that a question or an answer states, in digits or in words. */
export function valuesGiven(text: string): number[] {
  const words = text.toLowerCase().match(/[a-z]+/g) ?? [];
  const spelt = words.flatMap((word, i) => {
    const parts = PARTS.get(word.replace(/s$/, ""));
    if (parts) return [parts, (NUMBER_WORDS.get(words[i - 1]) ?? 1) / parts];
    return NUMBER_WORDS.get(word) ?? MAGNITUDES.get(word) ?? [];
  });
  const shares = [...text.matchAll(/(\d[\d.]{0,9}) ?(?:\\?%|percent)/g)].flatMap(([, digits]) => [+digits / 100, 100]);
  const slashed = [...text.matchAll(/(\d{1,9})\/(\d+)/g)].map(([, top, bottom]) => +top / +bottom);
  const cents = [...text.matchAll(/\$ ?(\d{1,9})\.(\d\d)(?!\d)/g)].map(([, dollars, rest]) => +(dollars + rest));
  return [...atomsOf(text.replaceAll("^", " ")), ...spelt, ...shares, ...slashed, ...cents].map(rounded);
}

function atomsOf(stretch: string): number[] {
  const atoms: number[] = [];
  ATOM.lastIndex = 0;
  for (let match; (match = ATOM.exec(stretch));) {
    const [, top, bottom, times, root, number] = match;
    if (top) atoms.push(+top, +bottom, rounded(+top / +bottom));
    else if (root) atoms.push(rounded((+times || 1) * Math.sqrt(+root)));
    else if (number) atoms.push(rounded(+number.replace(/[^\d.]/g, "")));
  }
  return atoms.filter(Number.isFinite);
}

/** Up to its last number, and the brackets that close around that. */
function trimmed(stretch: string): string {
  let [depth, end] = [0, 0];
  for (let at = 0; at < stretch.length; at++) {
    const character = stretch[at];
    if (character === "(" || character === "{") depth++;
    else if (character === ")" || character === "}") {
      if (--depth < 0) return stretch.slice(0, /\d/.test(stretch.slice(at)) ? undefined : end);
      if (depth === 0 && end > 0) end = at + 1;
    } else if ((character >= "0" && character <= "9") || character === "%") end = at + 1;
  }
  return stretch.slice(0, end);
}
