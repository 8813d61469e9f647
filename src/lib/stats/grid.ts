const EVERY_K_UP_TO = 2048;
const VOTE_ENDS = 128;
const VOTE_STEP = 0.05;

/** Every k up to n; for n above 2,048, a logarithmic grid that holds n, the powers of two and the round numbers. */
export function reportedKs(n: number): number[] {
  if (n <= EVERY_K_UP_TO) return Array.from({length: n}, (_, i) => i + 1);
  const ks = [n];
  for (let i = 0; 2 ** (i / 128) < n; i++) ks.push(Math.round(2 ** (i / 128)));
  for (let unit = 100; unit < n; unit *= 10) for (let k = unit; k < Math.min(n, 10 * unit); k += unit) ks.push(k);
  return ascending(ks);
}

/**
 * The ks at which a problem's maj@k is kept: the first 128, the last 128, and even steps of log(k / (n − k)) between.
 * A close vote changes as fast when the last samples are drawn as when the first are.
 */
export function voteGrid(n: number): number[] {
  const ks: number[] = [];
  for (let k = 1; k <= Math.min(n, VOTE_ENDS); k++) ks.push(k, n + 1 - k);
  for (let odds = VOTE_ENDS / (n - VOTE_ENDS); odds > 0 && odds < n / VOTE_ENDS; odds *= 1 + VOTE_STEP) {
    ks.push(Math.round((n * odds) / (1 + odds)));
  }
  return ascending(ks);
}

/** The positions in `ks` of the powers of two and of the last k, for a table. */
export function doublings(ks: readonly number[]): number[] {
  return [...ks.keys()].filter((i) => Number.isInteger(Math.log2(ks[i])) || i === ks.length - 1);
}

/** The positions in `ks` of at most `count` of them, log-spaced, with the first and the last. */
export function logSpaced(ks: readonly number[], count: number): number[] {
  if (ks.length <= count) return ks.map((_, i) => i);
  const ratio = ks.at(-1)! / ks[0];
  return ascending(Array.from({length: count}, (_, i) => nearestIndex(ks, ks[0] * ratio ** (i / (count - 1)))));
}

/** The position of the k nearest to a value, on a log scale. */
function nearestIndex(ks: readonly number[], k: number): number {
  let [low, high] = [0, ks.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (ks[middle] <= k) low = middle;
    else high = middle;
  }
  return k * k <= ks[low] * ks[high] ? low : high;
}

/** A curve on `grid` read at ascending `ks` within it, with straight lines between its points. */
export function interpolate(grid: readonly number[], values: ArrayLike<number>, ks: readonly number[]): number[] {
  let i = 0;
  return ks.map((k) => {
    while (grid[i] < k) i++;
    if (grid[i] === k) return values[i];
    if (i === 0 || i === grid.length) throw new RangeError(`k = ${k} lies outside the curve.`);
    return values[i - 1] + ((values[i] - values[i - 1]) * (k - grid[i - 1])) / (grid[i] - grid[i - 1]);
  });
}

function ascending(numbers: number[]): number[] {
  return [...new Set(numbers)].sort((a, b) => a - b);
}
