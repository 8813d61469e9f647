import {sort} from "d3-array";
import {html} from "htl";
import {nearestTrace, type Routed} from "../../../lib/report/routes/problem.js";
import type {Branch} from "../../../lib/report/routes/tree.js";
import type {Scene} from "../../comparison/scene.js";
import type {Mark} from "../../traces/trace-text.js";
import {count, plural} from "../../ui/format.js";
import {differenceMarks, traceColumn, type OpenTrace} from "./columns.js";

interface BranchOptions {
  /** What the branch is called. */
  name: string;
  /** The one or two runs that the map shows, and all its traces. */
  runs: string[];
  traces: Routed[];
  onClose(): void;
  onOpen?: OpenTrace;
}

/** Each run's traces on one branch, with its step marked. A run that has none there shows its nearest. */
export function branchPanel(
  scene: Scene,
  branch: Branch,
  {name, runs, traces, onClose, onOpen}: BranchOptions
): HTMLElement {
  const marksOf = ({landmarks}: Routed): Mark[] =>
    landmarks
      .filter(({key}) => (branch.step ? key === branch.step.key : scene.summary.kind !== "code"))
      .map(({start, end}) => ({start, end, className: "match"}));
  const of = (some: Routed[], run: string) => some.filter(({sample}) => sample.run === run);
  const lists = runs.map((run) => sort(of(branch.traces, run), (trace) => Number(marksOf(trace).length === 0)));
  const places = runs.map(() => 0);
  const columns = html`<div class="route-columns"></div>`;

  function pager(side: number): HTMLElement {
    const {length} = lists[side];
    const button = (arrow: string, word: string, by: number) => {
      const label = `${word} trace of ${runs[side]}`;
      const onclick = () => {
        places[side] = (places[side] + by + length) % length;
        draw();
        [...columns.querySelectorAll("button")].find(({ariaLabel}) => ariaLabel === label)?.focus();
      };
      return html`<button aria-label=${label} onclick=${onclick}>${arrow}</button>`;
    };
    const buttons = length > 1 ? [button("←", "Previous", -1), button("→", "Next", 1)] : [];
    return html`<span>${count(places[side] + 1)} of ${plural(length, "trace")}${buttons}</span>`;
  }

  function draw(): void {
    const shown = lists.map((list, side): Routed | undefined => list[places[side]]);
    const lone = shown.find(Boolean);
    const nearest = lone && shown.includes(undefined) && nearestTrace(lone, of(traces, runs[shown.indexOf(undefined)]));
    const compared = lone && nearest ? differenceMarks(lone, nearest).marks : null;
    const made = shown.map((trace, side) => {
      if (!trace && !nearest) return html`<p class="muted">${runs[side]} never goes this way.</p>`;
      const marks = trace ? (compared && !branch.step ? compared[0] : marksOf(trace)) : (compared?.[1] ?? []);
      const head = trace ? pager(side) : html`<span>never goes this way. Its nearest trace:</span>`;
      return traceColumn(scene, trace ?? (nearest as Routed), {marks, head, onOpen});
    });
    columns.replaceChildren(...made);
  }

  draw();
  return html`<section class="route-panel" aria-label="The traces of a branch">
    <div class="route-panel-head"><strong>${name}</strong><button class="quiet" onclick=${onClose}>Close</button></div>
    ${columns}
  </section>`;
}
