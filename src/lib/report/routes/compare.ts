// How many of a run's correct samples take a route that its parent never took.
import {differenceBand} from "../../stats/band.js";
import {mean, sum} from "../../stats/count.js";
import {logSpaced, reportedKs} from "../../stats/grid.js";
import {baselineShare, distinctAt, unseenShare} from "../../stats/routes.js";
import {counted, percent, signedPoints} from "../../text/words.js";
import type {Names} from "../finding.js";
import {clustersOf, sharedRows} from "../rows.js";
import type {BenchmarkSummary, RunSummary} from "../schema.js";
import type {RouteStats, RouteTable, RunRoutes} from "./schema.js";

/** Above this share of correct samples, the number says little about reasoning. */
const MOST = 0.5;
/** An interval that ends below this rules out many new routes, where a wider one only fails to show them. */
const SLIGHT = 0.1;
const CURVE_POINTS = 40;

/** A problem that both runs solve. */
export interface ProblemNovelty {
  row: number;
  unseen: number;
  baseline: number;
  /** The run's correct samples on routes that the parent never took, and the parent's that are alone on theirs. */
  novel: Some;
  alone: Some;
}

/** A number of samples, and the commonest route among them. */
interface Some {
  samples: number;
  route?: number;
}

export interface RouteComparison {
  stats: RouteStats;
  problems: ProblemNovelty[];
}

/** One run's counted samples of a problem: how many, and the number of correct ones on each route. */
interface Side {
  n: number;
  routes: Map<number, number>;
  bare: number;
}

export interface RoutePair {
  row: number;
  before: Side;
  after: Side;
}

/** The problems of which both runs have text. */
export function routePairs(
  table: RouteTable,
  summary: BenchmarkSummary,
  parent: RunSummary,
  run: RunSummary,
  rows: readonly number[] = sharedRows([parent, run])
): RoutePair[] {
  if (parent.holds !== "traces" || run.holds !== "traces") return [];
  const byProblem = new Map(table.map(({problem, runs}) => [problem, runs]));
  return rows.flatMap((row) => {
    const own = byProblem.get(summary.problems[row]) ?? [];
    const [before, after] = [parent, run].map((each) => sideOf(own, each));
    return before.n > 0 && after.n > 0 ? {row, before, after} : [];
  });
}

/** Null unless both runs have text, and both solve some problem with working that has landmarks. */
export function compareRoutes(...asked: Parameters<typeof routePairs>): RouteComparison | null {
  const [pairs, summary] = [routePairs(...asked), asked[1]];
  const solved = pairs.filter(({before, after}) => before.routes.size > 0 && after.routes.size > 0);
  const problems = solved.map(({row, before, after}) => novelty(row, before, after));
  const sides = solved.flatMap(({before, after}) => [before, after]);
  const withoutLandmarks = mean(sides.map((side) => side.bare / sum(sizes(side))));
  const distinct = distinctCurves(pairs, [equalN(pairs)])?.atLargest;
  if (problems.length === 0 || withoutLandmarks === 1 || !distinct) return null;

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
  const stats = {
    unseen: mean(unseens),
    baseline: mean(baselines),
    lower: band?.lower[0] ?? null,
    upper: band?.upper[0] ?? null,
    problems: problems.length,
    distinct,
    withoutLandmarks
  };
  return {stats, problems};
}

const equalN = (pairs: RoutePair[]): number =>
  pairs.reduce((least, {before, after}) => Math.min(least, before.n, after.n), Infinity);

export interface DistinctCurves {
  k: number[];
  /** The mean number of distinct correct routes in k samples. */
  parent: number[];
  run: number[];
  /** At the last k: those means, and each problem's numbers. */
  atLargest: RouteStats["distinct"];
  problems: {row: number; parent: number; run: number}[];
}

/** Null where no correct sample has landmarks. By default k goes up to the fewest samples of any problem. */
export function distinctCurves(pairs: RoutePair[], asked?: number[]): DistinctCurves | null {
  if (!pairs.some(({before, after}) => [before, after].some((side) => side.bare < sum(sizes(side))))) return null;
  const every = asked ?? reportedKs(equalN(pairs));
  const k = logSpaced(every, CURVE_POINTS).map((i) => every[i]);
  const n = k[k.length - 1];
  const at = (side: Side, k: number): number => distinctAt(side.n, sizes(side), k);
  const [parent, run] = (["before", "after"] as const).map((side) =>
    k.map((k) => mean(pairs.map((pair) => at(pair[side], k))))
  );
  const problems = pairs.map(({row, before, after}) => ({row, parent: at(before, n), run: at(after, n)}));
  return {k, parent, run, atLargest: {n, parent: parent[k.length - 1], run: run[k.length - 1]}, problems};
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
    side.routes.set(own.route[i], (side.routes.get(own.route[i]) ?? 0) + 1);
    if (bare.has(sample)) side.bare++;
  });
  return side;
}

function novelty(row: number, before: Side, after: Side): ProblemNovelty {
  const taken = [...after.routes.keys()].map((route) => before.routes.get(route) ?? 0);
  const some = (routes: [route: number, samples: number][]): Some => ({
    samples: sum(routes.map(([, samples]) => samples)),
    route: routes.sort((a, b) => b[1] - a[1] || a[0] - b[0])[0]?.[0]
  });
  return {
    row,
    unseen: unseenShare(before.n, taken, sizes(after)),
    baseline: baselineShare(sizes(before)),
    novel: some([...after.routes].filter((_, i) => taken[i] === 0)),
    alone: some([...before.routes].filter(([, samples]) => samples === 1))
  };
}

const sizes = ({routes}: Side): number[] => [...routes.values()];

/** The finding in a few words, the numbers behind it, and what weakens it. */
export function routesFinding(
  {unseen, baseline, lower, upper, problems, withoutLandmarks}: RouteStats,
  {parent, run}: Names
): {headline: string; sentence: string; notes: string[]} {
  const headline =
    lower !== null && lower > 0
      ? `${run} reaches right answers by routes that ${parent} never took`
      : upper !== null && upper < SLIGHT && unseen < MOST
        ? `${run} mostly keeps to routes that ${parent} already had`
        : `The samples do not show that ${run} has routes that ${parent} lacks`;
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

export function distinctSentence(distinct: RouteStats["distinct"], {parent, run}: Names): string {
  const [before, after] = [distinct.parent.toFixed(2), distinct.run.toFixed(2)];
  return `In ${counted(distinct.n, "sample")} of a problem, ${parent} has ${before} distinct correct routes on average, and ${run} ${after}`;
}
