import {ACCURACY_BINS, accuracyBin, accuracyHistogram} from "../../lib/stats/histogram.js";
import {histogramChart} from "../charts/histogram.js";
import {count, plural} from "../ui/format.js";
import {named, NAMES, rowsHref, runsOf, sceneFigure, type Scene} from "../comparison/scene.js";
import {countsOf} from "../../lib/report/rows.js";
import {accuracyNote} from "../../lib/report/warnings.js";

/** How many problems each run gets right never, sometimes and always. */
export function histogramView(scene: Scene): HTMLElement {
  const series = runsOf(scene).map((run) => {
    const counts = countsOf(run, scene.rows);
    const href = (bin: number) =>
      rowsHref(
        scene,
        scene.rows.filter((_, i) => accuracyBin(counts[i]) === bin)
      );
    return {name: run.run, colour: scene.colour(run.run), bins: accuracyHistogram(counts), href};
  });
  const [always, never] = [11, 0].map((bin) => series.map(({bins}) => bins[bin]));
  const title = scene.parent
    ? `${NAMES.run} always solves ${plural(always[1], "problem")} and never solves ${count(never[1])}; for ${NAMES.parent} those are ${count(always[0])} and ${count(never[0])}`
    : `${NAMES.run} always solves ${plural(always[0], "problem")}, and never solves ${count(never[0])}`;
  return sceneFigure(scene, {
    call: ["histogramFigure"],
    title: named(scene, title),
    subtitle: `Problems by the share of their samples that is correct. Each bar leads to its problems.${accuracyNote(runsOf(scene))}`,
    chart: (width) => histogramChart(series, {width, href: (run, bin) => series[run].href(bin)}),
    rows: series.flatMap(({name, bins}) =>
      ACCURACY_BINS.map((accuracy, bin) => ({run: name, accuracy, problems: bins[bin]}))
    )
  });
}
