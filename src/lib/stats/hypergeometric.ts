/** The chance of each number of successes, from 0, among `draws` of n samples of which c are successes. */
export function hypergeometric(n: number, c: number, draws: number): number[] {
  const [least, most] = [Math.max(0, draws - (n - c)), Math.min(c, draws)];
  const mode = Math.min(most, Math.floor(((draws + 1) * (c + 1)) / (n + 2)));
  const rise = (x: number): number => ((c - x) * (draws - x)) / ((x + 1) * (n - c - draws + x + 1));
  // Outwards from the mode, so that nothing overflows.
  const chances = new Array<number>(most + 1).fill(0);
  chances[mode] = 1;
  for (let x = mode; x < most; x++) chances[x + 1] = chances[x] * rise(x);
  for (let x = mode; x > least; x--) chances[x - 1] = chances[x] / rise(x - 1);
  const total = chances.reduce((a, b) => a + b);
  return chances.map((chance) => chance / total);
}
