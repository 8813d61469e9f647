// Every figure of a sweep against the step, with the token entropy that was measured.
import type {Report} from "../report/report.js";
import {
  answerEntropyByStep,
  byStep,
  commonK,
  gapByStep,
  passByStep,
  runsOfSweep,
  type Series
} from "../report/training/by-step.js";
import type {Sweep} from "../report/training/sweep.js";
import {sum} from "../stats/count.js";
import {counted} from "../text/words.js";
import {meanEntropy} from "./entropy.js";
import {MEASURES_FILE, type Measures} from "./schema.js";

/** pass@1, pass@k, ΔSE, and the entropies that the study has. */
export async function seriesOf(report: Report, sweep: Sweep, k = commonK(sweep)): Promise<Series[]> {
  const entropies = await Promise.all([answerEntropyByStep(report, sweep), tokenEntropyByStep(report, sweep)]);
  return [...countedSeries(sweep, k), ...entropies.filter(hasLines)];
}

/** Those that need only the counts. */
export function countedSeries(sweep: Sweep, k: number): Series[] {
  return [passByStep(sweep, 1), k > 1 ? passByStep(sweep, k) : null, gapByStep(sweep)].filter(hasLines);
}

function hasLines(series: Series | null): series is Series {
  return series !== null && series.lines.length > 0;
}

/** At each run's own temperature, on the problems that were measured for all. */
async function tokenEntropyByStep(report: Report, sweep: Sweep): Promise<Series | null> {
  const [all, runs] = [(await report.attachment<Measures>(MEASURES_FILE))?.entropy ?? [], runsOfSweep(sweep)];
  const measured = sweep.parts.map(({summary: {name}}) => {
    const points = all.filter(({benchmark, run, own}) => benchmark === name && own && runs.includes(run));
    const everywhere = (id: string): boolean => points.every(({problems}) => problems.includes(id));
    return {points, shared: points[0]?.problems.filter((id) => everywhere(id) && report.keepsProblem(name, id)) ?? []};
  });
  if (measured.some(({shared}) => shared.length === 0)) return null;
  const valueOf = (run: string): number | null => {
    const values = measured.flatMap(({points, shared}) =>
      points.filter((point) => point.run === run).map((point) => meanEntropy(point, shared))
    );
    return values.length === measured.length ? sum(values) / values.length : null;
  };
  const problems = counted(sum(measured.map(({shared}) => shared.length)), "problem");
  const note = `Token entropy was measured on fresh responses to ${problems}.`;
  return {label: "Token entropy, nats", unit: "nats", note, ...byStep(sweep, valueOf)};
}
