// Finds where a model is stuck, and writes one passage again and again, word for word.
import type {Passage} from "./passages.js";

/** Copies of one passage with nothing between them. The last may be cut short. */
export interface Loop extends Passage {
  /** The length of one copy. */
  period: number;
}

const FEWEST_COPIES = 3;
/** The copies together. Less is more often a ruler, a row of zeros or a recurring decimal. */
const SHORTEST_LOOP = 200;
const LONGEST_PERIOD = 20_000;

/** Every so often a few characters are looked for further on. Each place where they come again gives a period to try. */
const [STRIDE, PROBE, PERIODS_TRIED] = [64, 24, 4];

export function findLoops(text: string): Loop[] {
  const loops: Loop[] = [];
  if (text.length < SHORTEST_LOOP) return loops;
  for (let at = 0; at + PROBE < text.length; at += STRIDE) {
    const loop = loopAt(text, at, loops.at(-1)?.end ?? 0);
    if (!loop) continue;
    loops.push(loop);
    at = loop.end - STRIDE;
  }
  return loops;
}

/** How many whole copies a loop has. */
export function copiesIn({start, end, period}: Loop): number {
  return Math.floor((end - start) / period);
}

function loopAt(text: string, at: number, earliest: number): Loop | null {
  const [probe, ahead] = [text.slice(at, at + PROBE), text.slice(at, at + LONGEST_PERIOD + PROBE)];
  for (let tried = 0, period = 0; tried < PERIODS_TRIED; tried++) {
    period = ahead.indexOf(probe, period + 1);
    if (period < 0) break;
    let [start, end] = [at, at + period + PROBE];
    while (start > earliest && text[start - 1] === text[start - 1 + period]) start--;
    while (end < text.length && text[end] === text[end - period]) end++;
    if (end - start >= Math.max(SHORTEST_LOOP, FEWEST_COPIES * period)) return {start, end, period};
  }
  return null;
}

/** All of a loop but its first copy, from the start of a paragraph, a line, a sentence or a word where it has one. */
export function repeatsIn(text: string, {start, end, period}: Loop): Passage {
  const second = text.slice(start + period - 1, start + 2 * period);
  const cut = /\n\n+/.exec(second) ?? /\n/.exec(second) ?? /[.!?] /.exec(second) ?? / /.exec(second);
  const from = start + period + (cut ? cut.index + cut[0].length - 1 : 0);
  // What follows a loop may begin as a copy does, and keeps those words.
  return {start: from, end: end === text.length ? end : end - ((end - from) % period)};
}
