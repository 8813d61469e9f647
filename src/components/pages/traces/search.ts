// Finds text across the traces in a filter, counts it for each run, and lists every trace that has it.
import {html} from "htl";
import type {Tag} from "../../../lib/model/tag.js";
import type {ScannedSample} from "../../../lib/report/review/scan.js";
import type {TraceScope} from "../../../lib/report/review/scope.js";
import {compileQuery, type Matches, type Query} from "../../../lib/report/review/search.js";
import {firstSamplesNote} from "../../../lib/report/warnings.js";
import {literalPattern} from "../../../lib/text/passages.js";
import type {Scene} from "../../comparison/scene.js";
import {MOST_LINKED, reviewLink} from "../../traces/review-link.js";
import {saveTags} from "../../traces/save-tags.js";
import {scanner} from "../../traces/scanner.js";
import {runningTotals} from "../../traces/tallies.js";
import {runName} from "../../ui/colours.js";
import {controlBar, searchBox, toggle} from "../../ui/controls.js";
import {rememberFocus} from "../../ui/focus.js";
import {count, decimal, percent, plural} from "../../ui/format.js";
import {traceLink} from "../../ui/links.js";
import {paged} from "../../ui/pager.js";
import {slot} from "../../ui/states.js";
import {dataTable} from "../../ui/table.js";
import {getParam, setParams} from "../../ui/url.js";
import {withListKeys} from "./navigation.js";

const HITS_ON_A_PAGE = 20;

/** For one batch of traces, which a sound pattern reads in a blink. */
const PATIENCE = {
  seconds: 10,
  words:
    "This pattern takes seconds on a few traces, so it may never end. Take out any repeat within a repeat, such as (\\w+ ?)+."
};

interface RunMatches {
  run: string;
  traces: number;
  matching: number;
  matches: number;
}

type Hit = [ScannedSample, Matches];

/** The search stops when `invalidation` resolves: it then belongs to a filter that has gone. */
export function traceSearch(scene: Scene, scope: TraceScope, invalidation: Promise<void>): HTMLElement {
  const text = searchBox("Find in these traces", {param: "find", placeholder: "wait"});
  const regex = toggle("Regular expression", {param: "regex"});
  const matchCase = toggle("Match case", {param: "case"});
  const progress = scanner(scene.report);
  const results = html`<div></div>`;
  const counted = new Map(scene.summary.runs.map(({run, stopAfter}) => [run, stopAfter?.atLeast ?? Infinity]));
  void invalidation.then(() => progress.reset());

  async function search(): Promise<void> {
    results.replaceChildren();
    if (!text.value) return progress.reset();
    const query = {text: text.value, regex: regex.value, matchCase: matchCase.value};
    let pattern: RegExp;
    try {
      pattern = compileQuery(query);
    } catch (error) {
      return progress.reset((error as Error).message);
    }
    const addUp = runningTotals<RunMatches>(["run"], ["traces", "matching", "matches"]);
    const [totals, listing, actions] = [slot(), slot(), slot()];
    const hits: Hit[] = [];
    results.append(totals, actions, listing);
    const list = (): void => {
      const restore = rememberFocus();
      void listing.show(hitList(scene, hits, list));
      restore();
    };
    const complete = await progress.run<Matches | null>({
      scope,
      worker: import.meta.resolve("./search-worker.js"),
      settings: {pattern},
      patience: query.regex ? PATIENCE : undefined,
      onFound(found) {
        const wasShort = hits.length <= HITS_ON_A_PAGE;
        for (const [sample, matches] of found) if (matches) hits.push([sample, matches]);
        const rows = found
          .filter(([{run, sample}]) => sample < (counted.get(run) ?? Infinity))
          .map(([{run}, hit]) => ({run, traces: 1, matching: hit ? 1 : 0, matches: hit?.count ?? 0}));
        if (rows.length > 0) void totals.show(totalsTable(scene, addUp(rows)));
        if (wasShort) list();
      }
    });
    hits.sort(inPageOrder(scene));
    list();
    if (complete) void actions.show(afterSearch(query, scope, hits));
  }

  const searchAnew = (): void => (setParams({hits: null}), void search());
  const onsubmit = (event: Event): void => (event.preventDefault(), searchAnew());
  for (const option of [regex, matchCase]) option.addEventListener("input", searchAnew);
  // Counts are never shown beside words that they were not counted for.
  text.addEventListener("input", () => {
    results.replaceChildren();
    progress.reset(text.value && "Press Enter to search.");
  });
  void search();
  return html`<div class="trace-search">
    <form role="search" aria-label="Text of the traces" onsubmit=${onsubmit}>
      ${controlBar(text, regex, matchCase, html`<button>Search</button>`)}
    </form>
    ${progress}${results}
  </div>`;
}

/** By problem, so that the runs' hits stand together. */
function inPageOrder({summary}: Scene): (a: Hit, b: Hit) => number {
  const places = (names: string[]) => new Map(names.map((name, i) => [name, i]));
  const [problems, runs] = [places(summary.problems), places(summary.runs.map(({run}) => run))];
  const gap = (among: Map<string, number>, a: string, b: string) => (among.get(a) ?? 0) - (among.get(b) ?? 0);
  return ([a], [b]) => gap(problems, a.problem, b.problem) || gap(runs, a.run, b.run) || a.sample - b.sample;
}

function totalsTable({summary, colour}: Scene, totals: RunMatches[]): Node {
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
  const note = firstSamplesNote(summary.runs, "This table counts");
  return html`<div>${table}${note ? html`<p class="small muted">${note}</p>` : null}</div>`;
}

function hitList({summary, colour}: Scene, hits: Hit[], redraw: () => void): Node {
  const onTurn = (page: number) => (setParams({hits: page > 1 ? page : null}), redraw());
  const {items, pager} = paged(hits, {name: "hits", size: HITS_ON_A_PAGE, page: Number(getParam("hits")), onTurn});
  const line = ([sample, {before, match, after, count, passages}]: Hit): Node =>
    html`<li>
      <a href=${withListKeys(traceLink({benchmark: summary.name, ...sample, marks: passages}))}
        >${runName(sample.run, colour(sample.run))}, problem ${sample.problem}, sample ${sample.sample}</a
      >
      <span class="muted">(${plural(count, "match", "matches")})</span> …${before}<mark>${match}</mark>${after}…
    </li>`;
  return html`<div hidden=${hits.length === 0}>
    ${pager}
    <ul class="small hits" aria-label="Hits">
      ${items.map(line)}
    </ul>
  </div>`;
}

/** What can be done with a search that has read every trace. */
function afterSearch({text, regex, matchCase}: Query, scope: TraceScope, hits: Hit[]): Node {
  const traces = [...new Set(hits.flatMap(([{trace}]) => trace ?? []))];
  const tag: Tag = {match: regex ? text : literalPattern(text), ...(matchCase && {match_case: true})};
  const name = searchBox("Name of the tag");
  const words = text.replace(/\\\w/g, " ").match(/\p{L}+/gu) ?? ["found"];
  name.value = words.slice(0, 3).join("_").toLowerCase();
  const outcome = slot();
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    void outcome.show(saveTags({[name.value.trim()]: tag}));
  };
  const reviewable = traces.length > 0 && traces.length <= MOST_LINKED;
  const review =
    reviewable && html`<a class="button" href=${reviewLink({...scope, traces})}>Review the matching traces</a>`;
  return html`<form aria-label="Save this search as a tag" onsubmit=${onsubmit}>
    ${controlBar(name, html`<button>Save as a tag</button>`, review)}${outcome}
  </form>`;
}
