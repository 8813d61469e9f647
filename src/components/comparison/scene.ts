import {html} from "htl";
import {benchmarksWith, comparisonParams, isAverage, type Comparison} from "../../lib/model/comparison.js";
import {describeFilter} from "../../lib/model/filter.js";
import {Refusal} from "../../lib/refusal.js";
import {pairingsOf} from "../../lib/report/average.js";
import type {Names} from "../../lib/report/finding.js";
import type {Report} from "../../lib/report/report.js";
import {largestKs, sharedRows} from "../../lib/report/rows.js";
import type {BenchmarkSummary, RunSummary} from "../../lib/report/schema.js";
import {checkVerdicts} from "../../lib/report/selection.js";
import {verdictsNote, verdictsOf} from "../../lib/report/verdicts.js";
import {queryOn} from "../db/query.js";
import {marked, runColours, withRuns} from "../ui/colours.js";
import {figure, rowsIn, type Figure, type FigureOptions} from "../ui/figure.js";
import {count, list, plural} from "../ui/format.js";
import {pageLink, withProblems} from "../ui/links.js";
import type {Params} from "../ui/url.js";

/** A comparison with its counts. Every figure of a study is drawn from one. */
export interface Scene {
  comparison: Comparison;
  /** Under the comparison's verdicts and filters, like the three below. */
  report: Report;
  /** It may lack `entropy`, and the `tokens` of runs that are not compared. */
  summary: BenchmarkSummary;
  run: RunSummary;
  parent: RunSummary | null;
  /** The problems that both runs have. Never empty. */
  rows: number[];
  colour: (run: string) => string;
}

export type PairScene = Scene & {parent: RunSummary};

/** The average over benchmarks. It has curves, but no problems of its own. */
export interface AverageScene extends Pick<Scene, "comparison" | "report" | "colour"> {
  run: {run: string};
  parent: {run: string} | null;
  /** One for each benchmark. There are at least two. */
  parts: Scene[];
}

export type AnyScene = Scene | AverageScene;

export function partsOf(scene: AnyScene): Scene[] {
  return "parts" in scene ? scene.parts : [scene];
}

/** Null for an average. */
export function oneBenchmark(scene: AnyScene | null): Scene | null {
  return scene && "parts" in scene ? null : scene;
}

export function isFiltered({problems, samples, open}: Comparison): boolean {
  return problems.size > 0 || samples.size > 0 || open;
}

/** `sceneOf`, where the benchmark may be the average. */
export async function anySceneOf(study: Report, comparison: Comparison): Promise<AnyScene> {
  const {benchmark, run, parent} = comparison;
  if (!isAverage(study.manifest, benchmark)) return sceneOf(study, comparison);
  if (isFiltered(comparison))
    throw new Refusal("A filter belongs to one benchmark.", "Choose a benchmark, or take the average without it.");
  const report = study.under(comparison.verdicts);
  const summaries = await Promise.all(
    benchmarksWith(study.manifest, run, parent).map((name) => report.summary(name, []))
  );
  for (const summary of summaries) checkVerdicts(summary, [run, parent ?? []].flat());
  const names = pairingsOf(summaries, run, parent ?? undefined).map(({summary}) => summary.name);
  if (names.length < 2)
    throw new Refusal("These runs do not have two benchmarks in common.", "Choose another pair, or one benchmark.");
  const parts = await Promise.all(names.map((name) => sceneOf(study, {...comparison, benchmark: name})));
  return {
    comparison,
    report,
    run: {run},
    parent: parent === null ? null : {run: parent},
    parts,
    colour: parts[0].colour
  };
}

/** It refuses a comparison that leaves nothing to show. */
export async function sceneOf(study: Report, comparison: Comparison): Promise<Scene> {
  const {benchmark, verdicts, samples} = comparison;
  const names = [comparison.run, comparison.parent ?? []].flat();
  const pair = ({runs}: BenchmarkSummary) => names.flatMap((name) => runs.filter(({run}) => run === name));
  let report = study.under(verdicts);
  const whole = await report.summary(benchmark, names);
  checkVerdicts(whole, names);
  if (!sharedRows(pair(whole)).length)
    throw new Refusal("These two runs have no problem in common.", "Choose another pair, or another benchmark.");
  if (isFiltered(comparison)) {
    const {filteredReport} = await import("../../lib/report/counts.js");
    report = await filteredReport(study, comparison, queryOn(study, benchmark));
  }
  const summary = await report.summary(benchmark, names);
  const [run, parent = null] = pair(summary);
  const rows = sharedRows(pair(summary));
  if (!rows.length) {
    const what = samples.size > 0 ? `No problem has samples of ${list(names)} that pass` : "No problem passes";
    throw new Refusal(`${what} these filters.`, "Loosen one of them.");
  }
  return {comparison, report, summary, run, parent, rows, colour: runColours(study.manifest.runs, comparison)};
}

/** A related comparison, or null if it has nothing to show. */
export function otherScene({report}: AnyScene, comparison: Comparison): Promise<Scene | null> {
  return sceneOf(report, comparison).catch((error) => (error instanceof Refusal ? null : Promise.reject(error)));
}

export function isPair<S extends AnyScene>(scene: S): scene is S & {parent: NonNullable<S["parent"]>} {
  return scene.parent !== null;
}

/** The parent, if there is one, and the run. */
export function runsOf({parent, run}: Scene): RunSummary[] {
  return parent ? [parent, run] : [run];
}

export function sidesOf({parent, run, colour}: AnyScene & {parent: {run: string}}): {names: Names; colours: Names} {
  return {names: {parent: parent.run, run: run.run}, colours: {parent: colour(parent.run), run: colour(run.run)}};
}

/** Stand-ins for the runs' names in a computed sentence, which `named` then colours. */
export const NAMES: Names = {parent: "\uE000", run: "\uE001"};

export function named({parent, run, colour}: AnyScene, text: string): HTMLElement {
  const nameOf = (standIn: string): string => (standIn === NAMES.run || !parent ? run : parent).run;
  return withRuns(
    text.replace(/[\uE000\uE001]/g, (standIn) => marked(nameOf(standIn))),
    colour
  );
}

/** A link to a page under this comparison, or under one that differs from it. */
export function sceneLink(
  {report, comparison}: AnyScene,
  page: string,
  changes: Partial<Comparison> = {},
  params: Params = {}
): string {
  return pageLink(page, {...comparisonParams(report.manifest, {...comparison, ...changes}), ...params});
}

/** Where some rows lead: to the problem itself, or to the list of them. */
export function rowsHref(scene: Scene, rows: readonly number[]): string {
  const ids = rows.map((row) => scene.summary.problems[row]);
  return ids.length === 1
    ? sceneLink(scene, "traces", {}, {problem: ids[0]})
    : withProblems(sceneLink(scene, "traces"), ids);
}

/** "12 problems", as a link to them. */
export function rowsLink(scene: Scene, rows: readonly number[], text = plural(rows.length, "problem")): Node {
  return rows.length ? html`<a href=${rowsHref(scene, rows)}>${text}</a>` : document.createTextNode(text);
}

/** "verdicts: passk’s", and the filters if there are any. */
export function basisOf(scene: Scene, runs = runsOf(scene), rows: readonly number[] = scene.rows): string {
  const {problems, samples, open} = scene.comparison;
  return [
    verdictsNote(scene.summary, runs, rows),
    problems.size > 0 && `only problems with ${describeFilter(problems)}`,
    open && "no multiple choice",
    samples.size > 0 && `only samples with ${describeFilter(samples)}`
  ]
    .filter(Boolean)
    .join(", ");
}

/** "aime24, 30 problems, n = 256, verdicts: passk’s", for a figure's source. */
export function sourceOf(scene: Scene, runs = runsOf(scene), rows: readonly number[] = scene.rows): string {
  const ns = runs.flatMap((run) => rows.flatMap((row) => largestKs(run)[row] || [])).sort((a, b) => a - b);
  const n = ns[0] === ns.at(-1) ? count(ns[0]) : `${count(ns[0])} to ${count(ns.at(-1))}`;
  const early = runs.some(({maxK}) => maxK) ? " or until settled" : "";
  return `${scene.summary.name}, ${plural(rows.length, "problem")}, n = ${n}${early}, ${basisOf(scene, runs, rows)}`;
}

/** "the average of aime24 and math500, verdicts: passk’s". */
export function averageSource({parts}: AverageScene): string {
  const bases = new Set(parts.map((part) => basisOf(part)));
  const names = parts.map((part) => part.summary.name + (bases.size > 1 ? ` (${basisOf(part)})` : ""));
  return `the average of ${list(names)}${bases.size > 1 ? "" : `, ${basisOf(parts[0])}`}`;
}

/** A figure's name in the kit, and the arguments that follow the comparison. */
export type KitCall = [figure: `${string}Figure`, ...args: unknown[]];

/** Leads to the Notebook page, which writes the cells that make this call under the scene's comparison. */
export function notebookButton(scene: AnyScene, call: KitCall | (() => KitCall)): HTMLElement {
  const open = (): void => {
    const figure = JSON.stringify(typeof call === "function" ? call() : call);
    // A call may list thousands of problems, and no host limits what follows the #.
    const [query, hash] = figure.length > 1000 ? [{}, `#${new URLSearchParams({figure})}`] : [{figure}, ""];
    location.assign(sceneLink(scene, "notebook", {}, {new: "figure", ...query}) + hash);
  };
  return html`<button class="quiet to-notebook" onclick=${open}>Open in a notebook</button>`;
}

export interface SceneFigureOptions extends Omit<FigureOptions, "from" | "action"> {
  /** How a notebook draws it. */
  call?: KitCall | (() => KitCall);
}

/** A figure of a scene. Its source, and each row of its CSV file, say what was counted. */
export function sceneFigure(scene: AnyScene, {rows, call, ...options}: SceneFigureOptions): Figure {
  const verdicts = new Set(partsOf(scene).map((part) => verdictsOf(part.summary, ...runsOf(part))));
  const said = {
    verdicts: verdicts.size > 1 ? "mixed" : [...verdicts][0],
    counted: "parts" in scene ? averageSource(scene) : basisOf(scene)
  };
  const marked = rows && (() => rowsIn(rows).map((row) => ({...row, ...said, ...row})));
  return figure({
    from: scene.report,
    source: "parts" in scene ? averageSource(scene) : sourceOf(scene),
    rows: marked,
    action: call && notebookButton(scene, call),
    legend: [scene.parent ?? [], scene.run].flat().map(({run}) => ({name: run, colour: scene.colour(run)})),
    name: call && (() => figureName(scene, typeof call === "function" ? call() : call)),
    ...options
  });
}

/** "curves maj@k grpo vs base math500", for a figure's files. */
function figureName({comparison: {run, parent, benchmark}}: AnyScene, [figure, option]: KitCall): string {
  const variant = typeof option === "string" ? option : (option as {metric?: unknown} | undefined)?.metric;
  return [figure.replace(/Figure$/, ""), variant, run, parent && `vs ${parent}`, benchmark].flat().join(" ");
}
