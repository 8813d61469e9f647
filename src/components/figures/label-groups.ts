import {html} from "htl";
import {JUDGEMENTS, traceKey} from "../../lib/labels/label.js";
import {resolve} from "../../lib/labels/resolve.js";
import {cellOf} from "../../lib/report/sql/column.js";
import {columnNamed} from "../../lib/report/sql/filter.js";
import {groupKey} from "../../lib/report/sql/groups.js";
import type {LabelledScene} from "../comparison/review.js";
import {runsOf} from "../comparison/scene.js";
import {groupsFigure} from "./groups.js";
import {count} from "../ui/format.js";
import {meter} from "../ui/meter.js";

/** The labels of correct samples, by one of the samples' columns. */
export function labelGroupsView({scene, labels, problems, models}: LabelledScene, name: string): Promise<HTMLElement> {
  const samples = [...problems.values()].flatMap((detail) => detail.samples);
  const column = columnNamed(name, scene.report.manifest.sampleColumns);
  const rows = new Set(scene.rows.map((row) => scene.summary.problems[row]));
  const labelled = samples.flatMap((sample) => {
    const {trace, kept, problem, correct} = sample;
    const resolution =
      trace && kept && rows.has(problem) && resolve(labels.get(traceKey({...sample, trace})) ?? [], correct);
    return resolution ? {...resolution, sample} : [];
  });
  return groupsFigure(scene, name, {
    rows: scene.rows,
    runs: runsOf(scene),
    page: "review",
    call: ["labelGroupsFigure", name, {models}],
    title: `Valid reasoning among the labelled correct samples, by ${name}`,
    subtitle: `The labelled traces are no random sample of a group.${labelled.some(({by}) => by === "model") ? " Some or all are model-labelled." : ""}`,
    cell({key, run, correct: graded}, step) {
      const own = labelled.filter(({sample}) => sample.run === run && groupKey(cellOf(column, sample), step) === key);
      const right = own.filter(({correct}) => correct);
      const correct = graded + right.length - own.filter(({sample}) => sample.correct).length;
      const [valid, invalid, ambiguous] = JUDGEMENTS.map(
        (word) => right.filter(({reasoning}) => reasoning === word).length
      );
      const view = html`<div>
        ${right.length ? meter(valid, right.length, scene.colour(run), true) : null}
        <span class="muted">${count(right.length)} of ${count(correct)} labelled</span>
      </div>`;
      return {view, numbers: {correct, valid, invalid, ambiguous}};
    }
  });
}
