import {summaryUnder} from "../../../src/lib/report/summary.js";

/** A run's summary from its counts. `n` is one number or a list. */
export function runSummary(run, n, c, {blank = null, maj = null, counts = {}, ...more} = {}) {
  return {
    run,
    holds: "counts",
    settings: {},
    verdicts: "dump",
    n: Array.isArray(n) ? n : c.map(() => n),
    counts: {standing: {c, blank, entropy: null, maj}, ...counts},
    tokens: null,
    truncated: null,
    repeated: null,
    undecided: null,
    disagreements: null,
    ...more
  };
}

export function benchmarkSummary(runs, more = {}) {
  const problems = runs[0].n.map((_, i) => `p${i}`);
  const stored = {
    name: "quiz",
    kind: "math",
    grading: {},
    problems,
    choices: problems.map(() => 0),
    unreadableGolds: [],
    runs,
    ...more
  };
  return summaryUnder(stored, "standing");
}

export const PAIR = [
  {name: "base", role: "base", parent: null, step: null, algorithm: null},
  {name: "rl", role: "rl", parent: "base", step: null, algorithm: null}
];
