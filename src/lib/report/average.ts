// The average over benchmarks: the plain mean of their curves, up to the smallest n.
import type {Stratum} from "../stats/band.js";
import {compareAverage, type CompareOptions, type PairedCurves} from "../stats/compare.js";
import {eachCurve, smallestN} from "../stats/count.js";
import {reportedKs} from "../stats/grid.js";
import {passCurve} from "../stats/pass.js";
import {append} from "../store/groups.js";
import {counted, listed, whole} from "../text/words.js";
import {groupingOf} from "./clusters.js";
import {groupWords, tooFewForBand, unevenNote, type Finding} from "./finding.js";
import {clustersOf, countsOf, sharedRows} from "./rows.js";
import type {BenchmarkSummary, RunSummary} from "./schema.js";
import {comparisonWarnings, runWarnings} from "./warnings.js";

/** A run and its parent on one benchmark, with the rows that both have. */
export interface Pairing {
  summary: BenchmarkSummary;
  run: RunSummary;
  parent: RunSummary | null;
  rows: number[];
}

/** The run on each benchmark where it has a problem, in common with the parent if one is named. */
export function pairingsOf(summaries: readonly BenchmarkSummary[], name: string, parentName?: string): Pairing[] {
  return summaries.flatMap((summary) => {
    const [run, parent = null] = [name, parentName].map((each) => summary.runs.find(({run}) => run === each));
    if (!run || (parentName !== undefined && !parent)) return [];
    const rows = sharedRows(parent ? [parent, run] : [run]);
    return rows.length ? [{summary, run, parent, rows}] : [];
  });
}

/** A run against a parent, averaged over those of the benchmarks that both have. Null unless there are two. */
export function averagePair(
  summaries: readonly BenchmarkSummary[],
  parent: string,
  run: string,
  options: Pick<CompareOptions, "band"> = {}
): (PairedCurves & {benchmarks: string[]}) | null {
  const pairings = pairingsOf(summaries, run, parent);
  if (pairings.length < 2) return null;
  const {k, strata} = passStrata(pairings);
  const paired = strata.flatMap(({parent, ...rest}) => (parent ? {parent, ...rest} : []));
  return {...compareAverage(paired, k, options), benchmarks: pairings.map(({summary}) => summary.name)};
}

/** Each problem's pass@k, by default at all the ks that every benchmark reaches. */
export function passStrata(
  pairings: readonly Pairing[],
  k: number[] = reportedKs(Math.min(...pairings.map(reachOf)))
): {k: number[]; strata: Stratum[]} {
  const strata = pairings.map(({summary, run, parent, rows}) => ({
    run: eachCurve(passCurve, countsOf(run, rows), k),
    parent: parent ? eachCurve(passCurve, countsOf(parent, rows), k) : undefined,
    clusters: clustersOf(summary, rows)
  }));
  return {k, strata};
}

/** The largest k of a pairing. */
export function reachOf({run, parent, rows}: Pairing): number {
  return smallestN([run, parent ?? []].flat().flatMap((each) => countsOf(each, rows)));
}

/** A finding about averaged curves, which says that it is one. */
export function averageFinding({headline, sentence, notes}: Finding, pairings: readonly Pairing[]): Finding {
  const onAverage = (text: string): string => `On average, ${text.replace(/^In (?=\w+[@^]k)/, "in ")}`;
  return {headline: onAverage(headline), sentence: onAverage(sentence), notes: [...averageNotes(pairings), ...notes]};
}

/** What an average is made of. */
export function averageNotes(pairings: readonly Pairing[]): string[] {
  const sizes = pairings.map(({summary, rows}) => ({
    name: summary.name,
    problems: rows.length,
    grouping: groupingOf(summary, rows)
  }));
  const parts = sizes.map(
    ({name, problems, grouping}) =>
      `${name} (${counted(problems, "problem")}${grouping ? ` in ${groupWords(grouping)}` : ""})`
  );
  const lone = sizes.find(tooFewForBand);
  const notes = [
    `This is the mean of ${listed(parts, Infinity)}, in which each benchmark counts the same.`,
    lone
      ? `There is no band, because ${lone.name} has only ${tooFewForBand(lone)}.`
      : "The band covers the choice of problems, and not the choice of benchmarks."
  ];
  for (const {name, grouping} of sizes) if (grouping?.uneven) notes.push(unevenNote(name));
  const reach = pairings.map(reachOf);
  const least = Math.min(...reach);
  const shortest = sizes.filter((_, i) => reach[i] === least).map(({name}) => name);
  if (shortest.length < sizes.length) notes.push(`k stops at ${whole(least)}, as it does on ${listed(shortest)}.`);
  return notes;
}

/** Every benchmark's warnings. Of several benchmarks, each warning says which it is about. */
export function pairingWarnings(pairings: readonly Pairing[]): string[] {
  const where = new Map<string, string[]>();
  for (const {summary, parent, run} of pairings) {
    for (const warning of parent ? comparisonWarnings(summary, parent, run) : runWarnings(summary, run))
      append(where, warning, summary.name);
  }
  return Array.from(where, ([warning, names]) => (pairings.length > 1 ? `On ${listed(names)}: ${warning}` : warning));
}
