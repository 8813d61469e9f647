// Numbers as they are written in computed sentences.

/** 0.6154 → "61.5%". A share is never rounded to none or to all. */
export function percent(share: number, digits = 1): string {
  const step = 10 ** -digits;
  if (share > 1e-12 && 100 * share < step / 2) return `<${step.toFixed(digits)}%`;
  if (share < 1 - 1e-12 && 100 * share >= 100 - step / 2) return `>${(100 - step).toFixed(digits)}%`;
  return `${(100 * share).toFixed(digits)}%`;
}

/** A share on an axis, with only the digits that it needs: 0.25 → "25%", 0.025 → "2.5%". */
export function percentTick(share: number): string {
  return `${+(100 * share).toFixed(2)}%`.replace("-", "−");
}

/** "rises from 40.0% to 62.5%", or "stays at 40.0%". */
export function changeWords(from: number, to: number, digits = 1): string {
  const [a, b] = [percent(from, digits), percent(to, digits)];
  return a === b ? `stays at ${a}` : `${to > from ? "rises" : "falls"} from ${a} to ${b}`;
}

/** The size of a difference between shares: −0.032 → "3.2 points". */
export function points(difference: number): string {
  const size = 100 * Math.abs(difference);
  return size > 1e-7 && size < 0.05 ? "under 0.1 points" : `${size.toFixed(1)} points`;
}

/** A difference between shares, in points: −0.032 → "−3.2". */
export function signedPoints(difference: number, digits = 1): string {
  const size = (100 * Math.abs(difference)).toFixed(digits);
  return Number(size) === 0 ? size : `${difference < 0 ? "−" : "+"}${size}`;
}

/** 1024 → "1,024". */
export function whole(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 problem", "1,024 problems". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${whole(count)} ${count === 1 ? one : many}`;
}

/** "a, b and c", or past the limit "a, b and 4 more". */
export function listed(items: readonly string[], limit = 5): string {
  const shown =
    items.length > limit ? [...items.slice(0, limit - 1), `${whole(items.length - limit + 1)} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}
