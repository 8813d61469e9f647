// Who is reviewing. It is kept in the browser and not in the address, so that a link never makes one person another.
import {html} from "htl";
import {NAME_LIMIT, type Reviewer} from "../../../lib/labels/label.js";
import {choice} from "../../ui/controls.js";
import {browserStorage} from "../../ui/storage.js";

const KEY = "passk:reviewer";

export function knownReviewer(): Reviewer | null {
  const [, kind, name] = /^(person|model):(.+)$/.exec(browserStorage()?.getItem(KEY) ?? "") ?? [];
  return name ? {name, kind: kind as Reviewer["kind"]} : null;
}

/** Null if the question is dismissed. */
export function askReviewer(current: Reviewer | null): Promise<Reviewer | null> {
  const name = html<HTMLInputElement>`<input
    type="text"
    required
    pattern=${".*\\S.*"}
    maxlength=${NAME_LIMIT}
    value=${current?.name}
  />`;
  const kind = choice("You are", ["person", "model"] as const, {value: current?.kind, format: (item) => `A ${item}`});
  return new Promise((resolve) => {
    const submit = (event: Event): void => {
      event.preventDefault();
      const reviewer = {name: name.value.trim(), kind: kind.value};
      try {
        browserStorage()?.setItem(KEY, `${reviewer.kind}:${reviewer.name}`);
      } catch {
        // Storage is full, which costs only this question at the next visit.
      }
      resolve(reviewer);
      dialog.close();
    };
    const dialog = html<HTMLDialogElement>`<dialog class="review-dialog" aria-label="Who is reviewing?">
      <form onsubmit=${submit}>
        <strong>Who is reviewing?</strong>
        <p>
          Each label carries this name. A model’s labels are marked as such everywhere, and never overrule a person’s.
        </p>
        <div class="controls">
          <label class="field"><span>Name</span>${name}</label>${kind}<button class="primary">Continue</button>
        </div>
      </form>
    </dialog>`;
    dialog.onclose = () => {
      dialog.remove();
      resolve(null);
    };
    document.body.append(dialog);
    dialog.showModal();
  });
}
