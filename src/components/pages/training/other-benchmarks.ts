import {html} from "htl";
import {onBenchmark} from "../../../lib/model/comparison.js";
import {runsIn} from "../../../lib/model/training.js";
import {kChoices} from "../../../lib/report/training/by-step.js";
import {otherScene, type AnyScene} from "../../comparison/scene.js";
import {stepsView} from "../../figures/training/steps.js";
import {plural} from "../../ui/format.js";
import {shown, sweepOrNone} from "./parts.js";

/** More would push the problems far down the page. */
const UNFOLDED = 2;

/** pass@1 and pass@k of the same trainings on each other benchmark, unfiltered. */
export async function otherBenchmarks(scene: AnyScene, k?: number): Promise<Node> {
  const {manifest} = scene.report;
  const sweep = sweepOrNone(scene);
  // The chosen training comes first, so that it is followed wherever it has samples.
  const trainings = sweep ? [sweep.focus, ...sweep.trainings] : [];
  const checkpoints = trainings.flatMap((training) => runsIn(training).toReversed());
  const views = manifest.benchmarks.map(async ({name, runs}) => {
    const run = checkpoints.find((checkpoint) => runs.includes(checkpoint.name))?.name;
    if (name === scene.comparison.benchmark || !run) return [];
    const other = await otherScene(scene, onBenchmark(manifest, {...scene.comparison, run, parent: null}, name));
    if (!other) return [];
    const own = sweepOrNone(other);
    return shown(() => stepsView(other, {k: k && own && kChoices(own).includes(k) ? k : undefined, aside: true}));
  });
  const figures = (await Promise.all(views)).flat();
  const rest = figures.slice(UNFOLDED);
  return html`<div>
    ${figures.slice(0, UNFOLDED)}
    ${
      rest.length > 0
        ? html`<details>
            <summary>${plural(rest.length, "more benchmark")}</summary>
            ${rest}
          </details>`
        : ""
    }
  </div>`;
}
