import {html} from "htl";
import type {TraceScope} from "../../../lib/report/review/scope.js";
import type {Report} from "../../../lib/report/report.js";
import type {BenchmarkSummary} from "../../../lib/report/schema.js";
import {SOLVED_SETS, type SolvedSet} from "../../../lib/stats/solved.js";
import {comparedPairs} from "../../../lib/report/stats.js";
import {needsText, selectRows, type Selection} from "./selection.js";
import {problemFilter} from "../../db/problem-filter.js";
import {choice, searchBox} from "../../ui/controls.js";
import {plural} from "../../ui/format.js";
import {getList, getParam, setParams} from "../../ui/url.js";

export interface Filters {
  controls: HTMLElement[];
  /** The runs and the verdict, which are known at once. */
  scope(): TraceScope;
  /** The problems that pass, which may need the database. */
  select(): Promise<{selection: Selection; rows: number[]}>;
}

/** The filters of the traces page, each kept in the URL. */
export function traceFilters(report: Report, summary: BenchmarkSummary): Filters {
  const pairs = comparedPairs(report.manifest.runs, summary);
  const find = searchBox("Find a problem", {param: "q", placeholder: "id, question or gold"});
  const run = choice("Run", ["", ...summary.runs.map(({run}) => run)], {param: "of", format: (name) => name || "All"});
  const verdict = choice("Verdict", ["all", "correct", "wrong"] as const, {
    param: "verdict",
    format: (word) => word[0].toUpperCase() + word.slice(1)
  });
  const pairOf = (name: string) => pairs.find(({run}) => run.run === name);
  const compared = choice(
    "Pair",
    pairs.map(({run}) => run.run),
    {
      param: "pair",
      menu: true,
      format: (name) => `${pairOf(name)!.parent.run} → ${name}`
    }
  );
  const solved = choice<SolvedSet | "any">("Solved by", ["any", ...SOLVED_SETS], {param: "solved"});
  const nameSets = () => {
    const {parent, run} = pairOf(compared.value)!;
    const names = ["Any", "Both", `Only ${parent.run}`, `Only ${run.run}`, "Neither"];
    solved.querySelectorAll("option").forEach((option, i) => (option.text = names[i]));
  };
  if (pairs.length) nameSets();
  compared.addEventListener("input", nameSets);
  const columns = problemFilter(report, summary.name);
  const linked = getList("problems");

  return {
    controls: [
      find,
      summary.runs.length > 1 && run,
      verdict,
      pairs.length > 1 && compared,
      pairs.length > 0 && solved,
      columns,
      linked && linkedSet(linked.length)
    ].filter((control) => control instanceof HTMLElement),
    scope: () => ({
      benchmark: summary.name,
      runs: run.value ? [run.value] : undefined,
      verdict: verdict.value === "all" ? undefined : verdict.value
    }),
    async select() {
      const pair = pairOf(compared.value);
      const selection: Selection = {
        runs: summary.runs.filter((each) => !run.value || each.run === run.value),
        verdict: this.scope().verdict,
        solved: pair && solved.value !== "any" ? {...pair, set: solved.value} : undefined,
        pair,
        text: find.value,
        sort: getParam("sort") ?? "",
        within: [getList("problems"), await columns.value]
      };
      const problems = needsText(selection) ? await report.problems(summary.name) : [];
      return {selection, rows: selectRows(summary, problems, selection)};
    }
  };
}

function linkedSet(size: number): HTMLElement {
  const text = `${plural(size, "problem")} from a link`;
  const chip = html`<button class="chip" aria-label="Remove the ${text}">${text} ✕</button>`;
  chip.onclick = () => {
    setParams({problems: null});
    chip.dispatchEvent(new Event("input", {bubbles: true}));
    chip.remove();
  };
  return chip;
}
