// From samples to counts, under each set of verdicts.
import type {Sample} from "../model/sample.js";
import type {StopRule, Tally, VerdictSet} from "../model/study.js";
import {standingGrader, whatCounts, type Graded, type VerdictRule} from "../model/verdict.js";
import {sum, type Count} from "../stats/count.js";
import {answerEntropy} from "../stats/entropy.js";
import {stoppedCount} from "../stats/stopping.js";
import type {Counts, StoredRun} from "./schema.js";

/** Shorter responses can recur by chance. */
export const LONG_RESPONSE = 400;

/** One sample, or `copies` of them that differ only in their text. `tokens` is then their sum. */
export interface Alike extends Graded, Pick<Sample, "tokens" | "finish" | "outcome"> {
  copies?: number;
}

export interface ProblemSamples {
  /** In the order of their numbers and with no copies, if the run stopped early. */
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

export function outcomesOf(samples: readonly Graded[], rule: VerdictRule): boolean[] | null {
  const outcomes = samples.map((sample) => whatCounts(sample, rule).correct);
  return outcomes.every((correct) => correct !== null) ? outcomes : null;
}

export const STOPPED_LISTS = ["n", "c", "maxK", "firstC", "drawnC"] as const;

/** What `Counts` holds for these problems of a run that stopped early. @param drawn That of the whole run. */
export function stoppedCounts(
  problems: readonly (readonly boolean[])[],
  rule: StopRule,
  drawn: readonly number[]
): Record<(typeof STOPPED_LISTS)[number], number[]> {
  const reached = drawn.reduce((most, size) => Math.max(most, size), 0);
  const counts = problems.map((outcomes) => stoppedCount(outcomes, rule, reached));
  return {
    n: counts.map(({n}) => n),
    c: counts.map(({c}) => c),
    maxK: counts.map(({maxK}) => maxK),
    firstC: problems.map((outcomes) => outcomes.slice(0, rule.atLeast).filter(Boolean).length),
    drawnC: problems.map((outcomes) => outcomes.filter(Boolean).length)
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

/** These lead to samples to check, so they cover all that were drawn. */
const OF_ALL = ["undecided", "disagreements"];

/** A set of verdicts, or a total, is given only if every sample has it. */
export function countRun(
  facts: Pick<StoredRun, "run" | "holds" | "settings" | "regrade" | "stopAfter">,
  {votes, lastNumber, reviewed}: {votes: boolean; lastNumber?: boolean; reviewed?: boolean},
  problems: Iterable<ProblemSamples>
): CountedRun {
  const {holds, regrade, stopAfter} = facts;
  const voting = votes && (holds === "traces" || holds === "answers");
  const sets = new Map<VerdictSet, Tally[]>([["standing", []]]);
  if (holds !== "counts") sets.set("dump", []).set("passk", []);
  if (voting && holds === "traces") sets.set("fallback", []);
  if (reviewed) sets.set("reviewed", []);
  const totals = new Map(
    holds === "counts" ? [] : Object.entries(TOTALS).map(([name, of]) => [name, {of, list: [] as number[]}])
  );
  const repeated: number[] = [];
  const drawn: number[] = [];
  const outcomes = new Map(Array.from(sets.keys(), (set) => [set, [] as boolean[][]]));
  const graders = new Set<string>(holds === "counts" ? ["dump"] : []);

  for (const problem of problems) {
    const {samples, bare} = problem;
    const first = stopAfter ? samples.slice(0, stopAfter.atLeast) : samples;
    for (const [verdicts, tallies] of sets) {
      const rule = {verdicts, regrade, lastNumber};
      const [counted, each] = [tally(first, rule, bare), stopAfter ? outcomesOf(samples, rule) : []];
      if (counted && each) {
        tallies.push(counted);
        outcomes.get(verdicts)?.push(each);
      } else sets.delete(verdicts);
    }
    for (const [name, {of, list}] of totals) {
      const values = (OF_ALL.includes(name) ? samples : first).map(of);
      if (values.every((value) => value !== null)) list.push(sum(values));
      else totals.delete(name);
    }
    for (const sample of samples) graders.add(standingGrader(sample, regrade));
    repeated.push(problem.repeated);
    drawn.push(samples.length + (bare?.n ?? 0));
  }

  const standing = sets.get("standing") ?? [];
  const verdicts = graders.size > 1 ? "mixed" : graders.has("passk") ? "passk" : "dump";
  if (verdicts === "dump") sets.set("dump", standing);
  if (!sets.has("passk")) sets.delete("fallback");
  const total = (name: keyof typeof TOTALS): number[] | null => totals.get(name)?.list ?? null;
  const countsUnder = (set: VerdictSet, tallies: Tally[]): Counts => {
    const counts = countsFrom(tallies, voting);
    if (!stopAfter) return counts;
    // Exported counts are those of `stoppedCount` already, and their rule's n is the largest k.
    if (holds === "counts") return {...counts, maxK: drawn.map((n) => n && Math.max(n, stopAfter.n))};
    return {...counts, ...stoppedCounts(outcomes.get(set === verdicts ? "standing" : set) ?? [], stopAfter, drawn)};
  };
  const counts = Object.fromEntries(Array.from(sets, ([set, tallies]) => [set, countsUnder(set, tallies)]));
  const summary: StoredRun = {
    ...facts,
    verdicts,
    ...(stopAfter && {drawn}),
    n: counts.standing.n ?? standing.map(({n}) => n),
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
  const changed = <T extends object>(lists: T): T => ({
    ...lists,
    ...Object.fromEntries(
      Object.entries(lists).flatMap(([name, list]) =>
        Array.isArray(list) && name !== "maj" ? [[name, change(list)]] : []
      )
    )
  });
  const sets = Object.entries(run.counts).map(([set, counts]) => [set, changed(counts)]);
  return {...changed(run), counts: Object.fromEntries(sets)};
}
