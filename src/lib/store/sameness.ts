// Whether two files speak of the same problem. Harnesses wrap questions in prompts and mangle golds.
import {graderFor} from "../grading/index.js";

/** A question as its words, numbers and operators, with one space around each. */
export interface Wording {
  text: string;
  /** The same without the opening and the ending that all its file's questions share, which may be a prompt. */
  core: string;
  words: string[];
  coreWords: string[];
}

/** Below this many words, a likeness may be chance, or two problems made from one template. */
const TELLING_WORDS = 8;
const TELLING_WITH_GOLD = 3;
const NEAR_COPY_WORDS = 20;
const NEAR_COPY_SHARE = 0.85;

const LAYOUT = /<\|[^|]*\|>|<image\d*>|\\(?:left|right|displaystyle|text(?:bf|it|rm)?|math(?:rm|bf))(?![a-z])/g;

function wordsOf(question: string): string[] {
  const plain = question
    .normalize("NFKC")
    .toLowerCase()
    .replace(LAYOUT, " ")
    .replace(/\\[dt]frac/g, "\\frac")
    .replace(/[−–]/g, "-");
  return (
    plain
      .match(/\p{L}+|\d+(?:\.\d+)?|[-+*/=<>^!%\P{ASCII}]/gu)
      ?.filter((word) => !/[\p{P}\s](?<![-*/!%])/u.test(word)) ?? []
  );
}

/** The wording of each of one file's questions. */
export function wordings(questions: (string | undefined)[]): (Wording | null)[] {
  const lists = questions.map((question) => (question ? wordsOf(question) : []));
  const known = lists.filter((words) => words.length > 0);
  const shortest = known.reduce((least, words) => Math.min(least, words.length), Infinity);
  const shared = (at: (i: number) => number, most: number): number => {
    let count = 0;
    while (count < most && known.every((words) => words.at(at(count)) === known[0].at(at(count)))) count++;
    return count;
  };
  let opening = known.length > 1 ? shared((i) => i, shortest) : 0;
  if (opening === shortest) opening = 0;
  const ending = known.length > 1 ? shared((i) => -1 - i, shortest - opening - 1) : 0;
  return lists.map((words) => {
    if (words.length === 0) return null;
    const coreWords = words.slice(opening, words.length - ending);
    return {text: ` ${words.join(" ")} `, core: ` ${coreWords.join(" ")} `, words, coreWords};
  });
}

/** From worst to best. */
export const DIFFERENT = 0;
const ALIKE = 1;
const WRAPPED = 2;
export const EQUAL = 3;

/** The weaker kinds of likeness count only where the golds or the ids bear them out. */
export function likeness(a: Wording, b: Wording, sameGold: boolean, sameId: boolean): number {
  if (a.text === b.text) return EQUAL;
  const within = (inner: Wording, outer: Wording): boolean =>
    outer.text.includes(inner.text) &&
    (sameGold || inner.text.includes(outer.core) || (sameId && inner.words.length >= TELLING_WORDS));
  if (within(a, b) || within(b, a)) return WRAPPED;
  if (a.core === b.core && a.coreWords.length >= (sameGold ? TELLING_WITH_GOLD : TELLING_WORDS)) return WRAPPED;
  return sameGold && nearCopies(a.coreWords, b.coreWords) ? ALIKE : DIFFERENT;
}

/** One is the other with a few words mended, or with its figure left out, and none of its numbers changed. */
function nearCopies(a: string[], b: string[]): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  if (short.length < NEAR_COPY_WORDS) return false;
  const numbers = (words: string[]): string[] => words.filter((word) => /\d/.test(word));
  if (!isSubsequence(numbers(short), numbers(long))) return false;
  const triples = (words: string[]): string[] => words.slice(2).map((word, i) => `${words[i]} ${words[i + 1]} ${word}`);
  const known = new Set(triples(long));
  return triples(short).filter((triple) => known.has(triple)).length >= NEAR_COPY_SHARE * (short.length - 2);
}

function isSubsequence(short: ArrayLike<string>, long: ArrayLike<string>): boolean {
  let found = 0;
  for (let i = 0; i < long.length && found < short.length; i++) if (long[i] === short[found]) found++;
  return found === short.length;
}

/**
 * Whether two golds are one answer. A harness's cleaning drops units, letters and mark-up but keeps digits and signs,
 * so `4:30p..` agrees with `\text{4:30 p.m.}`, and `-5` does not agree with `5`.
 */
export function goldsAgree(a: string, b: string, choices?: string[]): boolean {
  if (a === b) return true;
  const signs = (gold: string): string => (gold.match(/[-+/[\]]|\d+(?:\.\d+)?|\\(?:sqrt|pi|infty)/g) ?? []).join(" ");
  const letters = (gold: string): string => gold.toLowerCase().replace(/\\[a-z]+|[^\p{L}]/gu, "");
  const [short, long] = [letters(a), letters(b)].sort((x, y) => x.length - y.length);
  // With no digits to go by, a letter or two could be part of anything.
  const telling = /\d/.test(a) || short.length > 2 || short === long;
  if (signs(a) === signs(b) && telling && (short || signs(a)) && isSubsequence(short, long)) return true;
  return graderFor({gold: a, choices}).grade(b).correct || graderFor({gold: b, choices}).grade(a).correct;
}
