import {Refusal} from "../../refusal.js";

const CONTEXT = 60;
const LONGEST_SHOWN = 200;

export interface Query {
  text: string;
  regex: boolean;
  matchCase: boolean;
}

/** How often a query matches one trace, and its first match in context. */
export interface Matches {
  count: number;
  before: string;
  match: string;
  after: string;
}

/** `^` and `$` match at each line. Compiling is quick whatever the pattern: only matching can run away. */
export function compileQuery({text, regex, matchCase}: Query): RegExp {
  try {
    return new RegExp(regex ? text : text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), matchCase ? "gm" : "gim");
  } catch (error) {
    const cause = (error as Error).message.split(": ").at(-1);
    throw new Refusal(`This is not a regular expression: ${cause}.`, "Mend it, or search for it as plain text.");
  }
}

/** Null where there is none. A match of no characters, as `x*` finds everywhere, does not count. */
export function findMatches(text: string, pattern: RegExp): Matches | null {
  let matches: Matches | null = null;
  for (const {0: match, index} of text.matchAll(pattern)) {
    if (!match) continue;
    const end = index + Math.min(match.length, LONGEST_SHOWN);
    matches ??= {
      count: 0,
      before: text.slice(Math.max(0, index - CONTEXT), index),
      match: text.slice(index, end),
      after: text.slice(end, end + CONTEXT)
    };
    matches.count++;
  }
  return matches;
}
