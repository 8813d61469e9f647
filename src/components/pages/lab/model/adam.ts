/** Adam (Kingma and Ba, arXiv 1412.6980), climbing. Each call of the result moves `weights` by one gradient. */
export function adam(weights: Float64Array, rate: number): (gradient: Float64Array) => void {
  const [beta1, beta2, epsilon] = [0.9, 0.999, 1e-8];
  const mean = new Float64Array(weights.length);
  const square = new Float64Array(weights.length);
  let t = 0;
  return (gradient) => {
    t++;
    const [bias1, bias2] = [1 - beta1 ** t, 1 - beta2 ** t];
    for (let i = 0; i < weights.length; i++) {
      mean[i] = beta1 * mean[i] + (1 - beta1) * gradient[i];
      square[i] = beta2 * square[i] + (1 - beta2) * gradient[i] ** 2;
      weights[i] += (rate * mean[i]) / bias1 / (Math.sqrt(square[i] / bias2) + epsilon);
    }
  };
}
