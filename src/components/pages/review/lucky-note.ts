// For other pages: the way to a study's correct answers that were reached by wrong reasoning.
import {html} from "htl";
import type {LabelEvent} from "../../../lib/labels/label.js";
import {currentLabels, indexLabels} from "../../../lib/labels/log.js";
import {loadQueue} from "../../../lib/report/review/queues.js";
import {resolve} from "../../../lib/labels/resolve.js";
import type {Report} from "../../../lib/report/report.js";
import {plural} from "../../ui/format.js";
import {pageLink} from "../../ui/links.js";

/** A paragraph about the first benchmark whose published labels hold such an answer; null if none does. */
export async function luckyNote(report: Report): Promise<HTMLElement | null> {
  const labels = indexLabels(currentLabels((await report.attachment<LabelEvent[]>("labels.json")) ?? []));
  if (labels.size === 0) return null;
  for (const {name: benchmark} of report.manifest.benchmarks) {
    const {items} = await loadQueue(report, benchmark, "invalid", labels);
    if (items.length === 0) continue;
    const byModel = items.filter(
      ({key, samples}) => resolve(labels.get(key)!, samples[0].correct)!.by === "model"
    ).length;
    const whose = byModel === 0 ? "" : byModel === items.length ? " (model-labelled)" : " (partly model-labelled)";
    const answers = items.flatMap(({samples}) => samples).length;
    const link = pageLink("review", {benchmark, queue: "invalid"});
    return html`<p>
      This study has its own: on ${benchmark},
      <a href=${link}>read ${plural(answers, "correct answer")} reached by wrong reasoning</a>${whose}.
    </p>`;
  }
  return null;
}
