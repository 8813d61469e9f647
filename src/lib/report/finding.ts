import type {Grouping, PairedCurves} from "../stats/compare.js";
import {firstLeader, leader, regions, type Region, type Side} from "../stats/crossover.js";
import {counted, listed, percent, points, whole} from "../text/words.js";
import type {SolvedSet} from "../stats/solved.js";

const FEW_PROBLEMS = 100;
/** A curve is still rising if it gained this much over the last doubling of k, and has not just gone flat. */
const RISING = 0.005;

export type Names = Record<Side, string>;

export interface Finding {
  /** What the curves show, short enough for a title. It makes no claim of support. */
  headline: string;
  /** The headline and how sure it is, in one sentence. */
  sentence: string;
  /** What else to know before quoting it. */
  notes: string[];
}

/** @param metric The name of what was compared. */
export function pairFinding(comparison: PairedCurves, names: Names, metric = "pass@k"): Finding {
  const {k, problems, parent, run, grouping} = comparison;
  const headline = inMetric(describeCurves(comparison, names, metric), metric);
  const notes = [
    ...risingNotes(k, [
      [names.parent, parent],
      [names.run, run]
    ]),
    ...sizeNotes(k, problems, grouping)
  ];
  return {headline, sentence: `${headline}${describeSupport(comparison, names)}.`, notes};
}

/** The finding for a run with nothing to compare it with. */
export function runFinding(
  name: string,
  k: readonly number[],
  values: readonly number[],
  problems: number,
  metric = "pass@k",
  grouping?: Grouping | null
): Finding {
  const more = k.length > 1 ? `, and ${percent(values.at(-1)!)} with ${whole(k.at(-1)!)}` : "";
  const headline = `${name} solves ${percent(values[0])} of problems with one sample${more}`;
  return {
    headline: inMetric(headline, metric),
    sentence: `${inMetric(headline, metric)}.`,
    notes: [...risingNotes(k, [[name, values]]), ...sizeNotes(k, problems, grouping)]
  };
}

/** A sentence is about pass@k unless it says otherwise. */
function inMetric(text: string, metric: string): string {
  return metric === "pass@k" || text.includes(metric) ? text : `In ${metric}, ${text}`;
}

/** What two curves show, with or without a band. */
export function describeCurves(
  {k, difference, crossover: {observed, overtaker}}: Pick<PairedCurves, "k" | "difference" | "crossover">,
  names: Names,
  metric = "pass@k"
): string {
  const first = firstLeader(difference);
  const [start, end] = [whole(k[0]), whole(k.at(-1)!)];
  if (!first)
    return `${names.run} and ${names.parent} have the same ${metric} at ${k.length > 1 ? `every k up to ${end}` : `k = ${end}`}`;
  if (k.length === 1)
    return `${names[first]} leads ${names[opposite(first)]} by ${points(difference[0])} at k = ${end}`;
  if (observed === null) {
    return difference.every(leader)
      ? `${names[first]} leads ${names[opposite(first)]} at every k from ${start} to ${end}`
      : `${names[first]} leads or ties ${names[opposite(first)]} at every k from ${start} to ${end}`;
  }
  const last = leader(difference.at(-1)!);
  const after =
    last === overtaker ? "" : last ? `, then falls behind again by k = ${end}` : `, and they end level at k = ${end}`;
  return `${names[first]} leads at first, and ${names[overtaker!]} overtakes it at k = ${whole(observed)}${after}`;
}

export function solvedLabels(names: Names): Record<SolvedSet, string> {
  return {both: "Both", parentOnly: `Only ${names.parent}`, runOnly: `Only ${names.run}`, neither: "Neither"};
}

/** "3.2 points behind", from the run's value minus its parent's. */
export function gapWords(difference: number): string {
  return leader(difference) ? `${points(difference)} ${difference > 0 ? "ahead" : "behind"}` : "level";
}

/** "one problem" or "one group by family", where that is why there is no band. */
export function tooFewForBand({problems, grouping}: Pick<PairedCurves, "problems" | "grouping">): string | null {
  return problems === 1 ? "one problem" : grouping?.groups === 1 ? `one group by ${grouping.column}` : null;
}

/** "30 groups by family". */
export function groupWords({column, groups}: Grouping): string {
  return `${counted(groups, "group")} by ${column}`;
}

export function unevenNote(problems: string): string {
  return `A few large groups hold most of ${problems}, so the band may hold less often than 95%.`;
}

function describeSupport(comparison: PairedCurves, names: Names): string {
  const {k, band, difference, crossover} = comparison;
  const few = tooFewForBand(comparison);
  if (!band) return few ? `; with ${few} there is no band, so this may be chance` : "";
  const supported = regions(k, band).filter(({ahead}) => ahead);
  const [from, to] = crossover.interval;
  if (crossover.established) {
    return supported[0].ahead === firstLeader(difference)
      ? `; the crossover is established, and the 95% band puts it ${from === to ? `at k = ${whole(to)}` : `between k = ${whole(from)} and ${whole(to!)}`}`
      : `; a later crossover is established, as the 95% band supports ${leads(supported, names)}`;
  }
  if (crossover.observed !== null) {
    const which = supported.length ? `only ${leads(supported, names)}` : "neither model's lead";
    return `, but the data cannot establish a crossover: the 95% band supports ${which}`;
  }
  if (!firstLeader(difference))
    return `; the 95% band allows a difference of up to ${points(Math.max(...band.upper))} either way`;
  if (!supported.length)
    return `, but the 95% band includes zero${k.length > 1 ? " throughout" : ""}, so the lead may be chance`;
  if (from > k.at(-1)!) return `, and the 95% band supports that lead${k.length > 1 ? " throughout" : ""}`;
  return `; the 95% band supports the lead only ${listed(supported.map(stretch))}`;
}

function leads(supported: Region[], names: Names): string {
  return listed(supported.map((region) => `the lead of ${names[region.ahead!]} ${stretch(region)}`));
}

export function stretch({from, to}: Region): string {
  return from === to ? `at k = ${whole(from)}` : `from k = ${whole(from)} to ${whole(to)}`;
}

function risingNotes(k: readonly number[], curves: [name: string, values: readonly number[]][]): string[] {
  const half = k.findLastIndex((at) => at <= k.at(-1)! / 2);
  if (half < 0) return [];
  const rising = curves.filter(
    ([, values]) => values.at(-1)! - values[half] >= RISING && values.at(-1)! - values.at(-2)! > 1e-12
  );
  if (!rising.length) return [];
  const subject = rising.length > 1 ? "Both curves are" : `The curve of ${rising[0][0]} is`;
  return [`${subject} still rising at k = ${whole(k.at(-1)!)}, so more samples could change the picture.`];
}

function sizeNotes(k: readonly number[], problems: number, grouping?: Grouping | null): string[] {
  const notes: string[] = [];
  if (k.at(-1) === 1)
    notes.push("With one sample of a problem only k = 1 can be measured: a curve needs more samples.");
  if (grouping && grouping.groups < problems) {
    const wide = grouping.groups < FEW_PROBLEMS && !grouping.uneven ? ", and is wide because they are so few" : "";
    if (grouping.groups > 1)
      notes.push(`The band counts the ${counted(problems, "problem")} as ${groupWords(grouping)}${wide}.`);
    if (grouping.uneven) notes.push(unevenNote("the problems"));
  } else if (problems > 1 && problems < FEW_PROBLEMS)
    notes.push(`The band is wide because there are only ${counted(problems, "problem")}.`);
  return notes;
}

function opposite(side: Side): Side {
  return side === "run" ? "parent" : "run";
}
