// The places in a long trace that a reader may want to jump to.
import {copiesIn, findLoops} from "./loops.js";
import {thinkingSections} from "./thinking.js";
import {whole} from "./words.js";

export interface Stop {
  start: number;
  label: string;
}

/** A line that is a heading, names a step, or turns against what came before. */
const SIGNPOST =
  /^(?:#{1,6} |(?:\d+\. )?\*\*[^*\n]{3,80}\*\*|(?:Step|Case|Method|Approach) \d|(?:But )?wait\b|Alternatively|Actually|Hold on|Let me (?:check|verify|double|try|re)).*/gim;
/** Stops are about this many characters apart at most, and signposts at least. */
const [WIDEST_GAP, NARROWEST_GAP] = [3000, 200];
const LONGEST_LABEL = 60;

/** In order. `further` are stops that the caller knows of, such as the answer. */
export function outlineOf(text: string, further: readonly Stop[] = []): Stop[] {
  const loops = findLoops(text);
  const stops = [...further, ...loops.map((loop) => ({start: loop.start, label: loopLabel(copiesIn(loop))}))];
  for (const [i, {start, thinking}] of thinkingSections(text).entries())
    if (thinking || i > 0) stops.push({start, label: thinking ? "Thinking" : "After thinking"});

  const signposts = new Set(Array.from(text.matchAll(SIGNPOST), ({index}) => index));
  let last = -NARROWEST_GAP;
  for (const {0: line, index} of text.matchAll(/.+/g)) {
    if (!/\p{L}{3}/u.test(line)) continue;
    if (loops.some(({start, end}) => index >= start && index < end)) continue;
    if (index - last < (signposts.has(index) ? NARROWEST_GAP : WIDEST_GAP)) continue;
    const label = shortened(line);
    if (!stops.some((stop) => stop.label === label)) stops.push({start: (last = index), label});
  }
  return stops.sort((a, b) => a.start - b.start);
}

function loopLabel(copies: number): string {
  return `A loop: the same text ${whole(copies)} times`;
}

function shortened(line: string): string {
  const plain = line.replace(/^#+ |\*\*|\\[()]/g, "").trim();
  return plain.length > LONGEST_LABEL ? `${plain.slice(0, LONGEST_LABEL - 1)}…` : plain;
}
