// Traces side by side, each in a frame that scrolls to its first mark.
import {html} from "htl";
import {differences, type Differences} from "../../../lib/report/routes/differences.js";
import type {Routed} from "../../../lib/report/routes/problem.js";
import {formatPassages, type Passage} from "../../../lib/text/passages.js";
import {sceneLink, type Scene} from "../../comparison/scene.js";
import {scrollToFirstMark} from "../../traces/first-mark.js";
import {traceText, type Mark} from "../../traces/trace-text.js";
import {verdictTag} from "../../traces/verdict-view.js";
import {runName} from "../../ui/colours.js";

/** A link holds no more marks than this. */
const LINKED_MARKS = 20;

/** Shows a trace in the page's reader, where there is one. */
export type OpenTrace = (trace: {run: string; sample: number; marks: Passage[]}) => void;

interface ColumnOptions {
  marks: Mark[];
  /** Beside the run's name. */
  head: Node | string;
  onOpen?: OpenTrace;
}

export function traceColumn(
  scene: Scene,
  {sample, text, route}: Routed,
  {marks, head, onOpen}: ColumnOptions
): HTMLElement {
  const {run, problem, correct} = sample;
  const body = traceText(text, {marks, code: scene.summary.kind === "code", unfold: true});
  const frame = html`<div class="route-frame" tabindex="0" role="group" aria-label="Sample ${sample.sample} of ${run}">
    ${body}
  </div>`;
  const linked = marks.filter(({className}) => className === "match").slice(0, LINKED_MARKS);
  const href = sceneLink(scene, "traces", {}, {problem, run, sample: sample.sample, mark: formatPassages(linked)});
  const onclick = (event: MouseEvent) => {
    if (!onOpen || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    onOpen({run, sample: sample.sample, marks: linked});
  };
  return html`<div class="route-column" style=${`--run: ${scene.colour(run)}`}>
    <div class="route-column-head">${runName(run, scene.colour(run))}${head}</div>
    ${scrollToFirstMark(frame)}${frame}
    <div class="route-column-foot">
      ${verdictTag(correct)} Route ${route} ·
      <a href=${href} onclick=${onclick}>Open sample ${sample.sample}</a>
    </div>
  </div>`;
}

/** For each of two traces, marks on what the other lacks. */
export function differenceMarks(a: Routed, b: Routed): {found: [Differences, Differences]; marks: Mark[][]} {
  const found = differences(a, b);
  const marks = found.map(({landmarks, wording}) => [
    ...landmarks.map(({start, end}) => ({start, end, className: "match", title: "The other trace lacks this step"})),
    ...(wording ?? []).map((passage) => ({...passage, className: "reworded"}))
  ]);
  return {found, marks};
}
