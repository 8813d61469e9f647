import {html} from "htl";
import type {Report} from "../../../lib/report/report.js";
import {VERDICT_SETS, type BenchmarkSummary, type RunSummary, type VerdictSet} from "../../../lib/report/schema.js";
import {problemFilter} from "../../db/problem-filter.js";
import {choice, choices, toggle, type Control} from "../../ui/controls.js";
import {plural} from "../../ui/format.js";
import {pageLink} from "../../ui/links.js";
import {empty, failure} from "../../ui/states.js";
import {setParams} from "../../ui/url.js";
import {leadingBenchmark, leadingRun, runsOf, verdictsName, wholeScene, type Scene} from "./scene.js";

const NO_PARENT = "";

/** The controls that choose a scene. Their value is undefined at first, and null while they explain why there is none. */
export function sceneControls(report: Report): Control<Scene | null | undefined> {
  const {manifest} = report;
  const [bar, state] = [html`<div class="controls scene-controls"></div>`, html`<div class="no-scene"></div>`];
  const element = html<Control<Scene | null | undefined>>`<div>${bar} ${state}</div>`;
  const first = leadingBenchmark(manifest);
  if (first === undefined) {
    const need = html`<span
      >Add dumps with <code>passk add</code>, or <a href=${pageLink("drop")}>drop them into this browser</a>. Until
      then, explore <a href=${pageLink("paper")}>the paper’s curves</a>.</span
    >`;
    state.append(empty("This study has no samples yet.", need, 320));
    return Object.assign(element, {value: null});
  }

  // A control is made anew only when its options change, so that the one in use keeps the focus.
  const made = new Map<string, {key: string; control: HTMLElement}>();
  function control<T extends HTMLElement>(name: string, options: unknown, make: () => T): T {
    const key = JSON.stringify(options);
    if (made.get(name)?.key !== key) made.set(name, {key, control: make()});
    return made.get(name)!.control as T;
  }
  const benchmarks = manifest.benchmarks.filter(({runs}) => runs.length).map(({name}) => name);
  const benchmark = choice("Benchmark", benchmarks, {param: "benchmark", value: first});
  // A filter names columns and values that another benchmark may lack.
  benchmark.addEventListener("input", () => setParams({where: null}));

  async function choose(summary: BenchmarkSummary): Promise<Scene | Node> {
    const present = summary.runs.filter(({n}) => n.some(Boolean));
    const names = present.map(({run}) => run);
    const find = (name: string) => present.find(({run}) => run === name) ?? null;
    const run = control("run", names, () => choice("Run", names, {param: "run", value: leadingRun(manifest, names)}));
    const rest = names.filter((name) => name !== run.value);
    const declared = rest.find((name) => name === manifest.runs.find((info) => info.name === run.value)!.parent);
    const parent = control("parent", [rest, declared], () =>
      choice("Against", [...rest, NO_PARENT], {
        param: "parent",
        value: declared ?? NO_PARENT,
        format: (name) => name || "nothing",
        menu: true
      })
    );
    const scene = wholeScene(report, summary, find(run.value)!, find(parent.value));
    const sets = verdictOptions(summary, runsOf(scene));
    const verdicts = control("verdicts", [...sets], () =>
      choice("Verdicts", [...sets.keys()], {param: "verdicts", format: (set) => sets.get(set)!, menu: true})
    );
    const extra = rest.filter((name) => name !== parent.value && find(name)!.counts[verdicts.value]);
    const others = control("others", extra, () => choices("Also draw", extra, {param: "also", value: []}));
    const withChoices = summary.choices.filter(Boolean).length;
    const open = control("open", withChoices, () =>
      toggle(`Drop ${plural(withChoices, "multiple-choice problem")}`, {param: "open"})
    );
    const filter = control("filter", summary.name, () => problemFilter(report, summary.name));
    place(bar, [
      benchmarks.length > 1 && benchmark,
      names.length > 1 && run,
      names.length > 1 && parent,
      sets.size > 1 && verdicts,
      extra.length > 0 && others,
      withChoices > 0 && open,
      filter
    ]);

    if (!scene.rows.length)
      return empty("These two runs have no problem in common.", "Choose another pair, or another benchmark.", 320);
    const matching = await filter.value;
    const kept = matching && new Set(matching);
    const rows = scene.rows.filter(
      (row) => (!kept || kept.has(summary.problems[row])) && !(open.value && summary.choices[row])
    );
    if (!rows.length) return empty("No problem passes these filters.", "Loosen one of them above.", 320);
    return {...scene, rows, verdicts: verdicts.value, others: others.value.map((name) => find(name)!)};
  }

  let latest = 0;
  async function refresh(): Promise<void> {
    const turn = ++latest;
    element.setAttribute("aria-busy", "true");
    const chosen = await report
      .summary(benchmark.value)
      .then((summary) => (turn === latest ? choose(summary) : state))
      .catch((error) => failure(error, 320));
    if (turn !== latest) return;
    state.replaceChildren(...(chosen instanceof Node ? [chosen] : []));
    element.value = chosen instanceof Node ? null : chosen;
    element.dispatchEvent(new Event("input"));
    element.removeAttribute("aria-busy");
  }
  bar.addEventListener("input", (event) => {
    event.stopPropagation();
    void refresh();
  });
  void refresh();
  return element;
}

/** The sets of verdicts that all these runs have, by name. The one that stands comes first, and only once. */
function verdictOptions(summary: BenchmarkSummary, runs: RunSummary[]): Map<VerdictSet, string> {
  const [{verdicts}] = runs;
  const standing = verdicts !== "mixed" && runs.every((run) => run.verdicts === verdicts) ? verdicts : "standing";
  const sets = VERDICT_SETS.filter(
    (set) => (set === "standing" || set !== standing) && runs.every(({counts}) => counts[set])
  );
  return new Map(sets.map((set) => [set, verdictsName(summary, set === "standing" ? standing : set)]));
}

/** Like `replaceChildren`, but a child that stays is not moved. */
function place(parent: HTMLElement, children: (HTMLElement | false)[]): void {
  const wanted = children.filter((child) => child !== false);
  for (const child of [...parent.children]) if (!wanted.includes(child as HTMLElement)) child.remove();
  wanted.forEach((child, i) => parent.children[i] === child || parent.insertBefore(child, parent.children[i] ?? null));
}
