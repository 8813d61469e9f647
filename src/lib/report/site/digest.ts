// Reduces a run's samples to the per-problem counts and curves that every figure is made from.
import {
  canVote,
  HOLDINGS,
  standingGrader,
  type GradingSettings,
  type Kind,
  type Settings,
  type Tally
} from "../../model/study.js";
import {answerEntropy} from "../../stats/entropy.js";
import {reportedKs} from "../../stats/grid.js";
import {majCurve, meanMaj} from "../../stats/majority.js";
import type {Part} from "../../store/store-index.js";
import type {RunTable} from "./run-table.js";
import type {Counts, RunSummary, VerdictSet, Votes} from "../schema.js";

export const DIGEST_FIELDS = [
  "correct",
  "trace",
  "length",
  "tokens",
  "finish",
  "dumpCorrect",
  "dumpGroup",
  "passkCorrect",
  "group",
  "outcome",
  "fallbackCorrect",
  "fallbackGroup"
] as const;
type Table = RunTable<(typeof DIGEST_FIELDS)[number]>;

/** Its lists line up with the problems that it was made for. */
export interface RunDigest {
  summary: RunSummary;
  votes: Partial<Record<VerdictSet, Votes>>;
}

export interface DigestInput {
  run: string;
  parts: Part[];
  regrade: boolean;
  kind: Kind;
  grading: GradingSettings;
  problems: string[];
}

/** Shorter responses can recur by chance. */
const LONG_RESPONSE = 400;

/** How one set of verdicts sees a row. */
interface Ballot {
  correct(row: number): boolean;
  group(row: number): string | null;
}

export function digestRun(table: Table, {run, parts, regrade, kind, grading, problems}: DigestInput): RunDigest {
  const {columns} = table;
  const rowsOf = problems.map((id) => table.rows.get(id) ?? []);
  const counted = problems.map((id) => table.counts.get(id) ?? {n: 0, c: 0});
  const n = rowsOf.map((rows, i) => rows.length + counted[i].n);
  const holds = HOLDINGS[parts.reduce((least, part) => Math.max(least, HOLDINGS.indexOf(part.holds)), 0)];
  const known = (column: unknown[]): boolean => holds !== "counts" && !column.includes(null);
  const sum = (value: (row: number) => number | boolean): number[] =>
    rowsOf.map((rows) => rows.reduce((total, row) => total + Number(value(row)), 0));

  const ours = (row: number): boolean =>
    standingGrader(regrade, columns.dumpCorrect[row], columns.passkCorrect[row]) === "passk";
  const own = sum(ours).reduce((a, b) => a + b, 0);
  const verdicts = own === 0 ? "dump" : own === n.reduce((a, b) => a + b, 0) ? "passk" : "mixed";

  const voting = canVote(kind) && (holds === "traces" || holds === "answers");
  const counter = new Counter(rowsOf, counted, n, voting);
  const sets = new Map<VerdictSet, Tallied>();
  const standing = counter.count({
    correct: (row) => columns.correct[row],
    group: (row) => (ours(row) ? columns.group : columns.dumpGroup)[row]
  });
  sets.set("standing", standing);
  if (verdicts === "dump") sets.set("dump", standing);
  else if (known(columns.dumpCorrect)) {
    sets.set(
      "dump",
      counter.count({correct: (row) => columns.dumpCorrect[row]!, group: (row) => columns.dumpGroup[row]})
    );
  }
  const graded = known(columns.passkCorrect);
  if (graded) {
    const passk: Ballot = {correct: (row) => columns.passkCorrect[row]!, group: (row) => columns.group[row]};
    sets.set("passk", verdicts === "passk" ? standing : counter.count(passk));
    if (voting && holds === "traces") sets.set("fallback", counter.count(switched(table, passk, grading)));
  }

  const pick = <T>(read: (set: Tallied) => T | null): Partial<Record<VerdictSet, T>> =>
    Object.fromEntries([...sets].map(([name, set]) => [name, read(set)]).filter(([, value]) => value !== null));
  return {
    summary: {
      run,
      holds,
      settings: publicSettings(parts),
      verdicts,
      regrade,
      n,
      counts: {...pick(({counts}) => counts), standing: standing.counts},
      tokens: known(columns.tokens) ? sum((row) => columns.tokens[row]!) : null,
      truncated: known(columns.finish) ? sum((row) => columns.finish[row] === "length") : null,
      repeated: holds === "traces" ? rowsOf.map((rows) => repeats(table, rows)) : null,
      undecided: graded ? sum((row) => columns.outcome[row] === "undecided") : null,
      disagreements:
        graded && known(columns.dumpCorrect)
          ? sum((row) => columns.passkCorrect[row] !== columns.dumpCorrect[row])
          : null
    },
    votes: {...pick(({votes}) => votes), ...(verdicts !== "mixed" && {[verdicts]: undefined})}
  };
}

/** This program's verdicts with the last-number fallback switched the other way. */
function switched({columns}: Table, passk: Ballot, {lastNumber}: GradingSettings): Ballot {
  const {fallbackCorrect, fallbackGroup} = columns;
  return {
    correct: (row) => (fallbackCorrect[row] === null ? passk.correct(row) : !lastNumber && fallbackCorrect[row]),
    group: (row) => (fallbackCorrect[row] === null ? passk.group(row) : lastNumber ? null : fallbackGroup[row])
  };
}

interface Tallied {
  counts: Counts;
  votes: Votes | null;
}

class Counter {
  /** Verdict sets mostly agree, and so do easy problems. */
  private curves = new Map<string, number[]>();
  private present: number[];

  constructor(
    private rowsOf: number[][],
    private counted: {n: number; c: number}[],
    private n: number[],
    private voting: boolean
  ) {
    this.present = n.flatMap((count, i) => (count > 0 ? [i] : []));
  }

  count(ballot: Ballot): Tallied {
    const tallies = this.rowsOf.map((rows, i) => tally(rows, ballot, this.counted[i]));
    const c = tallies.map((each) => each.c);
    if (!this.voting) return {counts: {c, blank: null, entropy: null, maj: null}, votes: null};
    const votes = tallies.map((each) => (each.n === 0 ? [] : this.curve(each)));
    const ns = this.present.map((i) => this.n[i]);
    const ks = reportedKs(ns.reduce((a, b) => Math.min(a, b)));
    return {
      counts: {
        c,
        blank: tallies.map((each) => each.wrong.reduce((left, size) => left - size, each.n - each.c)),
        entropy: tallies.map((each) => (each.n === 0 ? 0 : Math.round(answerEntropy(each) * 1e4) / 1e4)),
        maj: meanMaj(
          this.present.map((i) => votes[i]),
          ns,
          ks
        )
      },
      votes
    };
  }

  private curve(tally: Tally): number[] {
    const key = `${tally.n} ${tally.c} ${tally.wrong}`;
    if (!this.curves.has(key)) this.curves.set(key, majCurve(tally));
    return this.curves.get(key)!;
  }
}

function tally(rows: number[], ballot: Ballot, counted: {n: number; c: number}): Tally {
  const groups = new Map<string, number>();
  let c = counted.c;
  for (const row of rows) {
    if (ballot.correct(row)) c++;
    else {
      const group = ballot.group(row);
      if (group !== null) groups.set(group, (groups.get(group) ?? 0) + 1);
    }
  }
  return {n: rows.length + counted.n, c, wrong: [...groups.values()].sort((a, b) => b - a)};
}

function repeats({columns}: Table, rows: number[]): number {
  const long = rows.filter((row) => columns.length[row]! >= LONG_RESPONSE);
  return long.length - new Set(long.map((row) => columns.trace[row])).size;
}

function publicSettings(parts: Part[]): Settings {
  const known = parts.flatMap(({settings}) => Object.entries(settings)).filter(([, value]) => value != null);
  const settings: Settings = Object.fromEntries(known);
  return {...settings, ...(settings.model && {model: publicName(settings.model)})};
}

/** A checkpoint is often named by its path, of which only the end may be published. */
export function publicName(model: string): string {
  const name = /^([\w-]+\/)?([/~.]|[A-Za-z]:\\|\w+:\/\/)/.test(model) ? model.split(/[/\\]/).findLast(Boolean) : model;
  return name ?? model;
}

/** The same digest, for only some of its problems. */
export function narrow({summary, votes}: RunDigest, keep: boolean[]): RunDigest {
  const some = <T>(values: T[]): T[] => values.filter((_, i) => keep[i]);
  const maybe = (values: number[] | null): number[] | null => values && some(values);
  const each = <T>(sets: Partial<Record<VerdictSet, T>>, change: (set: T) => T): Record<VerdictSet, T> =>
    Object.fromEntries(Object.entries(sets).map(([name, set]) => [name, set && change(set)])) as Record<VerdictSet, T>;
  return {
    summary: {
      ...summary,
      n: some(summary.n),
      counts: each(summary.counts, ({c, blank, entropy, maj}) => ({
        c: some(c),
        blank: maybe(blank),
        entropy: maybe(entropy),
        maj
      })),
      tokens: maybe(summary.tokens),
      truncated: maybe(summary.truncated),
      repeated: maybe(summary.repeated),
      undecided: maybe(summary.undecided),
      disagreements: maybe(summary.disagreements)
    },
    votes: each(votes, some)
  };
}
