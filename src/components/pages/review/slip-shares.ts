// For each run, the share of its wrong and of its correct traces in which the step checker finds false arithmetic.
import {html} from "htl";
import type {ScannedSample} from "../../../lib/report/review/scan.js";
import type {Report} from "../../../lib/report/report.js";
import type {BenchmarkSummary} from "../../../lib/report/schema.js";
import {sum} from "../../../lib/stats/count.js";
import {dataTable} from "../../ui/table.js";
import {MOST_LINKED, reviewLink} from "../traces/search/review-link.js";
import {scanner} from "../traces/search/scanner.js";
import {runColours, runName} from "../../ui/colours.js";
import {count, percent, plural} from "../../ui/format.js";
import {empty} from "../../ui/states.js";

/** Up to this many traces are checked as soon as the table comes into view. More wait for a click, as all are fetched. */
const UNASKED = 50_000;

interface Tally {
  traces: number;
  slips: number;
}

export function slipShares(report: Report, summary: BenchmarkSummary): HTMLElement {
  const runs = summary.runs.filter(({holds}) => holds === "traces");
  if (summary.kind === "code") return empty("The step checker reads written arithmetic, not programs.");
  if (runs.length === 0 || report.manifest.traces !== "all") {
    return empty(
      "This needs the text of every trace.",
      "Add a dump that holds responses, and build the site with all its traces."
    );
  }
  const benchmark = summary.name;
  const total = sum(runs.map(({n}) => sum(n)));
  const colour = runColours(report.manifest.runs);
  const progress = scanner(report);
  const table = html`<div></div>`;
  const start = html`<button onclick=${check}>Check ${plural(total, "trace")}</button>`;

  async function check(): Promise<void> {
    const tallies = new Map(runs.map(({run}) => [run, {wrong: {traces: 0, slips: 0}, correct: {traces: 0, slips: 0}}]));
    const suspects = new Set<string>();
    const share = ({traces, slips}: Tally): Node =>
      html`<span>${percent(slips / traces)} <span class="muted">(${count(slips)} of ${count(traces)})</span></span>`;
    const onFound = (found: [ScannedSample, boolean][]): void => {
      for (const [{run, correct, trace}, slipped] of found) {
        const tally = tallies.get(run)![correct ? "correct" : "wrong"];
        tally.traces++;
        tally.slips += Number(slipped);
        if (correct && slipped && suspects.size <= MOST_LINKED) suspects.add(trace!);
      }
      const rows = [...tallies].map(([run, {wrong, correct}]) => [
        runName(run, colour(run)),
        share(wrong),
        share(correct)
      ]);
      table.replaceChildren(
        dataTable("Traces with a slip", ["Run", "Wrong traces with a slip", "Correct traces with a slip"], rows)
      );
    };
    start.hidden = true;
    const scope = {benchmark, runs: [...tallies.keys()]};
    const complete = await progress.run({scope, worker: import.meta.resolve("./slip-worker.js"), onFound});
    start.hidden = complete;
    if (complete && suspects.size > 0 && suspects.size <= MOST_LINKED) {
      const link = reviewLink({benchmark, verdict: "correct", traces: [...suspects]});
      table.append(html`<p class="small"><a href=${link}>Review the correct traces that have a slip</a></p>`);
    }
  }

  const element = html`<div class="slip-shares">${start}${table}${progress}</div>`;
  const watcher = new IntersectionObserver((entries) => {
    if (!entries.some(({isIntersecting}) => isIntersecting)) return;
    watcher.disconnect();
    if (!start.hidden) void check();
  });
  if (total <= UNASKED) watcher.observe(element);
  return element;
}
