// CoT-pass@k from a few labels. Problems are read in a random order. When the first m of M are read, a problem's value is
// its pass@k, plus (M/m) × (its reading's estimate − its pass@k) if it is among them. Where a model has read further
// than people, that step is taken twice: from pass@k to the model's estimate, and from that to people's.
import {group, sort} from "d3-array";
import {curveBand, differenceBand, type Band, type BandOptions} from "./band.js";
import {eachCurve, meanCurve, sum, type Count} from "./count.js";
import {forecast, type Forecast} from "./cot-forecast.js";
import type {Limits} from "./crossover.js";
import {passCurve} from "./pass.js";
import {atLeastCurve, leniently, type Reading} from "./reading.js";

/** With fewer, the band is wider than anything that could be said. */
export const FEWEST_PROBLEMS = 10;
/** A problem that was passed over weighs as much as this many finished ones, and one that was only begun as one. */
const PASSED_OVER = 3;

export type Reader = "people" | "model";

/** One run. The lists line up, and are in the order in which problems are read. */
export interface ReadRun extends Record<Reader, Reading[]> {
  counts: Count[];
}

export interface Banded {
  estimate: number[];
  /** Null with one problem, or one group. */
  band: Limits | null;
}

/** Of one run, or of a run minus its parent. An ambiguous trace counts as invalid. */
export interface CotEstimate extends Banded {
  k: number[];
  problems: number;
  /** By people, unless the estimate is a model's alone. So are the next two. */
  problemsRead: number;
  /** Those of them that were left unfinished. */
  problemsOpen: number;
  labelledBy: Reader | "people and model";
  /** Null where it would be the same. */
  ambiguousAsValid: Banded | null;
  /** For the largest k. Null if there is no band, or nothing left to read. */
  forecast: Forecast | null;
}

interface Stage {
  reader: Reader;
  read: number;
}

/** Each problem's value at each k: as a best guess, and with the open readings at their least and at their most. */
interface Values extends Record<"guess" | "least" | "most", number[][]> {
  /** What the last stage changed in each problem that it read, at the largest k. */
  changes: number[];
  pass: number[];
}

/**
 * Null until enough problems are read.
 * @param runs One run, or a parent and its run for their difference.
 */
export function estimateCot(
  runs: readonly ReadRun[],
  k: number[],
  clusters: BandOptions["clusters"] = null
): CotEstimate | null {
  const stages = stagesOf(runs);
  const last = stages.at(-1);
  if (!last) return null;
  const problems = runs[0].counts.length;
  const readings = runs.map((run) => run[last.reader].slice(0, last.read));
  const problemsOpen = readings[0].filter((_, i) => readings.some((own) => !own[i].finished)).length;
  const options = {clusters, leastUnseen: problems / last.read};
  const valuesBy = (treat: (reading: Reading) => Reading) => runs.map((run) => valuesOf(run, stages, k, treat));
  const strict = valuesBy((reading) => reading);
  const {estimate, band, q} = banded(strict, k, options, problemsOpen > 0);
  const isAmbiguous = ({beforeAmbiguous}: Reading): boolean => beforeAmbiguous !== undefined;
  const anyAmbiguous = stages.some(({reader, read}) =>
    runs.some((run) => run[reader].slice(0, read).some(isAmbiguous))
  );
  const lenient = anyAmbiguous ? banded(valuesBy(leniently), k, options, problemsOpen > 0) : null;

  const signed = (pick: (values: Values) => number[]): number[] => {
    const [first, second] = strict.map(pick);
    return second ? second.map((value, i) => value - first[i]) : first;
  };
  const labels = runs.map(({counts}, run) => readings[run].map((reading, i) => labelsIn(reading, counts[i])));
  const progress = {
    values: signed(({guess}) => guess.map((curve) => curve[k.length - 1])),
    changes: signed(({changes}) => changes),
    labels: sum(labels.flat()),
    open: problemsOpen
  };
  return {
    ...{k, problems, problemsRead: last.read, problemsOpen, estimate, band},
    labelledBy: stages.length > 1 ? "people and model" : last.reader,
    ambiguousAsValid: lenient && {estimate: lenient.estimate, band: lenient.band},
    forecast: q !== null && (last.read < problems || problemsOpen > 0) ? forecast(progress, q, clusters) : null
  };
}

/**
 * How many problems count as read: the stretch from the start in which the finished ones most outweigh those that were
 * passed over. So a skip does not end it, and scattered labels from other queues do not lengthen it. It stops just
 * before a problem that needs a label, which keeps the estimate unbiased when reading stops after so many labels.
 */
export function problemsRead(runs: readonly ReadRun[], reader: Reader): number {
  let [read, score, best] = [0, 0, 0];
  const problems = runs[0].counts.length;
  for (let i = 0; i < problems; i++) {
    const readings = runs.flatMap((run) => (run.counts[i].c > 0 ? run[reader][i] : []));
    if (readings.length === 0) read += Number(read === i);
    else if (readings.every(({finished}) => finished)) score++;
    else score -= readings.some(({finished, failed}) => !finished && failed === 0) ? PASSED_OVER : 1;
    if (score > best) [read, best] = [i + 1, score];
  }
  return best > 0 || read === problems ? read : 0;
}

function stagesOf(runs: readonly ReadRun[]): Stage[] {
  const fewest = Math.max(1, Math.min(FEWEST_PROBLEMS, runs[0].counts.length));
  const [model, people] = (["model", "people"] as const).map((reader) => ({reader, read: problemsRead(runs, reader)}));
  return (model.read > people.read ? [model, people] : [people]).filter(({read}) => read >= fewest);
}

function valuesOf(run: ReadRun, stages: Stage[], ks: number[], treat: (reading: Reading) => Reading): Values {
  const {counts} = run;
  const passes = eachCurve(passCurve, counts, ks);
  const readBy = ({reader, read}: Stage) => run[reader].slice(0, read).map(treat);
  // For an open reading, this is the most that its estimate can come to.
  const curvesOf = (readings: Reading[]) =>
    readings.map(({failed}, i) => atLeastCurve(counts[i].n, counts[i].c, failed + 1, ks));
  const corrected = (values: number[][], from: number[][], to: number[][]) =>
    values.map((curve, i) =>
      i < to.length ? curve.map((value, at) => value + (counts.length / to.length) * (to[i][at] - from[i][at])) : curve
    );

  const before = stages.length > 1 ? curvesOf(readBy(stages[0])) : passes;
  const start = stages.length > 1 ? corrected(passes, passes, before) : passes;
  const readings = readBy(stages[stages.length - 1]);
  const most = curvesOf(readings);
  const least = most.map((curve, i) => (readings[i].finished ? curve : curve.map(() => 0)));
  const guess = withGuesses(counts, readings, most, ks);
  return {
    guess: corrected(start, before, guess),
    least: corrected(start, before, least),
    most: corrected(start, before, most),
    changes: guess.map((curve, i) => curve[ks.length - 1] - before[i][ks.length - 1]),
    pass: meanCurve(passes)
  };
}

/**
 * An open reading is guessed to keep the same share of its most as did those that went on from where it stopped. The
 * deepest are guessed first, and then stand in for shallower ones, as in a Kaplan-Meier estimate.
 */
function withGuesses(counts: Count[], readings: Reading[], most: number[][], ks: number[]): number[][] {
  const guess = [...most];
  const open = [...readings.keys()].filter((i) => !readings[i].finished);
  for (const [depth, stopped] of sort(
    group(open, (i) => readings[i].failed),
    ([depth]) => -depth
  )) {
    const further = [...readings.keys()].filter((i) => labelsIn(readings[i], counts[i]) > depth);
    const kept = meanCurve(further.map((i) => guess[i]));
    const had = meanCurve(further.map((i) => atLeastCurve(counts[i].n, counts[i].c, depth + 1, ks)));
    for (const i of stopped) guess[i] = most[i].map((value, at) => value * (had[at] > 0 ? kept[at] / had[at] : 0.5));
  }
  return guess;
}

/** Open readings widen the band: its lower edge takes them at their worst, and its upper edge at their best. */
function banded(
  [first, second]: Values[],
  ks: number[],
  options: BandOptions,
  open: boolean
): Banded & {q: number | null} {
  const bandAt = (own: "least" | "most", parent: "least" | "most"): Band | null =>
    second ? differenceBand(first[parent], second[own], ks, options) : curveBand(first[own], ks, options);
  const low = bandAt("least", "most");
  const high = open ? bandAt("most", "least") : low;
  const meanOf = ({guess, pass}: Values) => meanCurve(guess).map((value, at) => Math.max(0, Math.min(pass[at], value)));
  const own = meanOf(first);
  const estimate = second ? meanOf(second).map((value, at) => value - own[at]) : own;
  const band = low &&
    high && {
      lower: low.lower.map((edge, at) => Math.min(edge, estimate[at])),
      upper: high.upper.map((edge, at) => Math.max(edge, estimate[at]))
    };
  return {estimate, band, q: low?.q ?? null};
}

function labelsIn({failed, finished}: Reading, {c}: Count): number {
  return failed + Number(finished && failed < c);
}
