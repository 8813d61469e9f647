import {averageBand, type Band} from "../../lib/stats/band.js";
import {problemCurves, type Evidence, type Metric} from "../../lib/stats/metric.js";
import {answerWith} from "../ui/worker-calls.js";

export interface BandQuestion {
  metric: Metric;
  k: number[];
  /** One, or those of an average. `runs` is one run, or a parent and its run. */
  benchmarks: {runs: Evidence[]; clusters: number[] | null}[];
}

export interface Bands {
  own: (Band | null)[];
  difference: Band | null;
}

answerWith(async ({metric, k, benchmarks}: BandQuestion): Promise<Bands> => {
  const curves = benchmarks.map(({runs}) => runs.map((run) => problemCurves(metric, run, k)));
  const bandOf = (run: number, parent = -1): Band | null =>
    averageBand(
      benchmarks.map(({clusters}, b) => ({run: curves[b][run], parent: curves[b][parent], clusters})),
      k
    );
  return {own: curves[0].map((_, run) => bandOf(run)), difference: curves[0].length > 1 ? bandOf(1, 0) : null};
});
