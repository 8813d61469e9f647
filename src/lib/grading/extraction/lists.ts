// Several boxes that make one answer, as in "the roots are \boxed{2} and \boxed{3}".

import {type Claim, CORRECTION, differ, isRounding} from "./claim.js";

const MAX_JOINED = 24;
const SEQUEL = /\b(?:so|thus|therefore|hence|then|finally|giving|gives|which|answer|get)\b/i;

export interface List extends Claim {
  /** How many boxes it takes in. */
  count: number;
  /** Whether they differ and are joined by "or". */
  alternatives: boolean;
}

const CHINESE: [RegExp, string][] = [
  [/或者?是?|还是/g, " or "],
  [/(?<![一-鿿])(?:以及|并且|[和与及且])/g, " and "],
  [/约(?:等于|为)/g, " about "],
  [/所以|因此|于是|从而|答案|[故则得]/g, " so "],
  [/[，、；]/g, ","],
  [/[。．]/g, ". "]
];

/** The word that joins two neighbouring boxes, or null if the later one stands alone. */
function joiner(gap: string): string | null {
  if (gap.length > 160) return null;
  const english = CHINESE.reduce((text, [pattern, word]) => text.replace(pattern, word), gap);
  const words = english.replace(/\\[()[\],; ]|\\q?quad|\\text\w*|[${}*&]|\\\\/g, " ").trim();
  if (/\\approx|≈|approximately|\babout\b/.test(words) && words.length < 40) return "≈";
  if (CORRECTION.test(words) || SEQUEL.test(words)) return null;
  if (/^[.,;]?\s*(?:(?:the )?other|another|the second) (?:solution|root|value)\b[^.]*$/i.test(words)) return "and";
  if (/^\/$|^[.,;]?\s*(?:option|possibility|candidate|guess) \w:?$/i.test(words)) return "or";
  if (/^[.,;]?\s*or\b/i.test(words) && !/\.\s/.test(words.slice(2))) return "or";
  if (/[.!?]\s+\S/.test(words.replace(/(?<=^|\n)\s*\d\. /g, ""))) return null;
  if (/\bor\b|\\(?:lor|vee)\b/.test(words)) return "or";
  if (/\band\b/.test(words)) return "and";
  // One short word may be the "or" of another language.
  if (/^,?\s*(?!(?:is|equals|but)$)[^\P{L}一-鿿]{1,6}$/u.test(words)) return "or";
  return /^[,;]?\s*(?:[-•]|\d\.)?\s*(?:[\w\\(), ]{1,12}=)?$/.test(words) ? "," : null;
}

/** The last box, together with the boxes that are listed with it. */
export function lastList(text: string, boxes: Claim[]): List {
  let [items, word, count] = [boxes.slice(-1), ",", 1];
  for (; count < Math.min(boxes.length, MAX_JOINED); count++) {
    const [box, next] = [boxes.at(-count - 1)!, boxes.at(-count)!];
    const found = joiner(text.slice(box.to, next.from));
    if (!found) break;
    if (found === "≈" || (found === "or" && !/^[-\d.]+$/.test(box.text) && isRounding(box, next)))
      items = [box, ...items.slice(1)];
    else if (differ(box, items[0]) && items.every((item) => item.text !== box.text)) {
      [items, word] = [[box, ...items], word === "," ? found : word];
    }
  }
  // `x = \boxed{1}, y = \boxed{2}` keeps its names, which fix the order.
  const named = (box: Claim): string =>
    /(?<![\w\\])[a-zA-Z](?:_\d)? ?= ?$/.exec(text.slice(Math.max(0, box.from - 8), box.from))?.[0] ?? "";
  const parts = items.map((box) => (items.length > 1 && items.every(named) ? named(box) : "") + box.text);
  return {
    text: parts.join(word === "," ? ", " : ` \\text{ ${word} } `),
    start: items[0].start,
    end: items.at(-1)!.end,
    from: items[0].from,
    to: boxes.at(-1)!.to,
    count,
    alternatives: word === "or"
  };
}
