import {Refusal} from "../../refusal.js";
import {literalPattern, matchesOf, type Passage} from "../../text/passages.js";

const CONTEXT = 60;
const LONGEST_SHOWN = 200;
/** So many matches fit in a link. */
const MOST_PASSAGES = 100;

export interface Query {
  text: string;
  regex: boolean;
  matchCase: boolean;
}

/** How often a query matches one trace, and its first match in context. */
export interface Matches {
  count: number;
  passages: Passage[];
  before: string;
  match: string;
  after: string;
}

/** `^` and `$` match at each line. Compiling is quick whatever the pattern: only matching can run away. */
export function compileQuery({text, regex, matchCase}: Query): RegExp {
  try {
    return new RegExp(regex ? text : literalPattern(text), matchCase ? "gm" : "gim");
  } catch (error) {
    const cause = (error as Error).message.split(": ").at(-1);
    throw new Refusal(`This is not a regular expression: ${cause}.`, "Mend it, or search for it as plain text.");
  }
}

/** Null where there is none. */
export function findMatches(text: string, pattern: RegExp): Matches | null {
  const passages = matchesOf(text, pattern);
  if (passages.length === 0) return null;
  const {start} = passages[0];
  const end = Math.min(passages[0].end, start + LONGEST_SHOWN);
  return {
    count: passages.length,
    passages: passages.slice(0, MOST_PASSAGES),
    before: text.slice(Math.max(0, start - CONTEXT), start),
    match: text.slice(start, end),
    after: text.slice(end, end + CONTEXT)
  };
}
