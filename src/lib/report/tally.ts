// From samples to counts, under each set of verdicts.
import type {Sample} from "../model/sample.js";
import type {Tally, VerdictSet} from "../model/study.js";
import {standingGrader, whatCounts, type Graded, type VerdictRule} from "../model/verdict.js";
import {sum, type Count} from "../stats/count.js";
import {answerEntropy} from "../stats/entropy.js";
import type {Counts, StoredRun} from "./schema.js";

/** Shorter responses can recur by chance. */
export const LONG_RESPONSE = 400;

/** One sample, or `copies` of them that differ only in their text. `tokens` is then their sum. */
export interface Alike extends Graded, Pick<Sample, "tokens" | "finish" | "outcome"> {
  copies?: number;
}

export interface ProblemSamples {
  samples: Alike[];
  /** What parts that hold only counts add. */
  bare?: Count;
  /** Long responses that repeat an earlier one word for word. */
  repeated: number;
}

export interface CountedRun {
  summary: StoredRun;
  /** For each set of verdicts under which the answers can vote. */
  tallies: Map<VerdictSet, Tally[]>;
}

/** Null where a sample has no verdict of this set. */
export function tally(samples: readonly (Graded & {copies?: number})[], rule: VerdictRule, bare?: Count): Tally | null {
  const groups = new Map<string, number>();
  let {n, c} = bare ?? {n: 0, c: 0};
  for (const sample of samples) {
    const [{correct, group}, copies] = [whatCounts(sample, rule), sample.copies ?? 1];
    if (correct === null) return null;
    n += copies;
    if (correct) c += copies;
    else if (group !== null) groups.set(group, (groups.get(group) ?? 0) + copies);
  }
  return {n, c, wrong: [...groups.values()].sort((a, b) => b - a)};
}

export function countsFrom(tallies: readonly Tally[], voting: boolean): Counts {
  return {
    c: tallies.map(({c}) => c),
    blank: voting ? tallies.map(({n, c, wrong}) => n - c - sum(wrong)) : null,
    entropy: voting ? tallies.map((each) => (each.n === 0 ? 0 : Math.round(answerEntropy(each) * 1e4) / 1e4)) : null,
    maj: null
  };
}

/** What each sample adds to a problem's total. Null is unknown. */
const TOTALS = {
  tokens: ({tokens}) => tokens,
  truncated: ({finish, copies = 1}) => (finish === null ? null : finish === "length" ? copies : 0),
  undecided: ({passkCorrect, outcome, copies = 1}) =>
    passkCorrect === null ? null : outcome === "undecided" ? copies : 0,
  disagreements: ({passkCorrect, dumpCorrect, copies = 1}) =>
    passkCorrect === null || dumpCorrect === null ? null : passkCorrect === dumpCorrect ? 0 : copies
} satisfies Record<string, (sample: Alike) => number | null>;

/** A set of verdicts, or a total, is given only if every sample has it. */
export function countRun(
  facts: Pick<StoredRun, "run" | "holds" | "settings" | "regrade">,
  {votes, lastNumber, reviewed}: {votes: boolean; lastNumber?: boolean; reviewed?: boolean},
  problems: Iterable<ProblemSamples>
): CountedRun {
  const {holds, regrade} = facts;
  const voting = votes && (holds === "traces" || holds === "answers");
  const sets = new Map<VerdictSet, Tally[]>([["standing", []]]);
  if (holds !== "counts") sets.set("dump", []).set("passk", []);
  if (voting && holds === "traces") sets.set("fallback", []);
  if (reviewed) sets.set("reviewed", []);
  const totals = new Map(
    holds === "counts" ? [] : Object.entries(TOTALS).map(([name, of]) => [name, {of, list: [] as number[]}])
  );
  const repeated: number[] = [];
  const graders = new Set<string>(holds === "counts" ? ["dump"] : []);

  for (const problem of problems) {
    const {samples, bare} = problem;
    for (const [verdicts, tallies] of sets) {
      const counted = tally(samples, {verdicts, regrade, lastNumber}, bare);
      if (counted) tallies.push(counted);
      else sets.delete(verdicts);
    }
    for (const [name, {of, list}] of totals) {
      const values = samples.map(of);
      if (values.every((value) => value !== null)) list.push(sum(values));
      else totals.delete(name);
    }
    for (const sample of samples) graders.add(standingGrader(sample, regrade));
    repeated.push(problem.repeated);
  }

  const standing = sets.get("standing") ?? [];
  const verdicts = graders.size > 1 ? "mixed" : graders.has("passk") ? "passk" : "dump";
  if (verdicts === "dump") sets.set("dump", standing);
  if (!sets.has("passk")) sets.delete("fallback");
  const total = (name: keyof typeof TOTALS): number[] | null => totals.get(name)?.list ?? null;
  const counts = Object.fromEntries(Array.from(sets, ([set, tallies]) => [set, countsFrom(tallies, voting)]));
  const summary: StoredRun = {
    ...facts,
    verdicts,
    n: standing.map(({n}) => n),
    counts: {...counts, standing: counts.standing},
    tokens: total("tokens"),
    truncated: total("truncated"),
    repeated: holds === "traces" ? repeated : null,
    undecided: total("undecided"),
    disagreements: total("disagreements")
  };
  return {summary, tallies: voting ? sets : new Map()};
}

/** The same run with each of its per-problem lists changed. `maj`, a mean over all its problems, is left as it is. */
export function mapLists(run: StoredRun, change: (list: number[]) => number[]): StoredRun {
  const maybe = (list: number[] | null): number[] | null => list && change(list);
  const sets = Object.entries(run.counts).map(([set, {c, blank, entropy, maj}]) => [
    set,
    {c: change(c), blank: maybe(blank), entropy: maybe(entropy), maj}
  ]);
  const totals = (["tokens", "truncated", "repeated", "undecided", "disagreements"] as const).map((name) => [
    name,
    maybe(run[name])
  ]);
  return {...run, n: change(run.n), counts: Object.fromEntries(sets), ...Object.fromEntries(totals)};
}
