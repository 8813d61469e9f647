// A trace or a problem, set into a notebook as evidence.
import {html} from "htl";
import {traceKey} from "../../lib/labels/label.js";
import type {Pin} from "../../lib/notebook/drafts.js";
import {Refusal} from "../../lib/refusal.js";
import type {Report} from "../../lib/report/report.js";
import type {BenchmarkInfo, ProblemDetail, SiteSample} from "../../lib/report/schema.js";
import {listed} from "../../lib/text/words.js";
import {scrollToFirstMark} from "../traces/first-mark.js";
import {withoutText} from "../traces/holdings.js";
import {problemView} from "../traces/problem-view.js";
import {loadRenderer, type Mark} from "../traces/trace-text.js";
import {afterPaint} from "../ui/after-paint.js";
import {runColours, runName} from "../ui/colours.js";
import {traceLink} from "../ui/links.js";
import {openReport} from "../ui/site.js";
import {problemOf, refuseOthers, sceneIn, type Compared} from "./comparison.js";

interface TraceOptions extends Omit<Pin, "trace" | "mark"> {
  /** Passages to mark, wherever they occur. */
  mark?: string | string[];
  /** Exactly as written, with no Markdown or formulas. */
  raw?: boolean;
}

/** A trace is found by its hash. The benchmark, problem and run say where to look first. */
export async function pinnedTrace(hash: string, options: TraceOptions = {}): Promise<HTMLElement> {
  const {mark = [], raw} = options;
  const report = await openReport();
  const {detail, sample} = await findTrace(report, hash, options);
  const {benchmark, run, problem} = sample;
  const [text, summary, labels] = await Promise.all([
    report.trace(sample),
    report.summary(benchmark, []),
    report.labels()
  ]);
  // This code is 120 kB. It is fetched last, so that the notebook's charts go ahead of it.
  const [{traceView}] = await afterPaint(null).then(() =>
    Promise.all([import("../traces/trace-view.js"), loadRenderer()])
  );
  const [held] = summary.runs.filter((each) => each.run === run);
  const passages = text === null ? [] : [mark].flat().filter(Boolean);
  const missing = passages.filter((passage) => !text?.includes(passage));
  const view = traceView({
    text: text ?? withoutText(report.manifest, held, true),
    sample,
    kind: summary.kind,
    labels: labels.get(traceKey({benchmark, problem, trace: hash})),
    marks: passages.flatMap((passage) => occurrences(text ?? "", passage)),
    raw,
    unfold: true
  });
  // A long trace scrolls in its frame.
  const frame = view.querySelector<HTMLElement>(".trace-text");
  frame?.setAttribute("tabindex", "0");
  return html`<div class="pinned">
    ${frame && scrollToFirstMark(frame)}
    <p class="small">
      ${runName(run, runColours(report.manifest.runs)(run))} on ${benchmark},
      <a href=${traceLink(sample)}>problem ${problem}, sample ${sample.sample}</a>
    </p>
    <details open=${(detail.problem.question?.length ?? 0) < 400}>
      <summary class="small">The problem</summary>
      ${problemView(report, detail.problem, {kind: summary.kind})}
    </details>
    ${view}${missing.map((passage) => html`<p class="notice">This trace does not hold the passage “${passage}”.</p>`)}
  </div>`;
}

export async function pinnedProblem(id: string, {benchmark, ...rest}: {benchmark?: string} = {}): Promise<HTMLElement> {
  refuseOthers(rest, "only benchmark");
  const report = await openReport();
  const asked = report.manifest.benchmarks.filter(({name}) => name === (benchmark ?? name));
  const found = (await Promise.all(asked.map(({name}) => report.problem(name, `${id}`)))).filter((each) => !!each);
  const where = listed(found.length > 1 ? found.map((each) => each.benchmark) : asked.map(({name}) => name), 12);
  if (found.length > 1) throw new Refusal(`${where} each have a problem “${id}”.`, "Say which, with {benchmark}.");
  const [detail] = found;
  if (!detail) throw new Refusal(`There is no problem “${id}” in ${benchmark ?? where}.`, "Check both names.");
  await loadRenderer();
  const {kind} = await report.summary(detail.benchmark, []);
  return html`<div class="pinned">
    <p class="small">
      ${detail.benchmark}, <a href=${traceLink({benchmark: detail.benchmark, problem: `${id}`})}>problem ${id}</a>
    </p>
    ${problemView(report, detail.problem, {kind})}
  </div>`;
}

/** Every run's samples of one problem. A click opens one. */
export async function samplesFigure(comparison: Compared, problem: string): Promise<HTMLElement> {
  const scene = sceneIn(comparison);
  const {name: benchmark, problems} = scene.summary;
  const detail = await problemOf(scene, problem);
  return (await import("../figures/samples.js")).samplesFigure(
    scene,
    problems.indexOf(detail.problem.id),
    detail.samples,
    {
      verdict: undefined,
      onPick: ({run, sample}) => location.assign(traceLink({benchmark, problem, run, sample}))
    }
  );
}

interface Found {
  detail: ProblemDetail;
  sample: SiteSample;
}

async function findTrace(report: Report, hash: string, {benchmark, problem, run}: TraceOptions): Promise<Found> {
  const asked = ({name}: BenchmarkInfo): number => Number(name === benchmark);
  const benchmarks = report.manifest.benchmarks.toSorted((a, b) => asked(b) - asked(a));
  for (const ids of problem === undefined ? [undefined] : [[problem], undefined]) {
    for (const {name} of benchmarks) {
      for await (const detail of report.eachProblem(name, ids)) {
        const same = detail.samples.filter(({trace}) => trace === hash);
        const sample = same.find((each) => each.run === run) ?? same[0];
        if (sample) return {detail, sample};
      }
    }
  }
  throw new Refusal(
    `No trace of this study has the hash “${hash}”.`,
    "Take it from the trace column of samples, or use Pin to a notebook on the Traces page."
  );
}

function occurrences(text: string, passage: string): Mark[] {
  const marks: Mark[] = [];
  for (let start = text.indexOf(passage); start >= 0; start = text.indexOf(passage, start + passage.length))
    marks.push({start, end: start + passage.length, className: "match"});
  return marks;
}
