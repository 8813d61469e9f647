// The comparison as a notebook sees it: plain names and numbers, with the scene kept behind them.
import {html} from "htl";
import {COMPARISON_KEYS, readComparison, type ComparisonParams} from "../../lib/model/comparison.js";
import {filterJson, parseFilter, type Filter} from "../../lib/model/filter.js";
import {Refusal} from "../../lib/refusal.js";
import {intervalAt} from "../../lib/report/one-k.js";
import type {IntervalAtK} from "../../lib/report/stats-json.js";
import type {Report} from "../../lib/report/report.js";
import type {ProblemDetail} from "../../lib/report/schema.js";
import {countsOf} from "../../lib/report/rows.js";
import {meanCurve, smallestN, type Count} from "../../lib/stats/count.js";
import {passOf} from "../../lib/stats/pass.js";
import {solvedSet, type SolvedSet} from "../../lib/stats/solved.js";
import {listed} from "../../lib/text/words.js";
import {comparisonControl} from "../comparison/control.js";
import {anySceneOf, oneBenchmark, partsOf, runsOf, type AnyScene, type Scene} from "../comparison/scene.js";
import type {Control} from "../ui/controls.js";
import {openReport} from "../ui/site.js";
import {slot} from "../ui/states.js";
import {getParam, setParams} from "../ui/url.js";

export interface ComparisonOptions {
  benchmark?: string;
  run?: string;
  /** Null shows the run alone. */
  parent?: string | null;
  verdicts?: string;
  where?: object;
  samples?: object;
  open?: boolean;
}

interface Change {
  benchmark: string;
  problem: string;
  change: string;
  parent_c: number;
  parent_n: number;
  run_c: number;
  run_n: number;
}

export interface Compared {
  benchmark: string;
  /** That benchmark alone, or those of the average. */
  benchmarks: string[];
  run: string;
  parent: string | null;
  verdicts: string;
  /** The ids of the problems that both runs have and that pass the filters. */
  problems: string[];
  /** The largest k. */
  n: number;
  counts: (Count & {benchmark: string; run: string; problem: string})[];
  /** The problems that only the parent solves, and those that only the run does. */
  lost: Change[];
  gained: Change[];
  /** The mean pass@k of the run, or of the parent. */
  pass(k: number, run?: string): number;
  /** The paired t interval of the difference in pass@k, for a k that was chosen in advance. */
  interval(k: number): IntervalAtK | null;
}

const scenes = new WeakMap<object, AnyScene>();

export function anySceneIn(compared: unknown): AnyScene {
  const scene = scenes.get(compared as object);
  if (scene) return scene;
  throw new Refusal("This needs a comparison.", "Get one from view(comparisonInput()) or await study.comparison().");
}

/** For a figure of problems or samples, which an average does not have. */
export function sceneIn(compared: unknown): Scene {
  const scene = oneBenchmark(anySceneIn(compared));
  if (scene) return scene;
  throw new Refusal("This figure is of one benchmark, and the comparison is of their average.", "Choose a benchmark.");
}

export function comparedOf(scene: AnyScene): Compared {
  const {benchmark, run, parent, verdicts} = scene.comparison;
  const parts = partsOf(scene).map(factsOf);
  const compared: Compared = {
    ...{benchmark, benchmarks: partsOf(scene).map(({summary}) => summary.name), run, parent, verdicts},
    problems: parts.flatMap(({problems}) => problems),
    n: Math.min(...parts.map(({n}) => n)),
    counts: parts.flatMap(({counts}) => counts),
    lost: parts.flatMap(({lost}) => lost),
    gained: parts.flatMap(({gained}) => gained),
    pass: (k, name) => meanCurve(parts.map(({pass}) => [pass(k, name)]))[0],
    interval: (k) => (parent === null ? null : intervalAt(partsOf(scene), k))
  };
  scenes.set(compared, scene);
  return compared;
}

function factsOf(scene: Scene): Pick<Compared, "problems" | "n" | "counts" | "lost" | "gained" | "pass"> {
  const {benchmark, run} = scene.comparison;
  const problems = scene.rows.map((row) => scene.summary.problems[row]);
  const byRun = new Map(runsOf(scene).map((each) => [each.run, countsOf(each, scene.rows)]));
  const [before, after] = [...byRun.values()];
  const changes = (set: SolvedSet, change: string): Change[] =>
    problems.flatMap((problem, i) => {
      if (!after || solvedSet(before[i], after[i]) !== set) return [];
      const [{n: parent_n, c: parent_c}, {n: run_n, c: run_c}] = [before[i], after[i]];
      return {benchmark, problem, change, parent_c, parent_n, run_c, run_n};
    });
  const counts = [...byRun].flatMap(([run, own]) =>
    own.map((count, i) => ({benchmark, run, problem: problems[i], ...count}))
  );
  const pass = (k: number, name = run): number => {
    const own = byRun.get(name);
    if (!own) throw new Refusal(`This comparison has no run named “${name}”.`, `It has ${listed([...byRun.keys()])}.`);
    return meanCurve(own.map((count) => [passOf(count, k)]))[0];
  };
  const [lost, gained] = [changes("parentOnly", "lost"), changes("runOnly", "gained")];
  return {problems, n: smallestN(counts), counts, lost, gained, pass};
}

/** A notebook's `study`. */
export function studyOf(report: Report): object {
  const {title, description, runs, benchmarks} = report.manifest;
  return {
    title,
    description,
    runs: runs.map((run) => ({trainingSeed: null, ...run})),
    benchmarks: benchmarks.map(({name, kind, problems, runs}) => ({name, kind, problems, runs: [...runs]})),
    comparison: async (options: ComparisonOptions = {}) =>
      comparedOf(await anySceneOf(report, readComparison(report.manifest, paramsOf(options))))
  };
}

let applied: string | undefined;

/** The control of every page. It starts from the address, or else from these options, and again if they are edited. */
export function comparisonInput(options: ComparisonOptions = {}): Control<Promise<Compared>> {
  const params = paramsOf(options);
  const stated = JSON.stringify(params);
  if (applied === undefined ? COMPARISON_KEYS.every((key) => getParam(key) === null) : applied !== stated)
    setParams(params);
  applied = stated;
  const control = openReport().then((report) => comparisonControl(report, {average: true}));
  const element = html<Control<Promise<Compared>>>`<div>${slot(control)}</div>`;
  const read = async (): Promise<Compared> => {
    const scene = await (await control).value;
    if (!scene) throw new Error("This comparison has nothing to show.");
    return comparedOf(scene);
  };
  const follow = (): void => void (element.value = read()).catch(() => {});
  follow();
  element.addEventListener("input", (event) => event.target === element || event.stopImmediatePropagation());
  void control.then((made) =>
    made.addEventListener("input", ({target}) => {
      if (target !== made) return;
      follow();
      element.dispatchEvent(new Event("input"));
    })
  );
  return element;
}

function paramsOf({
  benchmark,
  run,
  parent,
  verdicts,
  where,
  samples,
  open,
  ...rest
}: ComparisonOptions): ComparisonParams {
  refuseOthers(rest, "benchmark, run, parent, verdicts, where, samples and open");
  return {
    benchmark: benchmark ?? null,
    compare: run ?? null,
    parent: parent === null ? "" : (parent ?? null),
    verdicts: verdicts ?? null,
    where: filterJson(filterOf(where)),
    samples: filterJson(filterOf(samples)),
    open: open ? "true" : null
  };
}

/** An address may drop what is no condition. Here that would count other problems than the author asked for. */
export function filterOf(written?: object): Filter {
  const filter = parseFilter(JSON.stringify(written ?? {}));
  const dropped = Object.keys(written ?? {}).filter((name) => !filter.has(name));
  if (dropped.length === 0) return filter;
  throw new Refusal(
    `The filter on ${listed(dropped)} is no condition.`,
    'Write a list such as ["Algebra"], limits such as {min: 4}, or {contains: "frac"}.'
  );
}

export function refuseOthers(rest: object, known: string): void {
  const [other] = Object.keys(rest);
  if (other !== undefined) throw new Refusal(`There is no option “${other}”.`, `The options are ${known}.`);
}

export function refuseUnknownRuns(benchmark: string, asked: readonly string[], known: string[]): void {
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown) throw new Refusal(`${benchmark} has no run named “${unknown}”.`, `It has ${listed(known, 12)}.`);
}

export async function problemOf({report, summary}: Scene, id: string): Promise<ProblemDetail> {
  const detail = await report.problem(summary.name, `${id}`);
  if (!detail) throw new Refusal(`There is no problem “${id}” in ${summary.name}.`, "Check its id.");
  return detail;
}
