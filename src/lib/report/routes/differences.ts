// Where two traces differ: in the values that they work out, and in their words.
import {diffArrays} from "diff";
import type {Passage} from "../../text/passages.js";
import type {Landmark} from "../../grading/routes/index.js";
import type {Routed} from "./problem.js";

/** Past this many changed words, marking them would mark everything. */
const MOST_CHANGES = 1200;

export interface Differences {
  /** The landmarks that the other trace lacks. */
  landmarks: Landmark[];
  /** The stretches that it words otherwise. Null where the two have too little wording in common. */
  wording: Passage[] | null;
}

export function differences(a: Routed, b: Routed): [Differences, Differences] {
  const words = [a, b].map(({text}) => [...text.matchAll(/\\?[\p{L}]+|\d+(?:\.\d+)?|\S/gu)]);
  const [first, second] = words.map((matches) => matches.map(([word]) => word));
  const changes = diffArrays(first, second, {maxEditLength: MOST_CHANGES});
  const side = (own: Routed, other: Routed, place: 0 | 1): Differences => {
    const shared = new Set([...other.landmarks.map(({key}) => key)]);
    let at = 0;
    const wording = changes?.flatMap(({added, removed, count}) => {
      if (place === 0 ? added : removed) return [];
      const [from, to] = [words[place][at], words[place][(at += count) - 1]];
      return added || removed ? {start: from.index, end: to.index + to[0].length} : [];
    });
    return {landmarks: own.landmarks.filter(({key}) => !shared.has(key)), wording: wording ?? null};
  };
  return [side(a, b, 0), side(b, a, 1)];
}
