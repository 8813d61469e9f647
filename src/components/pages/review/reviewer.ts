// Who is reviewing. It is kept in the browser and not in the address, so that a link never makes one person another.
import {html} from "htl";
import {NAME_LIMIT, reviewerKey, reviewerName, type Reviewer} from "../../../lib/labels/label.js";
import {renaming} from "../../../lib/labels/recorder.js";
import type {LabelStore} from "../../../lib/labels/store.js";
import {ask, showDialog} from "../../ui/ask.js";
import {choice} from "../../ui/controls.js";
import {plural} from "../../ui/format.js";
import {browserStorage, tryToStore} from "../../ui/storage.js";

const KEY = "passk:reviewer";

export function knownReviewer(): Reviewer | null {
  const [, kind, name] = /^(person|model):(.+)$/.exec(browserStorage()?.getItem(KEY) ?? "") ?? [];
  return name ? {name, kind: kind as Reviewer["kind"]} : null;
}

export interface Named {
  reviewer: Reviewer;
  /** Whether this is who was reviewing before, whatever they were called. */
  same: boolean;
}

/** Asks who is reviewing. A corrected name takes its labels along. Null if a question is dismissed. */
export async function nameReviewer(current: Reviewer | null, store: LabelStore): Promise<Named | null> {
  const reviewer = await askName(current);
  if (!reviewer) return null;
  let same = !current || reviewerKey(current) === reviewerKey(reviewer);
  const possible = current && !same && renaming(store, current, reviewer);
  if (current && possible) {
    const [was, is] = [current, reviewer].map(reviewerName);
    const answer = await ask(
      `Is ${is} the same reviewer as ${was}?`,
      `${was} has labelled ${plural(possible.traces, "trace")}.`,
      {
        same: "Yes, correct the name on those labels",
        other: "No, someone else is reviewing"
      }
    );
    if (!answer) return null;
    same = answer === "same";
    if (same) store.add([possible.rename]);
  }
  // A full storage costs only this question at the next visit.
  tryToStore(KEY, reviewerKey(reviewer));
  return {reviewer, same};
}

async function askName(current: Reviewer | null): Promise<Reviewer | null> {
  const name = html<HTMLInputElement>`<input
    type="text"
    required
    pattern=${".*\\S.*"}
    maxlength=${NAME_LIMIT}
    value=${current?.name}
  />`;
  const kind = choice("You are", ["person", "model"] as const, {value: current?.kind, format: (item) => `A ${item}`});
  const form = html`<form method="dialog">
    <p>Each label carries this name. A model’s labels are marked as such everywhere, and never overrule a person’s.</p>
    <div class="controls">
      <label class="field"><span>Name</span>${name}</label>${kind}<button class="primary" value="named">
        Continue
      </button>
    </div>
  </form>`;
  const named = await showDialog("Who is reviewing?", form).closed;
  return named ? {name: name.value.trim(), kind: kind.value} : null;
}
