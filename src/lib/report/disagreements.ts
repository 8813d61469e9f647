// Where the dump's verdicts and this program's differ.
import {groupBy} from "../store/groups.js";
import type {RunSummary, SiteSample} from "./schema.js";

export interface Dispute {
  row: number;
  run: string;
  samples: number;
  /** Whether one grader finds the problem solved and the other does not. */
  flips: boolean;
}

/** Each run's disputed problems: those that flip first, then those with the most disputed samples. */
export function disputes(runs: readonly RunSummary[], rows: readonly number[]): Dispute[] {
  const all = runs.flatMap(({run, disagreements, counts: {dump, passk}}) =>
    rows
      .filter((row) => disagreements?.[row])
      .map((row) => ({
        row,
        run,
        samples: disagreements![row],
        flips: !!dump && !!passk && dump.c[row] > 0 !== passk.c[row] > 0
      }))
  );
  return all.sort((a, b) => Number(b.flips) - Number(a.flips) || b.samples - a.samples);
}

export function gradersDiffer({dumpCorrect, passkCorrect}: SiteSample): boolean {
  return dumpCorrect !== null && passkCorrect !== null && dumpCorrect !== passkCorrect;
}

/** The disputed samples of one run, with those that gave the same answer together, most frequent first. */
export function disputedAnswers(samples: readonly SiteSample[], run: string): SiteSample[][] {
  const disputed = samples.filter((sample) => sample.run === run && sample.kept && gradersDiffer(sample));
  const groups = groupBy(disputed, ({answer, passkCorrect}) => JSON.stringify([answer, passkCorrect]));
  return groups.sort((a, b) => b.length - a.length);
}

/** For each problem, the samples whose verdict the last-number fallback changes. Null unless graded both ways. */
export function fallbackChanges({counts: {passk, fallback}}: RunSummary): number[] | null {
  if (!passk || !fallback) return null;
  const [before, after] = [passk, fallback].map(({c, drawnC = c}) => drawnC);
  return before.map((c, row) => Math.abs(after[row] - c));
}
