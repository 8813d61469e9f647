// How many of a run's correct samples take a route that its parent never took.
import {differenceBand} from "../../stats/band.js";
import {smallestN, sum} from "../../stats/count.js";
import {baselineShare, distinctAt, unseenShare} from "../../stats/routes.js";
import {counted, percent, signedPoints} from "../../text/words.js";
import type {Names} from "../finding.js";
import {clustersOf, sharedRows} from "../rows.js";
import type {BenchmarkSummary, RunSummary} from "../schema.js";
import type {RouteStats, RouteTable, RunRoutes} from "./schema.js";

/** Above this share of correct samples, the number says little about reasoning. */
const MOST = 0.5;

/** A problem that both runs solve. */
export interface ProblemNovelty {
  row: number;
  unseen: number;
  baseline: number;
  /** The run's correct samples on routes that the parent never took, and the parent's that are alone on theirs. */
  novel: number[];
  alone: number[];
}

export interface RouteComparison {
  stats: RouteStats;
  problems: ProblemNovelty[];
}

/** One run's counted samples of a problem: how many, and the correct ones by route. */
interface Side {
  n: number;
  routes: Map<number, number[]>;
  bare: number;
}

/** Null unless both runs have text, and both solve some problem with working that has landmarks. */
export function compareRoutes(
  table: RouteTable,
  summary: BenchmarkSummary,
  parent: RunSummary,
  run: RunSummary,
  rows: readonly number[] = sharedRows([parent, run])
): RouteComparison | null {
  if (parent.holds !== "traces" || run.holds !== "traces") return null;
  const byProblem = new Map(table.map(({problem, runs}) => [problem, runs]));
  const pairs = rows.flatMap((row) => {
    const own = byProblem.get(summary.problems[row]) ?? [];
    const [before, after] = [parent, run].map((each) => sideOf(own, each));
    return before.n > 0 && after.n > 0 ? {row, before, after} : [];
  });
  const solved = pairs.filter(({before, after}) => before.routes.size > 0 && after.routes.size > 0);
  const problems = solved.map(({row, before, after}) => novelty(row, before, after));
  const sides = solved.flatMap(({before, after}) => [before, after]);
  const withoutLandmarks = mean(sides.map((side) => side.bare / sum(sizes(side))));
  if (problems.length === 0 || withoutLandmarks === 1) return null;

  const [baselines, unseens] = [problems.map(({baseline}) => baseline), problems.map(({unseen}) => unseen)];
  const clusters = clustersOf(
    summary,
    solved.map(({row}) => row)
  );
  const band = differenceBand(
    baselines.map((value) => [value]),
    unseens.map((value) => [value]),
    [1],
    {clusters}
  );
  const n = smallestN(pairs.map(({before, after}) => ({n: Math.min(before.n, after.n), c: 0})));
  const distinct = (side: "before" | "after"): number =>
    mean(pairs.map((pair) => distinctAt(pair[side].n, sizes(pair[side]), n)));
  const stats = {
    unseen: mean(unseens),
    baseline: mean(baselines),
    lower: band?.lower[0] ?? null,
    upper: band?.upper[0] ?? null,
    problems: problems.length,
    distinct: {n, parent: distinct("before"), run: distinct("after")},
    withoutLandmarks
  };
  return {stats, problems};
}

/** Where sampling stopped early, only the samples that were drawn whatever their verdicts are a fair draw. */
function sideOf(runs: readonly RunRoutes[], {run, stopAfter}: RunSummary): Side {
  const side: Side = {n: 0, routes: new Map(), bare: 0};
  const own = runs.find((each) => each.run === run);
  const bare = new Set(own?.bare);
  own?.sample.forEach((sample, i) => {
    if (own.correct[i] < 0 || sample >= (stopAfter?.atLeast ?? Infinity)) return;
    side.n++;
    if (!own.correct[i]) return;
    if (!side.routes.get(own.route[i])?.push(sample)) side.routes.set(own.route[i], [sample]);
    if (bare.has(sample)) side.bare++;
  });
  return side;
}

function novelty(row: number, before: Side, after: Side): ProblemNovelty {
  const taken = [...after.routes.keys()].map((route) => before.routes.get(route)?.length ?? 0);
  return {
    row,
    unseen: unseenShare(before.n, taken, sizes(after)),
    baseline: baselineShare(sizes(before)),
    novel: [...after.routes.values()].filter((_, i) => taken[i] === 0).flat(),
    alone: [...before.routes.values()].filter(({length}) => length === 1).flat()
  };
}

const sizes = ({routes}: Side): number[] => Array.from(routes.values(), ({length}) => length);
const mean = (values: number[]): number => sum(values) / values.length;

/** The finding in a few words, the numbers behind it, and what weakens it. */
export function routesFinding(
  {unseen, baseline, lower, upper, problems, withoutLandmarks}: RouteStats,
  {parent, run}: Names
): {headline: string; sentence: string; notes: string[]} {
  const headline =
    lower !== null && lower > 0
      ? `${run} reaches right answers by routes that ${parent} never took`
      : lower === null || unseen > baseline
        ? `The samples do not show that ${run} has routes that ${parent} lacks`
        : `${run} keeps to routes that ${parent} already had`;
  const interval =
    lower === null || upper === null
      ? "too few problems for an interval"
      : `95% interval ${signedPoints(lower)} to ${signedPoints(upper)}`;
  const sentence =
    `On the ${counted(problems, "problem")} that both solve, ${percent(unseen)} of the correct samples of ${run} take a ` +
    `route that ${parent} never took. Against itself, ${parent} scores ${percent(baseline)}: a difference of ` +
    `${signedPoints(unseen - baseline)} points (${interval}).`;
  const notes = [
    withoutLandmarks > MOST &&
      `${percent(withoutLandmarks, 0)} of the correct samples have no landmarks, and count as one route, so this says little about their reasoning.`,
    baseline > MOST && `Hardly two correct samples of ${parent} are alike, so nearly any sample looks new.`,
    lower !== null && lower > 0 && "A new route may be only a new way of writing, or a lucky slip: read its traces."
  ];
  return {headline, sentence, notes: notes.filter((note) => note !== false)};
}

export function distinctSentence({distinct}: RouteStats, {parent, run}: Names): string {
  const [before, after] = [distinct.parent.toFixed(2), distinct.run.toFixed(2)];
  return `In ${counted(distinct.n, "sample")} of a problem, ${parent} has ${before} distinct correct routes on average, and ${run} ${after}.`;
}
