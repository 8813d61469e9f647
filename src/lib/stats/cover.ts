import type {Count} from "./count.js";

/** Whether c/n ≥ τ, for a τ such as 0.1 + 0.2 too. */
export function covers({n, c}: Count, tau: number): boolean {
  return c / n >= tau - 1e-12;
}

/** Cover@τ: the share of problems with c/n ≥ τ. */
export function coverAt(counts: readonly Count[], tau: number): number {
  return counts.filter((count) => covers(count, tau)).length / counts.length;
}

/** The steps of Cover@τ for τ above 0. Each value holds from the τ before it, exclusive, up to its own. */
export function coverCurve(counts: readonly Count[]): {tau: number; cover: number}[] {
  const taus = [...new Set([...counts.map(({n, c}) => c / n), 1])].filter((tau) => tau > 0).sort((a, b) => a - b);
  return taus.map((tau) => ({tau, cover: coverAt(counts, tau)}));
}
