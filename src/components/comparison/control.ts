import {html} from "htl";
import {
  benchmarkChoices,
  benchmarksWith,
  COMPARISON_KEYS,
  comparisonParams,
  isAverage,
  onBenchmark,
  parentOn,
  readComparison,
  runsOn
} from "../../lib/model/comparison.js";
import type {Comparison} from "../../lib/model/comparison.js";
import {VERDICT_SETS, type VerdictSet} from "../../lib/model/study.js";
import {Refusal} from "../../lib/refusal.js";
import type {Report} from "../../lib/report/report.js";
import type {BenchmarkSummary} from "../../lib/report/schema.js";
import {verdictsName, verdictsOf} from "../../lib/report/verdicts.js";
import {filterControl} from "../db/filter-control.js";
import {choice, toggle, type Control} from "../ui/controls.js";
import {keyed, rememberFocus} from "../ui/focus.js";
import {plural} from "../ui/format.js";
import {carryParams, pageLink} from "../ui/links.js";
import {empty, failure, slot} from "../ui/states.js";
import {cleared, setParams, watchParams} from "../ui/url.js";
import {resolveAliases} from "./aliases.js";
import {filterNotes} from "./notes.js";
import {anySceneOf, type AnyScene, type Scene} from "./scene.js";

/** Keys of the pages' own that name problems, runs or traces of one benchmark. */
const OF_ONE_BENCHMARK = ["problem", "problems", "page", "of", "also", "run", "sample", "run2", "sample2", "trace"];

type Change = (changes: Partial<Comparison>) => void;
type SceneControl<S> = Control<Promise<S | null>>;

interface Options {
  /** Shows one line, until the reader opens it. */
  folded?: boolean;
  /** Whether the page can show the average over benchmarks. Otherwise it gets the first of them. */
  average?: boolean;
}

/**
 * The one control of the comparison, which lives in the address and goes into every link. Its value resolves to the
 * scene, or to null while it says why there is none.
 */
export function comparisonControl(report: Report, options?: Options & {average?: false}): SceneControl<Scene>;
export function comparisonControl(report: Report, options: Options): SceneControl<AnyScene>;
export function comparisonControl(report: Report, {folded, average}: Options = {}): SceneControl<AnyScene> {
  const {manifest} = report;
  const element = html<SceneControl<AnyScene>>`<div class="comparison"></div>`;
  element.value = Promise.resolve(null);
  if (manifest.benchmarks.length === 0) {
    if (!folded) element.append(noSamples());
    return element;
  }

  let comparison = readComparison(manifest);
  const change: Change = (changes) => {
    const next = {...comparison, ...changes};
    setParams({
      ...cleared(next.benchmark === comparison.benchmark ? [] : OF_ONE_BENCHMARK),
      ...comparisonParams(manifest, next)
    });
  };
  const fields = () => import("../db/filter-fields.js");
  const problems = filterControl(
    "problems",
    async (...rest) => (await fields()).problemFields(report, comparison.benchmark, ...rest),
    (filter) => change({problems: filter})
  );
  const samples = filterControl(
    "samples",
    async (...rest) =>
      (await fields()).sampleFields(
        report,
        await report.under(comparison.verdicts).summary(comparison.benchmark),
        ...rest
      ),
    (filter) => change({samples: filter})
  );
  const [menus, notes, name] = [slot(), slot(), html`<strong></strong>`];
  const bar = html`<div class="controls" oninput=${(event: Event) => event.stopPropagation()}>
    ${menus}${problems}${samples}
  </div>`;
  const frame = folded
    ? html`<details>
        <summary>Showing ${name}</summary>
        ${bar}
      </details>`
    : bar;
  const instead = html`<p class="small muted" hidden>
    This page shows one benchmark at a time, and not their average.
  </p>`;
  element.append(frame, instead, notes);

  async function showMenus(shown: Comparison): Promise<void> {
    const restore = rememberFocus();
    const averaged = isAverage(manifest, shown.benchmark);
    const shared = averaged ? benchmarksWith(manifest, shown.run, shown.parent) : [shown.benchmark];
    const benchmarks = average ? benchmarkChoices(manifest) : manifest.benchmarks.map(({name}) => name);
    const made = Promise.all(shared.map((name) => report.summary(name, []))).then((summaries) => {
      problems.hidden = averaged;
      samples.hidden = averaged || (!shown.samples.size && summaries[0].runs.every(({holds}) => holds === "counts"));
      return html`<div>${menusOf(report, benchmarks, summaries, shown, change)}</div>`;
    });
    await menus.show(made);
    restore();
  }

  async function open(params: Record<string, string | null>): Promise<AnyScene> {
    frame.hidden = instead.hidden = true;
    carryParams(null);
    comparison = readComparison(manifest, params);
    if (!average && isAverage(manifest, comparison.benchmark)) {
      const [first = benchmarksWith(manifest, comparison.run)[0]] = benchmarksWith(
        manifest,
        comparison.run,
        comparison.parent
      );
      comparison = onBenchmark(manifest, comparison, first);
      instead.hidden = false;
    }
    const {benchmark, run, parent} = comparison;
    frame.hidden = false;
    name.textContent = `${run}${parent === null ? "" : ` against ${parent}`} on ${isAverage(manifest, benchmark) ? "the average of the benchmarks" : benchmark}`;
    [problems.filter, samples.filter] = [comparison.problems, comparison.samples];
    carryParams(comparisonParams(manifest, comparison));
    void showMenus(comparison);
    return anySceneOf(report, comparison);
  }

  resolveAliases(manifest);
  watchParams(...COMPARISON_KEYS)((params) => {
    const scene = open(params);
    void notes.show(scene.then((shown) => ("parts" in shown ? html`<div></div>` : filterNotes(shown))).catch(noScene));
    element.value = scene.catch(() => null);
    element.dispatchEvent(new Event("input"));
  });
  return element;
}

function menusOf(
  {manifest}: Report,
  benchmarks: string[],
  summaries: BenchmarkSummary[],
  comparison: Comparison,
  change: Change
): HTMLElement[] {
  const {benchmark, run, parent, verdicts, open} = comparison;
  const wired = <T>(key: string, control: Control<T>, changes: (value: T) => Partial<Comparison>): HTMLElement => {
    control.addEventListener("input", () => change(changes(control.value)));
    return keyed(key, control);
  };
  const runs = runsOn(manifest, benchmark);
  const against = [...runs.filter((name) => name !== run), ""];
  // A parent that the reader chose stays when the run changes.
  const chosen = parent !== parentOn(manifest, benchmark, run);
  const parentOf = (name: string) => (chosen && name !== parent ? parent : parentOn(manifest, benchmark, name));
  const sets = verdictOptions(summaries, comparison);
  const withChoices = isAverage(manifest, benchmark) ? 0 : summaries[0].choices.filter(Boolean).length;
  return [
    benchmarks.length > 1 &&
      wired("benchmark", choice("Benchmark", benchmarks, {value: benchmark}), (name) =>
        onBenchmark(manifest, comparison, name)
      ),
    runs.length > 1 && wired("run", choice("Run", runs, {value: run}), (name) => ({run: name, parent: parentOf(name)})),
    runs.length > 1 &&
      wired(
        "parent",
        choice("Against", against, {value: parent ?? "", format: (name) => name || "nothing", menu: true}),
        (name) => ({parent: name || null})
      ),
    sets.size > 1 &&
      wired(
        "verdicts",
        choice("Verdicts", [...sets.keys()], {value: verdicts, format: (set) => sets.get(set) ?? set, menu: true}),
        (set) => ({verdicts: set})
      ),
    withChoices > 0 &&
      wired("open", toggle(`Drop ${plural(withChoices, "multiple-choice problem")}`, {value: open}), (on) => ({
        open: on
      }))
  ].filter((control) => control !== false);
}

/** The sets of verdicts that both runs have and that differ from those that stand, by name. */
function verdictOptions(summaries: BenchmarkSummary[], {run, parent, verdicts}: Comparison): Map<VerdictSet, string> {
  if (summaries.length === 0) return new Map();
  const all = summaries.flatMap(({runs}) => runs);
  const runs = all.filter((each) => each.run === run || each.run === parent);
  const standing = verdictsOf(summaries[0], ...runs);
  const differs = (set: VerdictSet): boolean =>
    set === "reviewed" ? all.some(({overruled}) => overruled.some(Boolean)) : set !== standing;
  const sets = VERDICT_SETS.filter(
    (set) => set === verdicts || (differs(set) && runs.every(({counts}) => counts[set]))
  );
  const nameOf = (set: VerdictSet) =>
    set === "standing" && standing !== "mixed" && verdicts !== standing ? standing : set;
  const names = (set: VerdictSet) => new Set(summaries.map((summary) => verdictsName(summary, nameOf(set))));
  return new Map(sets.map((set) => [set, [...names(set)].join(" or ")]));
}

function noScene(error: unknown): HTMLElement {
  const reset = () => setParams(cleared([...COMPARISON_KEYS, ...OF_ONE_BENCHMARK]));
  const need = (fix: string) => html`<span>${fix} <button onclick=${reset}>Show the default comparison</button></span>`;
  return html`<div class="no-scene">
    ${error instanceof Refusal ? empty(error.problem, need(error.fix), 200) : failure(error, 200)}
  </div>`;
}

function noSamples(): HTMLElement {
  const need = html`<span
    >Add dumps with <code>passk add</code>, or <a href=${pageLink("drop")}>drop them into this browser</a>. Until then,
    explore <a href=${pageLink("paper")}>the paper’s curves</a>.</span
  >`;
  return html`<div class="no-scene">${empty("This study has no samples yet.", need, 320)}</div>`;
}
