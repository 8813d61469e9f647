// Finds text across the traces in a filter, and counts it for each run.
import {html} from "htl";
import type {ScannedSample} from "../../../../lib/report/review/scan.js";
import type {TraceScope} from "../../../../lib/report/review/scope.js";
import {compileQuery, type Matches} from "../../../../lib/report/review/search.js";
import type {Report} from "../../../../lib/report/report.js";
import {runColours, runName} from "../../../ui/colours.js";
import {controlBar, searchBox, toggle} from "../../../ui/controls.js";
import {count, decimal, percent, plural} from "../../../ui/format.js";
import {traceLink} from "../../../ui/links.js";
import {dataTable} from "../../../ui/table.js";
import {MOST_LINKED, reviewLink} from "./review-link.js";
import {scanner} from "./scanner.js";

const LISTED_FOR_EACH_RUN = 10;

interface RunMatches {
  traces: number;
  matching: number;
  matches: number;
  examples: [ScannedSample, Matches][];
}

/** Only the newest search on a page runs: the one before belonged to a filter that has gone. */
let stopPrevious = (): void => undefined;

export function traceSearch(report: Report, scope: TraceScope): HTMLElement {
  const text = searchBox("Find in these traces", {param: "find", placeholder: "wait"});
  const regex = toggle("Regular expression", {param: "regex"});
  const matchCase = toggle("Match case", {param: "case"});
  const progress = scanner(report);
  const results = html`<div></div>`;
  stopPrevious();
  stopPrevious = progress.reset;

  async function search(): Promise<void> {
    results.replaceChildren();
    if (!text.value) return progress.reset();
    let pattern: RegExp;
    try {
      pattern = compileQuery({text: text.value, regex: regex.value, matchCase: matchCase.value});
    } catch (error) {
      return progress.reset((error as Error).message);
    }
    const runs = new Map<string, RunMatches>();
    const hashes = new Set<string>();
    const complete = await progress.run<Matches | null>({
      scope,
      worker: import.meta.resolve("./search-worker.js"),
      settings: {pattern},
      onFound(found) {
        for (const [sample, matches] of found) {
          const run = runs.get(sample.run) ?? {traces: 0, matching: 0, matches: 0, examples: []};
          runs.set(sample.run, run);
          run.traces++;
          if (!matches) continue;
          run.matching++;
          run.matches += matches.count;
          if (hashes.size <= MOST_LINKED) hashes.add(sample.trace!);
          const isNew = run.examples.every(([{problem}]) => problem !== sample.problem);
          if (isNew && run.examples.length < LISTED_FOR_EACH_RUN) run.examples.push([sample, matches]);
        }
        if (runs.size > 0) results.replaceChildren(matchesView(report, scope.benchmark, runs));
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
  // The traces page listens for `input` from its filters, and this is not one of them.
  const contain = (event: Event): void => event.stopPropagation();
  void search();
  return html`<div class="trace-search">
    <form role="search" aria-label="Text of the traces" onsubmit=${submit} oninput=${contain}>
      ${controlBar(text, regex, matchCase, html`<button>Search</button>`)}
    </form>
    ${progress}${results}
  </div>`;
}

function matchesView({manifest}: Report, benchmark: string, runs: Map<string, RunMatches>): Node {
  const colour = runColours(manifest.runs);
  const found = manifest.runs.flatMap(({name}) => (runs.has(name) ? [{name, ...runs.get(name)!}] : []));
  const table = dataTable(
    "Matches for each run",
    ["Run", "Traces", "With a match", "Share", "Matches", "Matches per trace"],
    found.map(({name, traces, matching, matches}) => [
      runName(name, colour(name)),
      count(traces),
      count(matching),
      percent(matching / traces),
      count(matches),
      decimal(matches / traces)
    ])
  );
  const example = ([sample, {before, match, after, count}]: RunMatches["examples"][number]): Node =>
    html`<li style="overflow-wrap: anywhere">
      <a href=${traceLink({benchmark, ...sample})}>${sample.run}, problem ${sample.problem}, sample ${sample.sample}</a>
      <span class="muted">(${plural(count, "match", "matches")})</span> …${before}<mark
        style="background: var(--highlight); color: inherit"
        >${match}</mark
      >${after}…
    </li>`;
  const examples = found.flatMap((run) => run.examples.map(example));
  return html.fragment`${table}${
    examples.length > 0
      ? html`<ul class="small" aria-label="Examples" style="max-width: none">
          ${examples}
        </ul>`
      : null
  }`;
}
