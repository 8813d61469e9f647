/** The t at which P(|T| < t) = 0.95, for Student's distribution with a whole number of degrees of freedom. */
export function studentQuantile(degrees: number): number {
  let [low, high] = [0, Math.PI / 2];
  for (let step = 0; step < 40; step++) {
    const angle = (low + high) / 2;
    if (within(angle, degrees) < 0.95) low = angle;
    else high = angle;
  }
  return Math.sqrt(degrees) * Math.tan(low);
}

/** P(|T| < √ν tan θ): Abramowitz and Stegun, 26.7.3 and 26.7.4. */
function within(angle: number, degrees: number): number {
  const [odd, cos] = [degrees % 2, Math.cos(angle)];
  let series = 0;
  for (let power = odd, term = cos ** odd; power <= degrees - 2; power += 2) {
    series += term;
    term *= (cos * cos * (power + 1)) / (power + 2);
  }
  return odd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
}
