/** The chances of `first`, `first + 1`, … `last` successes. The tails beyond are left out. */
export interface Binomial {
  first: number;
  last: number;
  chances: number[];
}

/** The binomial distribution for 0 < p < 1, without the values less than `cutoff` times as likely as the mode. */
export function binomial(n: number, p: number, cutoff: number): Binomial {
  const mode = Math.floor((n + 1) * p);
  const odds = p / (1 - p);
  const chances = [1];
  for (let i = mode, chance = 1; i > 0 && (chance *= i / (n - i + 1) / odds) > cutoff; i--) chances.push(chance);
  const first = mode - chances.reverse().length + 1;
  for (let i = mode, chance = 1; i < n && (chance *= (odds * (n - i)) / (i + 1)) > cutoff; i++) chances.push(chance);
  const total = chances.reduce((a, b) => a + b);
  for (let i = 0; i < chances.length; i++) chances[i] /= total;
  return {first, last: first + chances.length - 1, chances};
}
