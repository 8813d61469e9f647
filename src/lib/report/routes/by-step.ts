// The routes of each checkpoint of a sweep, against those of its starting model.
import {namesOf} from "../../model/training.js";
import {counted} from "../../text/words.js";
import {byStep, runsOfSweep, type Series} from "../training/by-step.js";
import {runIn} from "../training/shared.js";
import type {Sweep} from "../training/sweep.js";
import {compareRoutes, distinctCurves, routePairs} from "./compare.js";
import type {RouteStats, RouteTable} from "./schema.js";

interface Checkpoint extends Pick<RouteStats, "problems" | "unseen" | "baseline" | "lower" | "upper"> {
  training: string;
  step: number;
  run: string;
  /** Distinct correct routes in n samples, n being the same for all checkpoints. */
  distinct: number | null;
  n: number;
}

/** Null where no checkpoint can be compared with the start. The sweep is of one benchmark. */
export function routesByStep(
  table: RouteTable,
  sweep: Sweep
): {excess: Series; distinct: Series; checkpoints: Checkpoint[]} | null {
  const [[part], start] = [sweep.parts, sweep.start.name];
  const against = (run: string) => [table, part.summary, runIn(part, start), runIn(part, run), part.rows] as const;
  const pairs = new Map(runsOfSweep(sweep).map((run) => [run, routePairs(...against(run))]));
  const n = [...pairs.values()].flat().reduce((least, {after}) => Math.min(least, after.n), Infinity);
  const distinctOf = (run: string): number | null => distinctCurves(pairs.get(run) ?? [], [n])?.run[0] ?? null;
  const checkpoints = sweep.trainings.flatMap(({name: training, checkpoints}) =>
    checkpoints.flatMap((checkpoint) =>
      namesOf(checkpoint).flatMap((run) => {
        const stats = compareRoutes(...against(run))?.stats;
        if (!stats) return [];
        const {problems, unseen, baseline, lower, upper} = stats;
        const step = checkpoint.step ?? 0;
        return {training, step, run, problems, unseen, baseline, lower, upper, distinct: distinctOf(run), n};
      })
    )
  );
  const excessOf = (run: string): number | null => {
    const own = checkpoints.find((each) => each.run === run);
    return run === start ? 0 : own ? own.unseen - own.baseline : null;
  };
  const excess: Series = {
    label: "New routes above the baseline, points",
    unit: "points",
    note: "A bar is one checkpoint’s 95% interval, on the problems that both solve.",
    ...byStep(sweep, excessOf)
  };
  const distinct: Series = {
    label: "Distinct correct routes",
    unit: "routes",
    note: `Routes are counted in ${counted(n, "sample")} of a problem.`,
    ...byStep(sweep, distinctOf)
  };
  return excess.lines.length > 0 && distinct.lines.length > 0 ? {excess, distinct, checkpoints} : null;
}
