// A step of a trace, short and plain enough to stand on a map.
import {MENTIONED, RESULT, type Landmark} from "../../grading/routes/landmarks.js";
import {memoised} from "../../grading/memoised.js";
import {findFormulas} from "../../text/formulas.js";
import type {Passage} from "../../text/passages.js";
import {plainMaths} from "./plain-maths.js";

/** A label may have so many characters, and is looked for within so many of its value. */
const [LONGEST, REACH] = [30, 200];

const ALGEBRA = String.raw`(?:(?<![a-zA-Z\\'’])[a-zA-Z](?![a-zA-Z])|[\d +*/×^=-]|(?<!\\)[()]|\.(?=\d))*`;
const [ALGEBRA_BEFORE, ALGEBRA_AFTER] = [new RegExp(`${ALGEBRA}$`), new RegExp(`^${ALGEBRA}`)];
const RELATION = String.raw`[<>]=?|[=≈≤≥]|\\(?:approx|equiv|[lgn]eq?)(?![a-z])`;
const BREAK = String.raw`\\\\|\\(?:q?quad|implies|[rR]ightarrow|iff|(?:begin|end)\{[a-z*]+\})|\\text\{ *(?:and|or|so|if|for) *\}|[,;:](?=\s)`;
const PARTING = new RegExp(String.raw`(${BREAK})|(${RELATION})|\\.|[({]|[)}]`, "g");
const SMALL_WORDS =
  "a an the is are was be of to in on at by as for from with and or but so that this which we it if then " +
  "because since now have has get gives us our its will there than also only";
const IS_SMALL = new Set(SMALL_WORDS.split(" "));

const formulasOf = memoised(findFormulas, 512);

/** The calculation that gives a value, or else the short equation or the few words that hold it, or the bare value. */
export function stepLabel(text: string, landmark: Landmark): string {
  const {key, value, start, end, role} = landmark;
  const written = text.slice(start, end).trim();
  if (value !== undefined) {
    const shown = +value.toFixed(2);
    return plainMaths(`${written.split("=")[0]} ${Math.abs(shown - value) < 1e-9 ? "=" : "≈"} ${shown}`);
  }
  if (typeof key === "string") return written.replace(/\s+/g, " ");
  const sign = /(?<![\w)}] ?)[-−]$/.exec(text.slice(Math.max(0, start - 3), start))?.[0] ?? "";
  const plain = plainMaths(sign + written.replace(/\\text\{[^}]*\}|(?<![\\a-z])[a-z]{2,}/g, ""));
  const own = isWhole(plain) ? plain : plain.replace(/^\(/, "");
  if (role === RESULT) return own;
  const formula = formulaAround(text, landmark);
  const fits = (label: string): boolean => label.length <= LONGEST && isWhole(label) && !isBare(label);
  const stated = equationsAt(text, formula, landmark).find(fits);
  if (stated) return stated;
  if (role !== MENTIONED && !isBare(own)) return own;
  return phrasesAt(text, formula).find(fits) ?? (isBare(own) ? own : String(key));
}

/** Whether a label is only a number, which tells a reader nothing. */
export function isBare(label: string): boolean {
  return /^\(?−?[\d.,]*√?[\d.,]+(?:\/\d+)?[%°]?\)?$/.test(label);
}

/** Whether it has no LaTeX left, and closes the brackets that it opens. */
function isWhole(label: string): boolean {
  return !label.includes("\\") && label.split(/[([]/).length === label.split(/[)\]]/).length;
}

/** The formula that holds a place, without its delimiters. In plain text, the letters and signs next to it. */
function formulaAround(text: string, {start, end}: Passage): Passage {
  const formula = formulasOf(text).find((each) => each.start <= start && end <= each.end);
  if (formula) {
    const from = text.indexOf(formula.tex, formula.start);
    return {start: from, end: from + formula.tex.length};
  }
  const before = ALGEBRA_BEFORE.exec(text.slice(Math.max(0, start - LONGEST), start))?.[0] ?? "";
  const after = ALGEBRA_AFTER.exec(text.slice(end, end + LONGEST))?.[0] ?? "";
  return {
    start: start - before.replace(/^(?:[ *)=+/]|- |[aAI] (?=\d))+/, "").length,
    end: end + after.replace(/(?:[ *(=+/-]|(?<=\d) [aA])+$/, "").length
  };
}

/** Ways to quote the statement that holds a place, the fullest first. Of a chain of equals, it keeps two sides. */
function equationsAt(text: string, formula: Passage, place: Passage): string[] {
  let sides: Passage[] = [];
  let [from, to, depth] = [formula.start, formula.end, 0];
  for (const {0: sign, 1: isBreak, 2: isRelation, index} of text.slice(from, to).matchAll(PARTING)) {
    const at = formula.start + index;
    depth += "({".includes(sign) ? 1 : ")}".includes(sign) ? -1 : 0;
    if (depth !== 0 || !(isBreak || isRelation)) continue;
    if (isBreak && at >= place.start) {
      to = at;
      break;
    }
    sides = isBreak ? [] : [...sides, {start: from, end: at}];
    from = at + sign.length;
  }
  sides.push({start: from, end: to});
  const [own, last] = [sides.findIndex(({end}) => end > place.start), sides.length - 1];
  if (own < 0 || depth < 0) return [];
  const quote = (start: number, end: number): string =>
    end - start > REACH ? "\\" : plainMaths(text.slice(start, end)).replace(/[.,;: ]+$/, "");
  const isChain = sides.slice(1).every(({start}) => text[start - 1] === "=" && !/[<>]/.test(text[start - 2]));
  const ends = (i: number, j: number): string[] =>
    i < 0 || j > last || i === j
      ? []
      : j === i + 1 || !isChain
        ? [quote(sides[i].start, sides[j].end)]
        : [`${quote(sides[i].start, sides[i].end)} = ${quote(sides[j].start, sides[j].end)}`];
  const alone = quote(sides[own].start, sides[own].end);
  const onward = isBare(alone) ? [] : ends(own, last);
  return [...onward, ...ends(0, own), ...ends(own - 1, own), ...ends(own, own + 1), alone].filter((label) =>
    /^[^=×+].*[^=×+−]$/.test(label)
  );
}

/** A short formula or a number with the words after it, as in "16 small squares", or before it: "divisible by 3". */
function phrasesAt(text: string, {start, end}: Passage): string[] {
  if (end - start > LONGEST) return [];
  const own = plainMaths(text.slice(start, end));
  const before = /(?:[a-zA-Z'’]+ ){1,4}(?=(?:\\\(|\\?\$|\*\*)? ?$)/.exec(text.slice(Math.max(0, start - 60), start));
  const after = /^ ?(?:\\\)|\$|\*\*)?((?: [a-z]+(?:-[a-z]+)?){1,2})/.exec(text.slice(end, end + 60));
  const [leading, following] = [before?.[0], after?.[1]].map((words) => words?.trim().split(" ") ?? []);
  const isSmall = (word: string): boolean => IS_SMALL.has(word.toLowerCase());
  const noun = following.slice(0, [...following, "a"].findIndex(isSmall));
  return [
    ...[2, 1].flatMap((count) => (noun.length >= count ? `${own} ${noun.slice(0, count).join(" ")}` : [])),
    ...leading.flatMap((word, i) => (isSmall(word) ? [] : `${leading.slice(i).join(" ")} ${own}`))
  ];
}
