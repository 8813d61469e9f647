import {curveBand, differenceBand, type Band} from "../../lib/stats/band.js";
import {problemCurves, type Evidence, type Metric} from "../../lib/stats/metric.js";
import {answerWith} from "../ui/worker-calls.js";

export interface BandQuestion {
  metric: Metric;
  k: number[];
  /** One run, or a parent and its run. */
  runs: Evidence[];
  clusters: number[] | null;
}

export interface Bands {
  own: (Band | null)[];
  difference: Band | null;
}

answerWith(async ({metric, k, runs, clusters}: BandQuestion): Promise<Bands> => {
  const curves = runs.map((run) => problemCurves(metric, run, k));
  return {
    own: curves.map((each) => curveBand(each, k, {clusters})),
    difference: curves[1] ? differenceBand(curves[0], curves[1], k, {clusters}) : null
  };
});
