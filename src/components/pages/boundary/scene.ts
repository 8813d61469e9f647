import {html} from "htl";
import type {Report} from "../../../lib/report/report.js";
import type {BenchmarkSummary, Manifest, RunSummary, VerdictSet} from "../../../lib/report/schema.js";
import type {Count} from "../../../lib/stats/count.js";
import {countsOf, sharedRows} from "../../../lib/report/rows.js";
import type {Names} from "../../../lib/report/finding.js";
import {runColours, runName} from "../../ui/colours.js";
import {count, plural} from "../../ui/format.js";
import {pageLink, problemsLink, traceLink} from "../../ui/links.js";

/** What the reader is looking at: a run, perhaps against a parent, on some problems of one benchmark. */
export interface Scene {
  report: Report;
  summary: BenchmarkSummary;
  run: RunSummary;
  parent: RunSummary | null;
  /** Further runs whose curves are drawn, but not compared. */
  others: RunSummary[];
  /** Never empty. The run and its parent have every one. */
  rows: number[];
  verdicts: VerdictSet;
  colour: (run: string) => string;
}

export type PairScene = Scene & {parent: RunSummary};

/** Two runs on all the problems that they share, by the verdicts that stand. */
export function wholeScene<Parent extends RunSummary | null>(
  report: Report,
  summary: BenchmarkSummary,
  run: RunSummary,
  parent: Parent
): Scene & {parent: Parent} {
  const rows = sharedRows(parent ? [parent, run] : [run]);
  return {
    report,
    summary,
    run,
    parent,
    others: [],
    rows,
    verdicts: "standing",
    colour: runColours(report.manifest.runs)
  };
}

export function isPair(scene: Scene): scene is PairScene {
  return scene.parent !== null;
}

/** The parent, if there is one, and the run. */
export function runsOf({parent, run}: Scene): RunSummary[] {
  return parent ? [parent, run] : [run];
}

export function sidesOf({parent, run, colour}: PairScene): {names: Names; colours: Names} {
  return {names: {parent: parent.run, run: run.run}, colours: {parent: colour(parent.run), run: colour(run.run)}};
}

export function sceneCounts({rows, verdicts}: Scene, run: RunSummary): Count[] {
  return countsOf(run, rows, verdicts);
}

/** The run to open on: one with a parent, trained by RL, at its latest step, as far as the benchmark has such a run. */
export function leadingRun({runs}: Manifest, present: readonly string[]): string {
  const ranked = runs.filter(({name}) => present.includes(name));
  const compared = (parent: string | null) => Number(parent !== null && present.includes(parent));
  ranked.sort(
    (a, b) =>
      compared(b.parent) - compared(a.parent) ||
      Number(b.role === "rl") - Number(a.role === "rl") ||
      (b.step ?? 0) - (a.step ?? 0)
  );
  return ranked[0].name;
}

/** The benchmark to open on: the first on which a run can be compared with its parent. */
export function leadingBenchmark({runs, benchmarks}: Manifest): string | undefined {
  const sampled = benchmarks.filter((benchmark) => benchmark.runs.length);
  const paired = sampled.find((benchmark) =>
    runs.some(({name, parent}) => benchmark.runs.includes(name) && benchmark.runs.includes(parent!))
  );
  return (paired ?? sampled[0])?.name;
}

/** Stand-ins for the runs' names in a computed sentence, which `named` then colours. A run may be called "the". */
export const NAMES: Names = {parent: "\uE000", run: "\uE001"};

export function named({parent, run, colour}: Scene, text: string): HTMLElement {
  const coloured = (name: string) => runName(name, colour(name));
  const parts = text
    .split(/([\uE000\uE001])/)
    .map((part) => (part === NAMES.run ? coloured(run.run) : part === NAMES.parent ? coloured(parent!.run) : part));
  return html`<span>${parts}</span>`;
}

/** Where some rows lead: to the problem itself, or to the list of them. */
export function rowsHref({summary: {name, problems}}: Scene, rows: readonly number[]): string {
  const ids = rows.map((row) => problems[row]);
  return ids.length === 1 ? traceLink({benchmark: name, problem: ids[0]}) : problemsLink(name, ids);
}

/** "12 problems", as a link to them. */
export function rowsLink(scene: Scene, rows: readonly number[], text = plural(rows.length, "problem")): Node {
  return rows.length ? html`<a href=${rowsHref(scene, rows)}>${text}</a>` : document.createTextNode(text);
}

export function boundaryHref({summary, run, parent}: Scene): string {
  return pageLink("boundary", {benchmark: summary.name, run: run.run, parent: parent?.run});
}

/** "aime24, 30 problems, n = 256", for a figure's source. */
export function sourceOf(scene: Scene): string {
  const ns = runsOf(scene)
    .flatMap(({n}) => scene.rows.map((row) => n[row]))
    .sort((a, b) => a - b);
  const n = ns[0] === ns.at(-1) ? count(ns[0]) : `${count(ns[0])} to ${count(ns.at(-1))}`;
  const verdicts = scene.verdicts === "standing" ? "" : `, verdicts: ${verdictsName(scene.summary, scene.verdicts)}`;
  return `${scene.summary.name}, ${plural(scene.rows.length, "problem")}, n = ${n}${verdicts}`;
}

export function verdictsName({grading}: BenchmarkSummary, verdicts: VerdictSet): string {
  const fallback = `passk’s, ${grading.lastNumber ? "without" : "with"} the last-number fallback`;
  return {standing: "as the study declares", dump: "the dump’s", passk: "passk’s", fallback}[verdicts];
}
