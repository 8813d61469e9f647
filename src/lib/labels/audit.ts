export const AUDIT_THRESHOLD = 0.05;

/**
 * Which of one run's problems the paper's audit reads: those with accuracy above 0 and below the threshold. The audit
 * queue is every correct trace that the run has for them. Where n is too small for such an accuracy to exist, the
 * rarest stand in: a problem with one correct sample, or with the run's lowest accuracy above 0.
 */
export function auditProblems(n: readonly number[], c: readonly number[], threshold = AUDIT_THRESHOLD): boolean[] {
  const accuracy = c.map((correct, i) => (correct > 0 ? correct / n[i] : Infinity));
  const lowest = accuracy.reduce((a, b) => Math.min(a, b), Infinity);
  return accuracy.map(
    (share, i) =>
      c[i] > 0 && (share < threshold || (tooFewSamples(n[i], threshold) && (c[i] === 1 || share === lowest)))
  );
}

/** Whether even one correct sample in n reaches the threshold. */
export function tooFewSamples(n: number, threshold: number): boolean {
  return n > 0 && 1 / n >= threshold;
}
