// Files with no text to go by are compared by what they say of each problem.
import type {Sample} from "../model/sample.js";
import {seedInName} from "./content-hash.js";
import {readCounts, storedRows} from "./sample-file.js";
import {totalSize, type Part} from "./store-index.js";
import type {Store} from "./store.js";

interface Tally {
  n: number;
  c: number;
  /** A character for each sample, in order: its verdict, and a hash of its response or answer. */
  verdicts: string;
  texts: string;
}

export interface Tallies {
  holds: Part["holds"];
  size: number;
  /** From its rows and from its file's name. */
  seeds: Set<string>;
  problems: Map<string, Tally>;
}

/** Whose verdict a tally counts, where a sample has it. */
export const VERDICT_FIELDS = ["dumpCorrect", "passkCorrect"] as const satisfies (keyof Sample)[];

export async function talliesOf(
  {storage}: Store,
  part: Part,
  file: string,
  field: (typeof VERDICT_FIELDS)[number]
): Promise<Tallies> {
  const seeds = new Set([...(part.seeds ?? []), seedInName(file)].filter((seed) => seed !== undefined));
  const problems = new Map<string, Tally>();
  for (const {problem, n, c} of await readCounts(storage, part.counts)) add(problems, problem, n, c);
  for await (const samples of storedRows(storage, part)([field, "correct", "trace", "dumpAnswer", "seed"])) {
    for (const sample of samples) {
      const c = Number(sample[field] ?? sample.correct);
      const tally = add(problems, sample.problem, 1, c);
      tally.verdicts += c;
      tally.texts += character(sample.trace ?? sample.dumpAnswer ?? "");
      if (sample.seed !== null) seeds.add(`${sample.seed}`);
    }
  }
  return {holds: part.holds, size: part.size, seeds, problems};
}

export function sumOf(list: Tallies[]): Tallies {
  const problems = new Map<string, Tally>();
  for (const each of list) for (const [problem, {n, c}] of each.problems) add(problems, problem, n, c);
  const seeds = new Set(list.every(({seeds}) => seeds.size > 0) ? list.flatMap(({seeds}) => [...seeds]) : []);
  return {holds: "counts", size: totalSize(list), seeds, problems};
}

/** Whether the counts are those of the samples, for every problem that they count. */
export function sumsUp(counts: Tallies, samples: Tallies): boolean {
  return !areOtherSeeds(counts, samples) && every(counts, samples, (a, b) => a.n === b.n && a.c === b.c);
}

/** A few verdicts, or verdicts that are all alike, are often the same by chance. */
const FEWEST_OF_EACH = 8;

/** Whether one could be a later snapshot of the other, or the two agree on more problems than independent draws do. */
export function mayOverlap(one: Tallies, other: Tallies): boolean {
  if (areOtherSeeds(one, other)) return false;
  const [smaller, larger] = one.size <= other.size ? [one, other] : [other, one];
  const isCounted = one.holds === "counts" || other.holds === "counts";
  const haveTexts = !isCounted && one.holds === other.holds;
  const isWithin = (a: Tally, b: Tally): boolean =>
    isCounted
      ? a.c <= b.c && a.n - a.c <= b.n - b.c
      : b.verdicts.startsWith(a.verdicts) && (!haveTexts || b.texts.startsWith(a.texts));
  if (every(smaller, larger, isWithin)) {
    const c = [...smaller.problems.values()].reduce((sum, tally) => sum + tally.c, 0);
    if (isCounted || Math.min(c, smaller.size - c) >= FEWEST_OF_EACH) return true;
  }
  // Of the problems that are neither always nor never solved, independent draws agree on less than half.
  let [mixed, equal] = [0, 0];
  for (const [problem, a] of smaller.problems) {
    const b = larger.problems.get(problem);
    if (!b || a.c + b.c === 0 || a.c + b.c === a.n + b.n) continue;
    mixed++;
    if (a.n === b.n && isWithin(a, b)) equal++;
  }
  return equal >= 4 + 0.6 * mixed;
}

function areOtherSeeds({seeds: ours}: Tallies, {seeds: theirs}: Tallies): boolean {
  if (ours.size === 0 || theirs.size === 0) return false;
  const [few, many] = ours.size <= theirs.size ? [ours, theirs] : [theirs, ours];
  return ![...few].some((seed) => many.has(seed));
}

function every(ours: Tallies, theirs: Tallies, test: (ours: Tally, theirs: Tally) => boolean): boolean {
  for (const [problem, tally] of ours.problems) {
    const other = theirs.problems.get(problem);
    if (!other || !test(tally, other)) return false;
  }
  return true;
}

function add(problems: Map<string, Tally>, problem: string, n: number, c: number): Tally {
  const tally = problems.get(problem) ?? {n: 0, c: 0, verdicts: "", texts: ""};
  problems.set(problem, tally);
  tally.n += n;
  tally.c += c;
  return tally;
}

function character(text: string): string {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (31 * hash + text.charCodeAt(i)) & 0xffff;
  return String.fromCharCode(hash);
}
