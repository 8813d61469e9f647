export interface Node {
  t: number;
  weight: number;
}

const rules: Node[][] = [];

/** The Gauss–Legendre rule on [0, 1], exact for polynomials of degree below 2 × count. */
export function gaussNodes(count: number): Node[] {
  return (rules[count] ??= Array.from({length: count}, (_, i) => legendreRoot(count, i)));
}

/** Newton's method on the Legendre polynomial, from the usual cosine guess. */
function legendreRoot(degree: number, index: number): Node {
  let x = Math.cos((Math.PI * (index + 0.75)) / (degree + 0.5));
  let slope = 1;
  for (let round = 0; round < 8; round++) {
    let [before, value] = [1, x];
    for (let d = 2; d <= degree; d++) [before, value] = [value, ((2 * d - 1) * x * value - (d - 1) * before) / d];
    slope = (degree * (x * value - before)) / (x * x - 1);
    x -= value / slope;
  }
  return {t: (1 + x) / 2, weight: 1 / ((1 - x * x) * slope * slope)};
}
