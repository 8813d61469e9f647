import {auditProblems} from "../../lib/labels/audit.js";
import {fewRuns} from "../../lib/model/training.js";
import {auditRow} from "../../lib/report/review/labelled.js";
import {reviewFigure, type LabelledScene} from "../comparison/review.js";
import {basisOf, runsOf} from "../comparison/scene.js";
import {marked, runName, withRuns} from "../ui/colours.js";
import {count, list, plural} from "../ui/format.js";
import {dataTable} from "../ui/table.js";

/** The paper's table: of the problems that a run rarely solves, how many have at least one valid trace. */
export function auditView({scene, reviewed, models}: LabelledScene, threshold: number): HTMLElement {
  const {summary, colour} = scene;
  const rows = summary.runs.map(({run, n, c}, i) => {
    const {person, model} = reviewed[i].labelled;
    const by = person && model ? "people and models" : person ? "people" : model ? "models" : null;
    return {run, labelled_by: by, ...auditRow(reviewed[i], auditProblems(n, c, threshold))};
  });
  const rarely = `under ${+(100 * threshold).toFixed(1)}%`;
  const heads = [
    "Run",
    "Labelled by",
    `Rarely solved (${rarely})`,
    "With a valid trace",
    "At best ambiguous",
    "With none",
    "Still open"
  ];
  const names = rows.map(({run}) => run);
  const few = fewRuns(scene.report.manifest.runs, names, [scene.comparison.run, scene.comparison.parent]);
  const shown = rows.filter(({run, labelled_by}) => labelled_by !== null || few.includes(run));
  const cells = shown.map(({run, labelled_by, problems, valid, ambiguous, none, open}) => [
    runName(run, colour(run)),
    labelled_by ?? "–",
    ...[problems, valid, ambiguous, none, open].map(count)
  ]);
  const shares = runsOf(scene).flatMap((compared) =>
    rows.flatMap(({run, valid, problems}) =>
      run === compared.run && problems > 0 ? `${count(valid)} of ${count(problems)} for ${marked(run)}` : []
    )
  );
  return reviewFigure(scene, {
    call: ["auditFigure", {threshold, models}],
    byModel: reviewed.some(({labelled}) => labelled.model > 0),
    title: shares.length
      ? withRuns(`Rarely solved problems with a valid trace so far: ${list(shares)}`, colour)
      : `No problem is solved ${rarely} of the time`,
    subtitle:
      shown.length < rows.length
        ? `The CSV file also has ${plural(rows.length - shown.length, "run")} with no label.`
        : undefined,
    source: `${summary.name}, ${basisOf(scene, summary.runs, [])}`,
    chart: () => dataTable("Problems with at least one valid trace", heads, cells, 2),
    rows
  });
}
