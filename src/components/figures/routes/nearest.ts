import {html} from "htl";
import {stepLabel} from "../../../lib/report/routes/label.js";
import {nearestTrace, problemRoutes} from "../../../lib/report/routes/problem.js";
import {routeId} from "../../../lib/report/routes/tree.js";
import type {ProblemDetail} from "../../../lib/report/schema.js";
import {basisOf, runsOf, sceneFigure, type Scene} from "../../comparison/scene.js";
import {loadRenderer} from "../../traces/trace-text.js";
import {runName} from "../../ui/colours.js";
import {empty} from "../../ui/states.js";
import {differenceMarks, traceColumn, type OpenTrace} from "./columns.js";
import {otherRun} from "./other-run.js";

/** A trace beside the one most like it in the other run of the comparison, with their differences marked. */
export async function nearestFigure(
  scene: Scene,
  detail: ProblemDetail,
  to: {run: string; sample: number},
  onOpen?: OpenTrace
): Promise<HTMLElement> {
  const [{traces}] = await Promise.all([problemRoutes(scene.report, detail), loadRenderer().catch(() => {})]);
  const other = otherRun(scene, to.run);
  const own = traces.find(({sample}) => sample.run === to.run && sample.sample === to.sample);
  if (!own) return empty(`This report has no text for sample ${to.sample} of ${to.run}.`);
  const nearest = nearestTrace(
    own,
    traces.filter(({sample}) => sample.run === other && sample.kept)
  );
  if (!nearest || other === null) return empty("There is no other run with traces of this problem.", "Choose a pair.");

  const pair = [own, nearest];
  const {found, marks} = differenceMarks(own, nearest);
  const name = (run: string) => runName(run, scene.colour(run));
  const relation =
    own.text === nearest.text
      ? html`has a twin in ${name(other)}, word for word`
      : routeId(own) === routeId(nearest)
        ? html`takes a route that ${name(other)} takes too`
        : html`takes a route that ${name(other)} never took`;
  const isCode = scene.summary.kind === "code";
  const lacking = found.some(({landmarks}) => landmarks.length > 0);
  const columns = html`<div class="route-columns">
    ${pair.map((trace, i) => traceColumn(scene, trace, {marks: marks[i], head: html`<span>${i ? "the nearest" : "this trace"}</span>`, onOpen}))}
  </div>`;
  const runs = scene.summary.runs.filter(({run}) => run === to.run || run === other);
  return sceneFigure(scene, {
    call: ["nearestFigure", detail.problem.id, {run: to.run, sample: to.sample}],
    title: html`<span>Sample ${to.sample} of ${name(to.run)} ${relation}</span>`,
    subtitle: html`<span class="trace-key"
      >${lacking ? html`<mark class="match">${isCode ? "A line" : "A value"} that the other lacks</mark> is highlighted.` : `The two ${isCode ? "programs differ in no line, but for names and comments" : "work out the same values"}.`}
      ${found[0].wording ? html`<mark class="reworded">Other wording</mark> is underlined.` : "Their wording differs too much to mark."}</span
    >`,
    source: `${detail.benchmark}, problem ${detail.problem.id}, ${basisOf(scene, runs.length ? runs : runsOf(scene), [scene.summary.problems.indexOf(detail.problem.id)])}`,
    chart: () => columns,
    rows: pair.flatMap(({sample: {run, sample}, text, landmarks}, i) =>
      landmarks.map((step) => ({run, sample, step: stepLabel(text, step), shared: !found[i].landmarks.includes(step)}))
    )
  });
}
