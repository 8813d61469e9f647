/** A stretch of a text, in UTF-16 units. */
export interface Passage {
  start: number;
  end: number;
}

/** "12-30,55-60", for an address. Null for none. */
export function formatPassages(passages: readonly Passage[] = []): string | null {
  return passages.map(({start, end}) => `${start}-${end}`).join() || null;
}

export function parsePassages(text: string | null): Passage[] {
  const pairs = (text ?? "").matchAll(/(\d+)-(\d+)/g);
  return Array.from(pairs, ([, start, end]) => ({start: +start, end: +end})).filter(({start, end}) => start < end);
}

/** Where a global pattern matches. A match of no characters, as `x*` finds everywhere, does not count. */
export function matchesOf(text: string, pattern: RegExp): Passage[] {
  const passages: Passage[] = [];
  for (const {0: match, index} of text.matchAll(pattern))
    if (match) passages.push({start: index, end: index + match.length});
  return passages;
}

/** A regular expression's source that matches just this text. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
