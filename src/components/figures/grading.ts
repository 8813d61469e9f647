import {html} from "htl";
import type {RunSummary} from "../../lib/report/schema.js";
import type {VerdictSet} from "../../lib/model/study.js";
import {smallestN} from "../../lib/stats/count.js";
import {fallbackChanges} from "../../lib/report/disagreements.js";
import {reportedKs} from "../../lib/stats/grid.js";
import {meanPass} from "../../lib/stats/pass.js";
import {allSamples, countsOf, firstSamples, totalOf} from "../../lib/report/rows.js";
import {points} from "../../lib/text/words.js";
import {curveChart, curveRows} from "../charts/curves.js";
import {runName} from "../ui/colours.js";
import {count, percent} from "../ui/format.js";
import {empty} from "../ui/states.js";
import {dataTable} from "../ui/table.js";
import {fitted} from "./curves.js";
import {rowsLink, runsOf, sceneFigure, sourceOf, type Scene} from "../comparison/scene.js";
import {verdictsName, verdictsNote} from "../../lib/report/verdicts.js";
import {firstSamplesNote} from "../../lib/report/warnings.js";

/** Where sampling stopped early, a line covers only the first samples, unless it says all. */
type Line = [label: string, column: (run: RunSummary) => number[] | null, covers?: "all"];

/** A dump may hold an answer for a response in which passk, being stricter, finds none. */
const UNREAD: Line = ["No answer that passk can find", ({counts}) => counts.passk?.blank ?? null];
/** Samples that passk drew itself have no dump to disagree with. */
const DISPUTED: Line = ["passk and the dump disagree", ({disagreements}) => disagreements, "all"];

/** For each run, the samples that grading could not settle. Each count leads to its problems. */
export function gradingTable(scene: Scene): HTMLElement {
  const {summary, rows} = scene;
  const verdicts = summary.countedBy;
  const runs = runsOf(scene);
  const lines: Line[] = [
    ["No answer", ({blank}) => blank],
    ...(verdicts === "dump" ||
    ((verdicts === "standing" || verdicts === "reviewed") && runs.some((run) => run.verdicts !== "passk"))
      ? [UNREAD]
      : []),
    ["Truncated at the token limit", ({truncated}) => truncated],
    ["Undecided by passk, and counted as wrong", ({undecided}) => undecided, "all"],
    ...(runs.some((run) => run.verdicts !== "passk" || run.disagreements) ? [DISPUTED] : []),
    [`Would change ${summary.grading.lastNumber ? "without" : "with"} the last-number fallback`, fallbackChanges, "all"]
  ];
  const cell = (run: RunSummary, column: number[] | null, covers?: "all") => {
    if (!column) return html`<span class="muted">unknown</span>`;
    const total = totalOf(column, rows)!;
    const among = totalOf((covers ? allSamples(run) : firstSamples(run)).n, rows) ?? NaN;
    const share =
      !total || (covers && run.maxK) ? "" : ` (${percent(total / among)}${run.maxK ? ` of ${count(among)}` : ""})`;
    return html.fragment`${rowsLink(
      scene,
      rows.filter((row) => column[row]),
      count(total)
    )}${share}`;
  };
  const golds = new Set(summary.unreadableGolds);
  const unreadable = rows.filter((row) => golds.has(summary.problems[row]));
  if (lines.every(([, column]) => runs.every((run) => !column(run)))) {
    if (summary.kind === "other")
      return empty("This kind of benchmark keeps the dump’s verdicts, and is never regraded.");
    return empty(
      "These samples have not been graded a second time, so their verdicts cannot be checked.",
      summary.kind === "code"
        ? "Add the programs with their problem set and --execute."
        : "Add a dump with responses or answers, and gold answers to grade them against."
    );
  }
  const table = dataTable(
    "Grading, by run",
    ["Samples", ...runs.map(({run}) => runName(run, scene.colour(run)))],
    [
      ["All", ...runs.map((run) => count(totalOf(allSamples(run).n, rows)))],
      ...lines.map(([label, column, covers]) => [label, ...runs.map((run) => cell(run, column(run), covers))])
    ]
  );
  const notice = html`<p class="notice">
    passk cannot read the gold answer of ${rowsLink(scene, unreadable)}. Check its verdicts there.
  </p>`;
  const first = firstSamplesNote(runs, "A line with a share counts");
  return html`<div class="grading-table">
    ${table}${first ? html`<p class="small muted">${first}</p>` : null}${unreadable.length ? notice : null}
  </div>`;
}

/** How the curves move from the dump's verdicts to ours, and with the fallback switched. */
export function gradingFigures(scene: Scene): HTMLElement {
  const fallback = scene.summary.grading.lastNumber ? "no fallback" : "fallback";
  const figures = [
    shiftFigure(scene, ["dump", "passk"], ["dump", "passk"], "Regrading"),
    shiftFigure(
      scene,
      ["passk", "fallback"],
      ["passk", fallback],
      `Turning the last-number fallback ${scene.summary.grading.lastNumber ? "off" : "on"}`
    )
  ];
  return html`<div class="columns">${figures}</div>`;
}

function shiftFigure(scene: Scene, sets: VerdictSet[], labels: string[], change: string): HTMLElement | null {
  const runs = runsOf(scene).filter(({counts}) => sets.every((set) => counts[set]));
  if (!runs.length) return null;
  const countsUnder = (run: RunSummary, set: VerdictSet) => countsOf({...run, ...run.counts[set]}, scene.rows);
  const k = reportedKs(smallestN(runs.flatMap((run) => sets.flatMap((set) => countsUnder(run, set)))));
  const pairs = runs.map((run) =>
    sets.map((set, i) => ({
      name: `${run.run}, ${labels[i]}`,
      colour: scene.colour(run.run),
      k,
      value: meanPass(countsUnder(run, set), k),
      dashed: i === 0
    }))
  );
  const moves = pairs.flatMap(([before, after], i) =>
    k.map((at, j) => ({run: runs[i].run, at, by: after.value[j] - before.value[j]}))
  );
  const {run, at, by} = moves.reduce((most, move) => (Math.abs(move.by) > Math.abs(most.by) + 1e-12 ? move : most));
  if (Math.abs(by) < 1e-12)
    return html`<p class="small">
      ${change} leaves ${runs.length > 1 ? "both curves" : `the curve of ${run}`} unchanged.
    </p>`;
  const curves = pairs.flat();
  const both = `verdicts: ${sets.map((set) => verdictsName(scene.summary, set)).join(", then ")}`;
  return sceneFigure(scene, {
    call: ["gradingFigure"],
    title: html`<span
      >${change} moves ${runName(run, scene.colour(run))} most: ${by > 0 ? "up" : "down"} by ${points(by)} at k =
      ${count(at)}</span
    >`,
    subtitle: "Dashed before, solid after. The Verdicts control at the top recomputes the whole page either way.",
    source: sourceOf(scene).replace(verdictsNote(scene.summary, runsOf(scene), scene.rows), both),
    chart: (width) => curveChart(curves, {width, y: fitted(curves)}),
    rows: () =>
      pairs.flatMap((pair) =>
        pair.flatMap((curve, i) => curveRows([curve]).map((row) => ({...row, verdicts: sets[i], counted: both})))
      )
  });
}
