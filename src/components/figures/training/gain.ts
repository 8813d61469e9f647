import * as Plot from "@observablehq/plot";
import {greatest} from "d3-array";
import {clustersOf, countsOf, firstSamples} from "../../../lib/report/rows.js";
import {firstSamplesNote} from "../../../lib/report/warnings.js";
import {smallestN} from "../../../lib/stats/count.js";
import {GAIN_BINS, gainBin, gainByAccuracy, type Gain} from "../../../lib/stats/gain.js";
import {MARGINS, plot, pointsTick, xAxis, yAxis} from "../../charts/plot.js";
import {isPair, named, NAMES, rowsHref, sceneFigure, type Scene} from "../../comparison/scene.js";
import {count, percent, plural, points} from "../../ui/format.js";
import {A_PAIR, type StudyResult} from "../result.js";

const WHERE = [
  "is never right",
  "is right up to 25% of the time",
  "is right 25 to 50% of the time",
  "is right 50 to 75% of the time",
  "is right over 75% of the time",
  "is always right"
];

/** The run's gain in accuracy, by how often its parent is right. */
export function gainView(scene: Scene): StudyResult {
  if (!isPair(scene)) return A_PAIR;
  const {summary, rows} = scene;
  const parent = countsOf(firstSamples(scene.parent), rows);
  if (smallestN(parent) < 2) return {needs: `more than one sample of each problem from ${scene.parent.run}`};
  const gains = gainByAccuracy(parent, countsOf(scene.run, rows), {clusters: clustersOf(summary, rows)});
  // A bin of a few problems decides neither the title nor the scale.
  const firm = gains.filter(({problems}) => problems >= 5);
  const best = greatest(firm.length > 0 ? firm : gains, ({gain}) => gain);
  const reach = [0, ...gains.map(({gain}) => gain), ...firm.flatMap(({lower, upper}) => [lower ?? 0, upper ?? 0])];
  if (!best) return {needs: "more problems"};
  const hardest = gains.find(({bin}) => bin === 0 && bin !== best.bin);
  const title =
    `${NAMES.run} ${best.gain > 0 ? "gains most" : "loses least"}, ${points(best.gain)} points, where ${NAMES.parent} ${WHERE[best.bin]}` +
    (hardest ? `, and moves by ${points(hardest.gain)} where it is never right` : "");
  const describe = ({bin, problems, parent, run, gain, lower, upper}: Gain): string =>
    `${scene.parent.run} ${WHERE[bin]}: about ${plural(Math.round(problems), "problem")}\n${percent(parent)} to ${percent(run)}: ${points(gain)} points` +
    (lower === null ? "" : `\n95% interval: ${points(lower)} to ${points(upper)}`);
  const href = ({bin}: Gain): string | undefined => {
    const own = rows.filter((_, i) => gainBin(parent[i]) === bin);
    return own.length > 0 ? rowsHref(scene, own) : undefined;
  };
  const place = {x: "bin", y: "gain"};
  const tick = (bin: number): string =>
    `${GAIN_BINS[bin]}\n(${count(gains.find((each) => each.bin === bin)?.problems ?? 0)})`;
  return sceneFigure(scene, {
    call: ["difficultyFigure"],
    title: named(scene, title),
    subtitle: named(
      scene,
      `Half of the samples of ${NAMES.parent} sort the problems, and the other half is compared, over every way to halve them. Otherwise mere bad luck would look like a gain. Each line is a 95% interval for that bar alone, and may run off the chart. A bar leads to the problems at that accuracy. ${firstSamplesNote([scene.parent])}`
    ),
    chart: (width) =>
      plot({
        ariaLabel: `Gain in accuracy against the parent’s accuracy. ${gains.map(describe).join(". ")}`,
        width: Math.min(width, 640),
        height: 300,
        ...MARGINS,
        marginBottom: 54,
        style: {fontSize: width < 420 ? "10px" : "12px"},
        x: {
          ...xAxis(`How often ${scene.parent.run} is right (problems)`),
          type: "band",
          domain: [...GAIN_BINS.keys()],
          padding: 0.3,
          tickFormat: tick
        },
        y: {
          ...yAxis("Gain in accuracy, points"),
          domain: [Math.min(...reach), Math.max(0.01, ...reach)],
          clamp: true,
          nice: true,
          ticks: 5,
          tickFormat: pointsTick
        },
        color: {type: "identity"},
        marks: [
          Plot.barY(gains, {
            ...place,
            fill: ({gain}: Gain) => scene.colour(gain < 0 ? scene.parent.run : scene.run.run),
            fillOpacity: 0.75,
            href,
            ariaLabel: describe
          }),
          Plot.ruleX(gains, {x: "bin", y1: "lower", y2: "upper", pointerEvents: "none"}),
          Plot.ruleY([0], {strokeOpacity: 0.7}),
          Plot.tip(gains, Plot.pointerX({...place, title: describe, lineWidth: 40}))
        ]
      }),
    rows: gains.map(({bin, ...gain}) => ({parent_is_right: GAIN_BINS[bin], ...gain}))
  });
}
