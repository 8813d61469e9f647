import {groups as groupBy, ascending, extent} from "d3-array";
import {html} from "htl";
import {canVote} from "../../lib/model/study.js";
import {fewRuns} from "../../lib/model/training.js";
import {answerGroups} from "../../lib/report/answers.js";
import type {TraceScope} from "../../lib/report/review/scope.js";
import type {RunSummary, SiteSample} from "../../lib/report/schema.js";
import {cellOf} from "../../lib/report/sql/column.js";
import {describeGroup, groupKey, rangeWidth} from "../../lib/report/sql/groups.js";
import {sampleColumns, type SampleColumn} from "../../lib/report/sql/samples.js";
import {listed} from "../../lib/text/words.js";
import {groupChoice} from "../comparison/group-choice.js";
import {basisOf, sceneFigure, type Scene} from "../comparison/scene.js";
import {marked, runName, withRuns} from "../ui/colours.js";
import {controlBar, toggle} from "../ui/controls.js";
import {count, percent} from "../ui/format.js";
import {answerBars} from "./answer-bars.js";
import {sampleStrip, type Strip} from "./strip.js";

export interface Opened {
  run: string;
  sample: number;
}

interface SamplesOptions {
  verdict: TraceScope["verdict"];
  onPick: (sample: Opened, beside: boolean) => void;
}

/** Every run's samples of one problem, as a strip of right and wrong beside its distribution of answers. */
export function samplesFigure(
  scene: Scene,
  row: number,
  samples: SiteSample[],
  {verdict, onPick}: SamplesOptions
): HTMLElement & {setOpen(open: Opened[]): void} {
  const {report, summary} = scene;
  const runs = summary.runs.filter(({run, n}) => n[row] > 0 || samples.some((sample) => sample.run === run));
  const columns = sampleColumns(report.manifest.sampleColumns);
  const group = groupChoice(report);
  let strips: [run: string, Strip][] = [];
  let opened: Opened[] = [];
  const everyRun = toggle(`Show all ${runs.length} runs`);
  const few = (): RunSummary[] => {
    const wanted = [scene.comparison.parent, scene.comparison.run, ...opened.map(({run}) => run)];
    const names = fewRuns(
      report.manifest.runs,
      runs.map(({run}) => run),
      wanted
    );
    return runs.filter(({run}) => names.includes(run));
  };
  const shownRuns = (): RunSummary[] => (everyRun.value ? runs : few());
  const openIn = (name: string) => opened.filter(({run}) => run === name).map(({sample}) => sample);
  const describe = ({sample, correct, counted: {answer}}: SiteSample) =>
    `Sample ${sample}: ${correct ? "correct" : "wrong"}${answer === null ? "" : `, ${answer.slice(0, 80)}`}`;
  const passes = ({correct, kept}: SiteSample) => kept && (!verdict || correct === (verdict === "correct"));

  function runRow({run, holds, n, c, maxK}: RunSummary, width: number): HTMLElement {
    const own = samples.filter((sample) => sample.run === run);
    const kept = own.filter((sample) => sample.kept);
    const colour = scene.colour(run);
    const counts = ({sample}: SiteSample): boolean => !maxK || sample < n[row];
    const late = kept.filter((sample) => !counts(sample)).length;
    const head = html`<div class="chart-label">
      ${runName(run, colour)} · ${n[row] ? shareCorrect(c[row], n[row]) : "no sample passes the filter"}
      ${late ? html`<span class="muted">· sampling stopped here, and the last ${late > 1 ? `${count(late)} are` : "is"} not counted</span>` : null}
    </div>`;
    if (!own.length)
      return html`<div class="run-row">
        ${head}
        <div class="muted">Only counts: there are no samples to show.</div>
      </div>`;
    const strip = (some: SiteSample[], name: string): Strip => {
      const made = sampleStrip(some, {name, colour, width, share: some.length / own.length, passes, describe, onPick});
      made.setOpen(openIn(run));
      strips.push([run, made]);
      return made;
    };
    const column = columns.find(({name}) => name === group.value);
    const parts = !column
      ? strip(own, run)
      : split(kept, column, samples).map(
          ([label, some]) =>
            html`<div class="group-label">${label} · ${shareAmong(some.filter(counts))}</div>
              ${strip(some, `${run}, ${label}`)}`
        );
    const answers =
      holds === "verdicts" && canVote(summary.kind)
        ? html`<div class="muted">The distribution of answers needs a dump with answers or responses.</div>`
        : answerBars(answerGroups(kept, summary.kind), colour, (group) => {
            const after = group.samples.findLastIndex(({sample}) => openIn(run).includes(sample)) + 1;
            onPick(group.samples[after % group.samples.length], false);
          });
    return html`<div class="run-row">
      <div>${head}${parts}</div>
      ${answers}
    </div>`;
  }

  const element = sceneFigure(scene, {
    call: ["samplesFigure", summary.problems[row]],
    title: withRuns(
      (scene.comparison.samples.size > 0 ? "Among the filtered samples: " : "") + finding(runs, row),
      scene.colour
    ),
    subtitle: samples.length
      ? "A square is a sample, coloured if correct. Click one to read it, or Shift-click to read it beside the first."
      : undefined,
    source: `${summary.name}, problem ${summary.problems[row]}, ${basisOf(scene, runs, [row])}`,
    controls: controlBar(samples.length > 0 && group, few().length < runs.length && everyRun),
    chart: (width) => ((strips = []), html`<div>${shownRuns().map((run) => runRow(run, width))}</div>`),
    rows: () =>
      samples.length
        ? samples
            .filter(({kept}) => kept)
            .map((sample) => ({
              sample: sample.sample,
              ...Object.fromEntries(columns.map((column) => [column.name, cellOf(column, sample)]))
            }))
        : runs.map(({run, n, c}) => ({run, n: n[row], c: c[row]}))
  });
  for (const control of [group, everyRun]) control.addEventListener("input", () => element.update({}));
  return Object.assign(element, {
    setOpen(open: Opened[]) {
      const before = shownRuns();
      opened = open;
      if (shownRuns().some((run) => !before.includes(run))) element.update({});
      for (const [run, strip] of strips) strip.setOpen(openIn(run));
    }
  });
}

function shareAmong(samples: SiteSample[]): string {
  return samples.length ? shareCorrect(samples.filter(({correct}) => correct).length, samples.length) : "not counted";
}

function shareCorrect(c: number, n: number): string {
  return `${count(c)} of ${count(n)} correct, ${percent(c / n)}`;
}

/** Some samples by a column's value. Numbers are cut into the ranges of `all`, so that every run has the same. */
function split(some: SiteSample[], column: SampleColumn, all: SiteSample[]): [label: string, SiteSample[]][] {
  const valueOf = (sample: SiteSample) => cellOf(column, sample);
  const range = (samples: SiteSample[]) =>
    extent(samples, (sample) => valueOf(sample) as number).map((end) => end ?? null);
  const [least, most] = range(all);
  const step = rangeWidth(new Set(all.map(valueOf)).size, least, most);
  return groupBy(some, (sample) => groupKey(valueOf(sample), step))
    .sort(([a], [b]) => Number(a === null) - Number(b === null) || ascending(a ?? 0, b ?? 0))
    .map(([, own]) => [describeGroup(range(own)[0], range(own)[1]).label, own]);
}

function finding(runs: RunSummary[], row: number): string {
  const solvers = runs.filter(({c}) => c[row] > 0).map(({run}) => marked(run));
  if (!solvers.length) return "No sample solves this problem";
  if (runs.length === 1) return `${solvers[0]} solves this problem`;
  if (solvers.length === runs.length)
    return `${runs.length === 2 ? "Both runs solve" : "Every run solves"} this problem at least once`;
  return `Only ${listed(solvers, 6)} ${solvers.length > 1 ? "solve" : "solves"} this problem`;
}
