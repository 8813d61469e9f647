/** The most text that one token can stand for when its own spelling is no guide. */
const MOST_UNREAD = 32;

/**
 * How many UTF-16 units of `text` each token covers, or null if they do not spell it. A token that holds part of a
 * character decodes to U+FFFD or to nothing; of several such in a row, the last is given all their text. Servers'
 * own offsets are no use here: they add up the lengths of these same strings.
 */
export function tokenLengths(text: string, tokens: string[]): number[] | null {
  return spell(text, tokens) ?? spell(text, tokens.map(unescapeVocabulary));
}

function spell(text: string, tokens: string[]): number[] | null {
  const lengths: number[] = [];
  let at = 0;
  let unread = 0;
  for (const token of tokens) {
    if (!token || (token.includes("\ufffd") && !text.startsWith(token, at))) {
      lengths.push(0);
      unread++;
      continue;
    }
    // Where the broken tokens before this one were left blank, it may bring their text with it.
    const from = unread && tokens[lengths.length - 1] ? at + 1 : at;
    const start = text.indexOf(token, from);
    const gap = start - at;
    // SentencePiece drops a token's leading space when it is decoded alone.
    if (start < 0 || (unread ? gap > unread * MOST_UNREAD : text.slice(at, start).trim())) return null;
    if (unread) lengths[lengths.length - 1] = gap;
    lengths.push(token.length + (unread ? 0 : gap));
    at = start + token.length;
    unread = 0;
  }
  const rest = text.length - at;
  if (rest > unread * MOST_UNREAD) return null;
  if (unread) lengths[lengths.length - 1] = rest;
  return lengths;
}

/** As vocabularies spell a space, a new line and a tab. */
function unescapeVocabulary(token: string): string {
  return token.replace(/[Ġ▁]/g, " ").replace(/Ċ/g, "\n").replace(/ĉ/g, "\t");
}
