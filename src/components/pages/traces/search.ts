// Finds text across the traces in a filter, and counts it for each run.
import {html} from "htl";
import type {ScannedSample} from "../../../lib/report/review/scan.js";
import type {TraceScope} from "../../../lib/report/review/scope.js";
import {compileQuery, type Matches} from "../../../lib/report/review/search.js";
import type {Scene} from "../../comparison/scene.js";
import {runningTotals} from "../../traces/tallies.js";
import {runName} from "../../ui/colours.js";
import {controlBar, searchBox, toggle} from "../../ui/controls.js";
import {count, decimal, percent, plural} from "../../ui/format.js";
import {traceLink} from "../../ui/links.js";
import {dataTable} from "../../ui/table.js";
import {MOST_LINKED, reviewLink} from "../../traces/review-link.js";
import {scanner} from "../../traces/scanner.js";

const LISTED_FOR_EACH_RUN = 10;

interface RunMatches {
  run: string;
  traces: number;
  matching: number;
  matches: number;
}

type Example = [ScannedSample, Matches];

/** The search stops when `invalidation` resolves: it then belongs to a filter that has gone. */
export function traceSearch(scene: Scene, scope: TraceScope, invalidation: Promise<void>): HTMLElement {
  const text = searchBox("Find in these traces", {param: "find", placeholder: "wait"});
  const regex = toggle("Regular expression", {param: "regex"});
  const matchCase = toggle("Match case", {param: "case"});
  const progress = scanner(scene.report);
  const results = html`<div></div>`;
  void invalidation.then(() => progress.reset());

  async function search(): Promise<void> {
    results.replaceChildren();
    if (!text.value) return progress.reset();
    let pattern: RegExp;
    try {
      pattern = compileQuery({text: text.value, regex: regex.value, matchCase: matchCase.value});
    } catch (error) {
      return progress.reset((error as Error).message);
    }
    const addUp = runningTotals<RunMatches>(["run"], ["traces", "matching", "matches"]);
    const examples: Example[] = [];
    const hashes = new Set<string>();
    const complete = await progress.run<Matches | null>({
      scope,
      worker: import.meta.resolve("./search-worker.js"),
      settings: {pattern},
      onFound(found) {
        for (const [sample, matches] of found) {
          if (!matches) continue;
          if (hashes.size <= MOST_LINKED) hashes.add(sample.trace!);
          const listed = examples.filter(([{run}]) => run === sample.run);
          const isNew = listed.every(([{problem}]) => problem !== sample.problem);
          if (isNew && listed.length < LISTED_FOR_EACH_RUN) examples.push([sample, matches]);
        }
        const rows = found.map(([{run}, hit]) => ({run, traces: 1, matching: hit ? 1 : 0, matches: hit?.count ?? 0}));
        results.replaceChildren(matchesView(scene, addUp(rows), examples));
      }
    });
    if (complete && hashes.size > 0 && hashes.size <= MOST_LINKED) {
      results.append(
        html`<p class="small"><a href=${reviewLink({...scope, traces: [...hashes]})}>Review the matching traces</a></p>`
      );
    }
  }

  const submit = (event: Event): void => {
    event.preventDefault();
    void search();
  };
  void search();
  return html`<div class="trace-search">
    <form role="search" aria-label="Text of the traces" onsubmit=${submit}>
      ${controlBar(text, regex, matchCase, html`<button>Search</button>`)}
    </form>
    ${progress}${results}
  </div>`;
}

function matchesView({summary, colour}: Scene, totals: RunMatches[], listed: Example[]): Node {
  const found = summary.runs.flatMap(({run}) => totals.filter((total) => total.run === run));
  const table = dataTable(
    "Matches for each run",
    ["Run", "Traces", "With a match", "Share", "Matches", "Matches per trace"],
    found.map(({run, traces, matching, matches}) => [
      runName(run, colour(run)),
      count(traces),
      count(matching),
      percent(matching / traces),
      count(matches),
      decimal(matches / traces)
    ])
  );
  const example = ([sample, {before, match, after, count}]: Example): Node =>
    html`<li style="overflow-wrap: anywhere">
      <a href=${traceLink({benchmark: summary.name, ...sample})}
        >${sample.run}, problem ${sample.problem}, sample ${sample.sample}</a
      >
      <span class="muted">(${plural(count, "match", "matches")})</span> …${before}<mark
        style="background: var(--highlight); color: inherit"
        >${match}</mark
      >${after}…
    </li>`;
  const examples = found.flatMap(({run}) => listed.filter(([sample]) => sample.run === run).map(example));
  return html.fragment`${table}${
    examples.length > 0
      ? html`<ul class="small" aria-label="Examples" style="max-width: none">
          ${examples}
        </ul>`
      : null
  }`;
}
