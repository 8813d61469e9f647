// What stands above a trace: the grader's verdict always, and its run and labels once they may be seen.
import {html} from "htl";
import type {Kind} from "../../../lib/model/study.js";
import {gradersDiffer} from "../../../lib/report/disagreements.js";
import type {QueueItem} from "../../../lib/report/review/queues.js";
import type {Report} from "../../../lib/report/report.js";
import {verdictView} from "../../traces/verdict-view.js";
import {pinButton} from "../../traces/pin-button.js";
import {runColours, runName} from "../../ui/colours.js";
import {plural} from "../../ui/format.js";
import {traceLink} from "../../ui/links.js";

const LINKS_SHOWN = 3;

/** Whether a sample has a token count, or a second grader, can tell its run. So those wait, unless the graders differ. */
export function graderVerdict({samples: [sample]}: QueueItem, kind: Kind, open: boolean): HTMLElement {
  if (open) return verdictView(sample, kind);
  const graders = gradersDiffer(sample) ? null : {dumpCorrect: null, passkCorrect: null};
  return verdictView({...sample, ...graders, tokens: null}, kind);
}

export function itemPin({samples: [{trace, benchmark, problem, run}]}: QueueItem, view: Node): Node | null {
  return trace === null ? null : pinButton({trace, benchmark, problem, run}, view);
}

export function traceOrigin({manifest}: Report, {samples}: QueueItem): Node {
  const colour = runColours(manifest.runs);
  const links = samples
    .slice(0, LINKS_SHOWN)
    .map(
      (sample, i) =>
        html.fragment`${i > 0 ? "; " : ""}${runName(sample.run, colour(sample.run))}, <a href=${traceLink(sample)}>sample ${sample.sample}</a>`
    );
  return html.fragment`From ${links}${samples.length > LINKS_SHOWN ? `, and ${plural(samples.length - LINKS_SHOWN, "more copy", "more copies")}` : ""}.`;
}
