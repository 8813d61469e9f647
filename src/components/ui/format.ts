// Unknown is always a dash, never a zero.

const UNKNOWN = "–";

type Maybe = number | null | undefined;

/** 0.1234 → "12.3%". A share is never rounded to none or to all. */
export function percent(share: Maybe, digits = 1): string {
  if (!known(share)) return UNKNOWN;
  const step = 10 ** -digits;
  if (share > 1e-12 && share * 100 < step / 2) return `<${decimal(step, digits)}%`;
  if (share < 1 - 1e-12 && share * 100 >= 100 - step / 2) return `>${decimal(100 - step, digits)}%`;
  return `${decimal(share * 100, digits)}%`;
}

/** A difference of shares in percentage points, with its sign: 0.031 → "+3.1". */
export function points(difference: Maybe, digits = 1): string {
  if (!known(difference)) return UNKNOWN;
  const text = decimal(difference * 100, digits);
  return difference > 0 && /[1-9]/.test(text) ? `+${text}` : text;
}

/** 1280 → "1,280". */
export function count(value: Maybe): string {
  return decimal(value, 0);
}

export function decimal(value: Maybe, digits = 2): string {
  if (!known(value)) return UNKNOWN;
  formats[digits] ??= new Intl.NumberFormat("en-GB", {minimumFractionDigits: digits, maximumFractionDigits: digits});
  const text = formats[digits].format(Math.abs(value));
  return value < 0 && /[1-9]/.test(text) ? `−${text}` : text;
}

/** "1 problem", "1,280 problems". */
export function plural(value: number, one: string, many = `${one}s`): string {
  return `${count(value)} ${value === 1 ? one : many}`;
}

/** "a, b and c". */
export function list(items: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

const formats: Intl.NumberFormat[] = [];

function known(value: Maybe): value is number {
  return value != null && Number.isFinite(value);
}
