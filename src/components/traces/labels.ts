import {html} from "htl";
import {reviewerName, type Label} from "../../lib/labels/label.js";
import {plural} from "../ui/format.js";

export function labelLine({
  reviewer,
  reasoning,
  correct,
  step,
  reason,
  note,
  votes,
  rule,
  settles
}: Label): HTMLElement {
  const details = [
    step && `step ${step}`,
    reason,
    correct !== undefined && `the answer is ${correct ? "right" : "wrong"}`,
    votes &&
      `${votes.filter((vote) => vote === "valid").length} of ${plural(votes.length, "vote")} valid, rule “${rule}”`
  ].filter(Boolean);
  const tone = {valid: "good", invalid: "bad", ambiguous: ""}[reasoning];
  return html`<div class="label-line">
    ${settles ? html`<strong>Settled</strong> by ` : null}${reviewerName(reviewer)}:
    <span class="tag ${tone}">${reasoning}</span> ${details.join(", ")}${note ? html` <q>${note}</q>` : null}
  </div>`;
}
