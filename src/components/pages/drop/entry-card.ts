import {html} from "htl";
import type {Preview, PreviewRow} from "../../../lib/dumps/preview.js";
import {FIELDS, type Field} from "../../../lib/dumps/types.js";
import {plural} from "../../ui/format.js";
import {dataTable} from "../../ui/table.js";
import type {Entry} from "./entries.js";

export interface CardActions {
  /** The run's name has changed. */
  rename(): void;
  /** How the file is read has changed. */
  reread(): void;
  copy(): void;
  remove(): void;
}

export interface Card extends HTMLElement {
  /** Shows the entry's preview. The controls stay in place, and so keep the focus. */
  refresh(): void;
}

const LABELS: Record<Field, string> = {
  problem: "Problem id",
  question: "Question",
  gold: "Gold answer",
  response: "Response",
  answer: "Model’s answer",
  correct: "Correct",
  n: "Samples (n)",
  c: "Number correct (c)",
  tokens: "Tokens",
  finish: "Finish reason",
  step: "Training step",
  run: "Run",
  benchmark: "Benchmark"
};

/** One file: what was found in it, and the controls to correct that. */
export function entryCard(entry: Entry, actions: CardActions): Card {
  const {options} = entry;
  const text = (label: string, value: string | undefined, onChange: (value: string) => void, placeholder = "") =>
    html`<label class="field"
      ><span>${label}</span>
      <input
        type="text"
        value=${value ?? ""}
        placeholder=${placeholder}
        spellcheck="false"
        onchange=${(event: Event) => onChange((event.target as HTMLInputElement).value.trim())}
    /></label>`;
  const menus = FIELDS.map((field) => {
    const select = html<HTMLSelectElement>`<select aria-label=${LABELS[field]}></select>`;
    select.onchange = () => {
      options.map = {...options.map, [field]: select.value};
      actions.reread();
    };
    return {field, select};
  });
  const keepWhole = html<HTMLElement>`<label class="toggle" hidden>
    <input
      type="checkbox"
      checked=${options.keepWhole}
      onchange=${() => ((options.keepWhole = !options.keepWhole), actions.reread())}
    />Keep the whole records</label
  >`;
  const columns = html<HTMLDetailsElement>`<details>
    <summary>Columns and options</summary>
    <div class="column-menus">
      ${menus.map(({field, select}) => html`<label class="field"><span>${LABELS[field]}</span>${select}</label>`)}
      ${text("Scorer", options.scorer, (value) => ((options.scorer = value || undefined), actions.reread()), "the first")}
      ${text("Benchmark’s name", entry.benchmark, (value) => (entry.benchmark = value || undefined), "as stated")}
    </div>
    <button type="button" onclick=${actions.copy}>Add another run from this file</button>
  </details>`;
  const name = text("Run’s name", entry.run, (value) => ((entry.run = value), actions.rename()));
  const status = html<HTMLElement>`<p class="small muted" role="status"></p>`;
  const contents = html<HTMLElement>`<div></div>`;
  const card = html<Card>`<section class="entry panel">
    <div class="entry-top">
      <div>
        <h3>${entry.path}</h3>
        ${status}
      </div>
      ${name}
      <button type="button" class="quiet" aria-label=${`Remove ${entry.path}`} onclick=${actions.remove}>Remove</button>
    </div>
    ${contents}${keepWhole}${columns}
  </section>`;

  card.refresh = () => {
    const {preview} = entry;
    status.textContent = !preview ? "Reading…" : describe(preview);
    card.setAttribute("aria-busy", String(!preview));
    if (!preview) return;
    const isSet = preview.isProblemSet && !options.map;
    name.querySelector("input")!.value = entry.run;
    name.hidden = !!isSet;
    keepWhole.hidden = !preview.cutOff && !options.keepWhole;
    columns.hidden = !preview.available.length;
    if (preview.refusal && !isSet) columns.open = true;
    contents.replaceChildren(...(isSet ? [] : contentsOf(entry.path, preview)));
    for (const {field, select} of menus) {
      const chosen = options.map?.[field] ?? preview.columns[field] ?? (preview.format ? "none" : "");
      const names = new Set([chosen, "none", ...preview.available]);
      select.replaceChildren(
        ...[...names].map(
          (name) => new Option(name === "none" ? "(none)" : name || "(as found)", name, false, name === chosen)
        )
      );
    }
  };
  card.refresh();
  return card;
}

function describe({format, problems, samples, refusal, isProblemSet, columns}: Preview): string {
  if (isProblemSet) return "A problem set: it gives the questions and the gold answers.";
  if (refusal) return "Not ready.";
  const verdicts = columns.correct || columns.c ? "with its own verdicts" : "to be graded here";
  return `${format}: ${plural(problems, "problem")}, ${plural(samples, "sample")}, ${verdicts}.`;
}

function contentsOf(path: string, {refusal, rows, notices}: Preview): Node[] {
  if (refusal) return [refusalView(refusal)];
  const fields = (Object.keys(rows[0]) as (keyof PreviewRow)[]).filter((field) => rows.some((row) => row[field]));
  const table = dataTable(
    `The first problems of ${path}`,
    fields.map((field) => (field === "response" ? "End of a response" : LABELS[field])),
    rows.map((row) => fields.map((field) => html`<span class=${field}>${row[field] ?? "–"}</span>`)),
    fields.length
  );
  return notices.length ? [table, noticeList(notices)] : [table];
}

/** A refusal's last line is its fix, which names the command's flags. */
export function refusalView(message: string): HTMLElement {
  const [problem, ...fix] = message.split("\n");
  const flags = /--(map|scorer|benchmark|problems|keep)/.test(message);
  return html`<div class="notice refusal" role="alert">
    <strong>${problem}</strong> ${fix.join(" ")}
    ${flags ? html`<span class="muted">Here, the controls under “Columns and options” stand for the flags, and a problem set is dropped like a dump.</span>` : null}
  </div>`;
}

export function noticeList(notices: string[]): HTMLElement {
  return html`<ul class="small notices">
    ${notices.map((notice) => html`<li>${notice}</li>`)}
  </ul>`;
}
