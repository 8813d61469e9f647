import {html} from "htl";

/** Shows a modal dialog, and resolves with its `returnValue` when it closes: empty if it was dismissed. */
export function showDialog(title: string, content: Node): {dialog: HTMLDialogElement; closed: Promise<string>} {
  const dialog = html<HTMLDialogElement>`<dialog class="dialog" aria-label=${title}>
    <strong>${title}</strong>${content}
  </dialog>`;
  const closed = new Promise<string>((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
  document.body.append(dialog);
  dialog.showModal();
  return {dialog, closed};
}

/** A question with a button for each answer. Gives that answer's key, or null if it is dismissed. */
export async function ask<Key extends string>(
  question: string,
  detail: string | Node,
  answers: Record<Key, string>
): Promise<Key | null> {
  const buttons = Object.entries<string>(answers).map(([key, words]) => html`<button value=${key}>${words}</button>`);
  // The focus starts on the text, so that a second Enter chooses nothing.
  const form = html`<form method="dialog">
    <p tabindex="-1" autofocus>${detail}</p>
    <div class="actions">${buttons}<button class="quiet" value="">Cancel</button></div>
  </form>`;
  return ((await showDialog(question, form).closed) as Key) || null;
}
