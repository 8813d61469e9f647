// Answers given as a field of an object: {"reasoning": "…", "answer": "36"}. Models often write LaTeX without JSON's
// escapes, and sometimes Python's quotes, so the object is scanned and not parsed.

import type {Span} from "../types.js";
import {type Box, isBlank, isMentioned} from "./boxes.js";

const MAX_OBJECTS = 40;
const QUOTED = String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?`;
const OBJECT = /\{\s{0,40}["'][^"'\n]{1,60}["']\s{0,4}:/g;
const TOKEN = new RegExp(String.raw`${QUOTED}|[{}[\]]`, "g");
const KEY = /["'](?:(final|correct(?:ed)?|revised)[_ ]?)?(?:answer|答案)["']\s{0,4}:\s{0,40}/iy;
const BARE = String.raw`(?:[-\d.\\]|true|false|null|[A-Z])(?:[^\n{}"']|\{[^\n{}]{0,60}\}){0,200}`;
const VALUE = new RegExp(String.raw`(${QUOTED})|\[([^[\]{}]{0,600})\]|${BARE}|[[{]`, "y");
const VALUE_END = /\s{0,40}(?:[,}]|$)|\s{0,40}\n|(?<=,\s{0,40})/y;
const EXAMPLE = /(?:\bexample|e\.g\.|\bsuch as|\bformat is|\blike)[\s:,`]{0,6}$/i;

interface Field extends Span {
  /** Whether its end is in the text. */
  closed: boolean;
}

/** Where `\frac` or `\times` would turn into a control character, the text was not escaped. */
function unescaped(inside: string): string {
  try {
    const text: string = JSON.parse(`"${inside}"`);
    return /[\b\f\r\t]|\n(?:eq?|u|ot)\b/.test(text) ? inside : text;
  } catch {
    return inside.replace(/\\\\(?=[a-zA-Z]{2})/g, "\\");
  }
}

function fieldAt(text: string, start: number): Field | null {
  VALUE.lastIndex = start;
  const match = VALUE.exec(text);
  if (!match) return null;
  const [all, quoted, list] = match;
  const end = (VALUE_END.lastIndex = start + all.length);
  // A record, or `"5" or "6"`, stands in the answer's place and gives none.
  if (/^[[{]$/.test(all) || !VALUE_END.test(text)) return {text: "", start, end, closed: true};
  if (quoted !== undefined || list !== undefined) {
    const inside = all.slice(1, -1);
    const closed = list !== undefined || (all.length > 1 && all.endsWith(all[0]));
    return {text: unescaped(list?.replace(/["']/g, "") ?? inside), start: start + 1, end: end - 1, closed};
  }
  const bare = all.trimEnd().replace(/,$/, "");
  const value = /^(?:null|None)$/.test(bare) ? "" : bare;
  return {text: value, start, end: start + bare.length, closed: end < text.length};
}

/** The object's own answer, not one of a step inside it, and where the object ends (−1 if it never does). */
function scanObject(text: string, from: number): {field: Field | null; end: number} {
  let field: Field | null = null;
  let [depth, isFinal] = [0, false];
  TOKEN.lastIndex = from;
  for (let token; (token = TOKEN.exec(text));) {
    if (token[0] === "{" || token[0] === "[") depth++;
    else if (token[0] === "}" || token[0] === "]") depth--;
    if (depth === 0) return {field, end: TOKEN.lastIndex};
    KEY.lastIndex = token.index;
    const key = depth === 1 ? KEY.exec(text) : null;
    if (key && (key[1] || !isFinal)) [field, isFinal] = [fieldAt(text, KEY.lastIndex), !!key[1]];
  }
  return {field, end: -1};
}

/**
 * `boxes` with each object that has an answer as one more box, in place of any boxes inside it.
 * @param answerIn The answer that a field's text gives, if any.
 */
export function withObjects(text: string, boxes: Box[], answerIn: (field: string) => Span | null): Box[] {
  const objects: Box[] = [];
  OBJECT.lastIndex = 0;
  for (let at = 0, match; at >= 0 && (match = OBJECT.exec(text));) {
    const {field, end} = scanObject(text, match.index);
    if (field) objects.push({...field, from: match.index, to: end < 0 ? field.end : end});
    OBJECT.lastIndex = at = end;
  }
  const isExample = ({from, to}: Box): boolean =>
    EXAMPLE.test(text.slice(Math.max(0, from - 20), from)) && /\w/.test(text.slice(to, to + 40));
  // `\boxed{"answer": 5}` is a box already.
  const answers = objects
    .slice(-MAX_OBJECTS)
    .filter((object) => !boxes.some((box) => box.from < object.from && object.from < box.to))
    .filter((object) => !isExample(object) && !(isBlank(object.text) && isMentioned(text, object)))
    .map((object) => ({...object, text: isBlank(object.text) ? "" : (answerIn(object.text)?.text ?? "")}));
  if (answers.length === 0) return boxes;
  const outside = boxes.filter((box) => !answers.some(({from, to}) => from < box.from && box.from < to));
  return [...outside, ...answers].sort((a, b) => a.from - b.from);
}
