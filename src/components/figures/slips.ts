// For each run, the share of its wrong and of its correct traces in which the step checker finds false arithmetic.
import {html} from "htl";
import type {ScannedSample} from "../../lib/report/review/scan.js";
import {basisOf, runsOf, sceneFigure, type Scene} from "../comparison/scene.js";
import {sum} from "../../lib/stats/count.js";
import {dataTable} from "../ui/table.js";
import {MOST_LINKED, reviewLink} from "../traces/review-link.js";
import {scanner} from "../traces/scanner.js";
import {runName} from "../ui/colours.js";
import {count, list, percent, plural} from "../ui/format.js";
import {empty} from "../ui/states.js";
import {whenSeen} from "../ui/when-seen.js";

/** Up to this many traces are checked as soon as the table comes into view. More wait for a click, as all are fetched. */
const UNASKED = 50_000;

interface Tally {
  run: string;
  correct: boolean;
  traces: number;
  slips: number;
}

export function slipsView(scene: Scene): HTMLElement {
  const {report, summary, colour} = scene;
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
  const progress = scanner(report);
  const table = html`<div></div>`;
  const start = html`<button onclick=${check}>Check ${plural(total, "trace")}</button>`;

  async function check(): Promise<void> {
    start.hidden = true;
    const {runningTotals} = await import("../traces/tallies.js");
    const addUp = runningTotals<Tally>(["run", "correct"], ["traces", "slips"]);
    const suspects = new Set<string>();
    let totals: Tally[] = [];
    const tallyOf = (run: string, correct: boolean) =>
      totals.find((each) => each.run === run && each.correct === correct);
    // Where sampling stopped early, the later samples are mostly of hard problems.
    const limits = new Map(runs.map(({run, stopAfter}) => [run, stopAfter?.atLeast ?? Infinity]));
    const share = ({traces = 0, slips = 0}: Partial<Tally> = {}): Node =>
      html`<span>${percent(slips / traces)} <span class="muted">(${count(slips)} of ${count(traces)})</span></span>`;
    const onFound = (found: [ScannedSample, boolean][]): void => {
      for (const [{correct, trace}, slipped] of found)
        if (correct && slipped && suspects.size <= MOST_LINKED) suspects.add(trace!);
      const counted = found.filter(([{run, sample}]) => sample < (limits.get(run) ?? 0));
      if (counted.length > 0)
        totals = addUp(counted.map(([{run, correct}, slipped]) => ({run, correct, traces: 1, slips: Number(slipped)})));
      draw("So far, a");
    };
    const draw = (opening: string): void => {
      const cells = runs.map(({run}) => [
        runName(run, colour(run)),
        share(tallyOf(run, false)),
        share(tallyOf(run, true))
      ]);
      const shares = runsOf(scene).flatMap(({run}) => {
        const wrong = tallyOf(run, false);
        return wrong ? `${percent(wrong.slips / wrong.traces)} of the wrong traces of ${run}` : [];
      });
      const figure = sceneFigure(scene, {
        call: ["slipsFigure"],
        title: shares.length ? `${opening} slip is found in ${list(shares)}` : "Traces with a slip",
        source: `${benchmark}, ${basisOf(scene, runs)}`,
        chart: () =>
          dataTable("Traces with a slip", ["Run", "Wrong traces with a slip", "Correct traces with a slip"], cells),
        rows: totals
      });
      table.replaceChildren(figure);
    };
    const scope = {benchmark, runs: runs.map(({run}) => run)};
    const complete = await progress.run({scope, worker: import.meta.resolve("./slip-worker.js"), onFound});
    start.hidden = complete;
    if (complete) draw("A");
    if (complete && suspects.size > 0 && suspects.size <= MOST_LINKED) {
      const link = reviewLink({benchmark, verdict: "correct", traces: [...suspects]});
      table.append(html`<p class="small"><a href=${link}>Review the correct traces that have a slip</a></p>`);
    }
  }

  const element = html`<div class="slip-shares">${start}${table}${progress}</div>`;
  if (total <= UNASKED) whenSeen(element, () => start.hidden || void check());
  return element;
}
