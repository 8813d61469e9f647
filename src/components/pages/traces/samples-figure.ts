import {html} from "htl";
import {canVote} from "../../../lib/model/study.js";
import type {Sample} from "../../../lib/model/sample.js";
import type {TraceScope} from "../../../lib/report/review/scope.js";
import type {Report} from "../../../lib/report/report.js";
import type {BenchmarkSummary, ProblemDetail, RunSummary} from "../../../lib/report/schema.js";
import {answerGroups, standingAnswer} from "../../../lib/report/answers.js";
import {countAt} from "./selection.js";
import {runColours, runName} from "../../ui/colours.js";
import {figure} from "../../ui/figure.js";
import {count, list, percent} from "../../ui/format.js";
import {answerBars} from "./answer-bars.js";
import type {Opened} from "./pane.js";
import {sampleStrip, type Strip} from "./strip.js";

interface SamplesOptions {
  report: Report;
  summary: BenchmarkSummary;
  verdict: TraceScope["verdict"];
  onPick: (sample: Opened, beside: boolean) => void;
}

/** Every run's samples of one problem, as a strip of right and wrong beside its distribution of answers. */
export function samplesFigure(
  {problem, samples}: ProblemDetail,
  {report, summary, verdict, onPick}: SamplesOptions
): HTMLElement & {setOpen(open: Opened[]): void} {
  const row = summary.problems.indexOf(problem.id);
  const runs = summary.runs.filter(({n}) => n[row] > 0);
  const colours = runColours(report.manifest.runs);
  const strips = new Map<string, Strip>();
  let opened: Opened[] = [];
  const openIn = (name: string) => opened.filter(({run}) => run === name).map(({sample}) => sample);

  function runRow(summaryOf: RunSummary, width: number): HTMLElement {
    const {run, holds, regrade} = summaryOf;
    const {n, c} = countAt(summaryOf, row);
    const own = samples.filter((sample) => sample.run === run);
    const colour = colours(run);
    const head = html`<div class="chart-label">
      ${runName(run, colour)} · ${count(c)} of ${count(n)} correct, ${percent(c / n)}
    </div>`;
    if (!own.length)
      return html`<div class="run-row">
        ${head}
        <div class="muted">Only counts: there are no samples to show.</div>
      </div>`;
    const describe = (sample: Sample) => {
      const {answer} = standingAnswer(sample, regrade);
      return `Sample ${sample.sample}: ${sample.correct ? "correct" : "wrong"}${answer === null || !canVote(summary.kind) ? "" : `, ${answer.slice(0, 80)}`}`;
    };
    const strip = sampleStrip(own, {
      run,
      colour,
      width,
      passes: ({correct}) => !verdict || correct === (verdict === "correct"),
      describe,
      onPick: ({sample}, beside) => onPick({run, sample}, beside)
    });
    strip.setOpen(openIn(run));
    strips.set(run, strip);
    const answers =
      holds === "verdicts" && canVote(summary.kind)
        ? html`<div class="muted">The distribution of answers needs a dump with answers or responses.</div>`
        : answerBars(answerGroups(own, summary.kind, regrade), colour, (group) => {
            const after = group.samples.findLastIndex(({sample}) => openIn(run).includes(sample)) + 1;
            onPick(group.samples[after % group.samples.length], false);
          });
    return html`<div class="run-row">
      <div>${head}${strip}</div>
      ${answers}
    </div>`;
  }

  const element = figure({
    title: finding(runs, row),
    subtitle: samples.length
      ? "A square is a sample, coloured if correct. Click one to read it, or Shift-click to read it beside the first."
      : undefined,
    from: report,
    source: `${summary.name}, problem ${problem.id}`,
    chart: (width) => html`<div>${runs.map((run) => runRow(run, width))}</div>`,
    rows: () =>
      samples.length
        ? samples.map(({run, sample, correct, answer, dumpAnswer, tokens, finish}) => ({
            run,
            sample,
            correct,
            answer,
            dump_answer: dumpAnswer,
            tokens,
            finish
          }))
        : runs.map((run) => ({run: run.run, ...countAt(run, row)}))
  });
  return Object.assign(element, {
    setOpen(open: Opened[]) {
      opened = open;
      for (const [run, strip] of strips) strip.setOpen(openIn(run));
    }
  });
}

function finding(runs: RunSummary[], row: number): string {
  const solvers = runs.filter((run) => countAt(run, row).c > 0).map(({run}) => run);
  if (!solvers.length) return "No sample solves this problem";
  if (runs.length === 1) return `${solvers[0]} solves this problem`;
  if (solvers.length === runs.length)
    return `${runs.length === 2 ? "Both runs solve" : "Every run solves"} this problem at least once`;
  return `Only ${list(solvers)} ${solvers.length > 1 ? "solve" : "solves"} this problem`;
}
