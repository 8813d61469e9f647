import {html} from "htl";
import type {TraceScope} from "../../../lib/report/review/scope.js";
import {SOLVED_SETS, type SolvedSet} from "../../../lib/stats/solved.js";
import {solvedLabels} from "../../../lib/report/finding.js";
import {groupChoice} from "../../comparison/group-choice.js";
import {isPair, sidesOf, type Scene} from "../../comparison/scene.js";
import {choice, controlBar, searchBox} from "../../ui/controls.js";
import {plural} from "../../ui/format.js";
import {getList, setParams} from "../../ui/url.js";
import {needsText, selectRows, type Selection} from "./selection.js";

/** What the list's own filters leave of a scene. */
export interface Listed extends Selection {
  rows: number[];
  scope: TraceScope;
}

/** The controls only write to the address. `listedProblems` reads it. */
export function listFilters(scene: Scene): HTMLElement {
  const runs = scene.summary.runs.map(({run}) => run);
  const sets = isPair(scene) && {any: "Any", ...solvedLabels(sidesOf(scene).names)};
  const linked = getList("problems");
  const bar = controlBar(
    searchBox("Find a problem", {param: "q", placeholder: "id, question or gold"}),
    runs.length > 1 && choice("Samples of", ["", ...runs], {param: "of", format: (name) => name || "All"}),
    choice("Verdict", ["all", "correct", "wrong"], {
      param: "verdict",
      format: (word) => word[0].toUpperCase() + word.slice(1)
    }),
    sets &&
      choice<SolvedSet | "any">("Solved by", ["any", ...SOLVED_SETS], {param: "solved", format: (set) => sets[set]}),
    groupChoice(scene.report),
    linked && linkedSet(linked.length)
  );
  bar.addEventListener("input", () => changeList(scene, {}));
  return bar;
}

/** Goes back to the first page. A solved set and an order belong to a pair, so the address names it. */
export function changeList({comparison: {benchmark, run}}: Scene, params: {sort?: string}): void {
  setParams({benchmark, compare: run, page: null, hits: null, ...params});
}

export async function listedProblems(scene: Scene, asked: Record<string, string | null>): Promise<Listed> {
  const {report, summary} = scene;
  const selection: Selection = {
    runs: summary.runs.filter(({run}) => !asked.of || run === asked.of),
    verdict: asked.verdict === "correct" || asked.verdict === "wrong" ? asked.verdict : undefined,
    pair: isPair(scene) ? scene : undefined,
    solved: SOLVED_SETS.find((set) => set === asked.solved),
    text: asked.q ?? "",
    sort: asked.sort ?? "",
    within: getList("problems")
  };
  const rows = selectRows(summary, needsText(selection) ? await report.problems(summary.name) : [], selection);
  const problems = rows.length < summary.problems.length ? rows.map((row) => summary.problems[row]) : undefined;
  const scope = {
    benchmark: summary.name,
    problems,
    runs: asked.of ? [asked.of] : undefined,
    verdict: selection.verdict
  };
  return {...selection, rows, scope};
}

function linkedSet(size: number): HTMLElement {
  const text = `${plural(size, "problem")} from a link`;
  const remove = () => (setParams({problems: null, page: null}), chip.remove());
  const chip: HTMLElement = html`<button class="chip" aria-label="Remove the ${text}" onclick=${remove}>
    ${text} ✕
  </button>`;
  return chip;
}
