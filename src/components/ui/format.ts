// The number formats of computed sentences, for values that may be unknown. Unknown is a dash, never a zero.
import * as words from "../../lib/text/words.js";

export {counted as plural} from "../../lib/text/words.js";

const UNKNOWN = "–";

type Maybe = number | null | undefined;

/** 0.1234 → "12.3%". A share is never rounded to none or to all. */
export function percent(share: Maybe, digits = 1): string {
  return known(share) ? words.percent(share, digits) : UNKNOWN;
}

/** A difference of shares in percentage points, with its sign: 0.031 → "+3.1". */
export function points(difference: Maybe, digits = 1): string {
  return known(difference) ? words.signedPoints(difference, digits) : UNKNOWN;
}

/** 1280 → "1,280". */
export function count(value: Maybe): string {
  return known(value) ? words.whole(value) : UNKNOWN;
}

export function decimal(value: Maybe, digits = 2): string {
  if (!known(value)) return UNKNOWN;
  formats[digits] ??= new Intl.NumberFormat("en-GB", {minimumFractionDigits: digits, maximumFractionDigits: digits});
  const text = formats[digits].format(Math.abs(value));
  return value < 0 && /[1-9]/.test(text) ? `−${text}` : text;
}

/** A number of any size, short enough to read. It keeps every whole digit, and is never rounded to nothing. */
export function numberText(value: number): string {
  return String(Number.isInteger(value) ? value : Math.abs(value) >= 100 ? +value.toFixed(2) : +value.toPrecision(4));
}

/** "a, b and c". */
export function list(items: readonly string[]): string {
  return words.listed(items, Infinity);
}

const formats: Intl.NumberFormat[] = [];

function known(value: Maybe): value is number {
  return value != null && Number.isFinite(value);
}
