import {agreements} from "../../src/lib/labels/agreement.js";
import {JUDGEMENTS, reviewerKey, reviewerName} from "../../src/lib/labels/label.js";
import {counted, percent, whole} from "../../src/lib/text/words.js";
import type {Judged} from "./index.js";

/** What `passk judge` prints. */
export function judgedText({reviewer, labels, unjudged, all}: Judged): string {
  if (labels.length + unjudged.size === 0) return "The queue is empty. Try another --queue, or a higher --threshold.";
  const tally = JUDGEMENTS.map(
    (value) => `${whole(labels.filter(({reasoning}) => reasoning === value).length)} ${value}`
  );
  const lines = [`${reviewerName(reviewer)} has labelled ${counted(labels.length, "trace")}: ${tally.join(", ")}.`];
  for (const [cause, traces] of unjudged) lines.push(`${counted(traces, "trace")} not judged: ${cause}.`);
  const row = agreements(all).find(
    (each) => each.other === "people" && reviewerKey(each.reviewer) === reviewerKey(reviewer)
  );
  if (row) {
    const balanced = row.balancedAccuracy === null ? "" : `, a balanced accuracy of ${percent(row.balancedAccuracy)}`;
    lines.push(`It agrees with people on ${whole(row.agreed)} of ${counted(row.traces, "trace")}${balanced}.`);
  } else if (labels.length > 0) {
    lines.push("No person has labelled these traces, so its accuracy is unknown. Label some in the workbench.");
  }
  return lines.join("\n");
}
