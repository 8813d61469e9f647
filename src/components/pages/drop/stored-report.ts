import {html} from "htl";
import {Drafts} from "../../../lib/labels/drafts.js";
import {currentLabels, formatEvents, mergeEvents} from "../../../lib/labels/log.js";
import {DROPPED} from "../../../lib/labels/stored.js";
import {Report} from "../../../lib/report/report.js";
import {gatherLabels, type Held} from "../../../lib/report/review/dropped-labels.js";
import {ask} from "../../ui/ask.js";
import {saveFile} from "../../ui/download.js";
import {droppedSource, forgetDropped} from "../../ui/dropped.js";
import {list, plural} from "../../ui/format.js";
import {siteUrl} from "../../ui/links.js";
import {failure} from "../../ui/states.js";
import {browserStorage} from "../../ui/storage.js";
import {noticeList} from "./entry-card.js";

/** What this browser holds: a report, with the ways into it, and labels whose traces are in no report. */
export async function storedReport(notices: string[] = []): Promise<HTMLElement> {
  const report = await Report.open(droppedSource()).catch(() => null);
  const view = html<HTMLElement>`<div class="held"></div>`;
  const redraw = async (): Promise<void> => view.replaceWith(await storedReport());
  const {own, others} = await heldLabels(report).catch((error) => {
    view.append(failure(error));
    return {own: new Map(), others: new Map()};
  });
  if (report) view.append(reportPanel(report, own, notices, redraw));
  if (countOf(others) > 0) view.append(strayLabels(others, redraw));
  return view;
}

function reportPanel(report: Report, labels: Held, notices: string[], redraw: () => void): HTMLElement {
  const {runs, benchmarks} = report.manifest;
  const problems = benchmarks.reduce((sum, {problems}) => sum + problems, 0);
  const link = (page: string, label: string, primary = false) =>
    html`<a class=${primary ? "button primary" : "button"} href=${siteUrl(`${page}.html?source=dropped`)}>${label}</a>`;

  async function remove(): Promise<void> {
    // Another tab may have added some since this was drawn.
    const {own} = await heldLabels(report);
    const detail = html`<span
      >Its traces have ${plural(countOf(own), "label")}. Labels that you keep come back when you drop the same traces
      again. ${exportButton(own)}</span
    >`;
    const answers = {keep: "Delete the report, and keep the labels", both: "Delete both"};
    const answer = countOf(own) > 0 ? await ask("Delete its labels too?", detail, answers) : "both";
    if (!answer) return;
    await forgetDropped();
    if (answer === "both") forget(own);
    redraw();
  }
  return html`<section class="panel stored" tabindex="-1">
    <h2>Your report is ready</h2>
    <p>
      It shows ${list(runs.map(({name}) => name))}: ${plural(problems, "problem")} in
      all${countOf(labels) > 0 ? `, with ${plural(countOf(labels), "label")}` : ""}. It is kept in this browser until
      you delete it or make another.
    </p>
    <div class="actions">
      ${link("boundary", "Boundary", true)} ${link("traces", "Traces")} ${link("review", "Review workbench")}
      <button type="button" class="quiet" onclick=${remove}>Delete it</button>
    </div>
    ${notices.length ? noticeList(notices) : null}
  </section>`;
}

function strayLabels(labels: Held, redraw: () => void): HTMLElement {
  const what = plural(countOf(labels), "label");
  async function remove(): Promise<void> {
    if (!(await ask(`Delete ${what}?`, "This cannot be undone.", {yes: "Delete"}))) return;
    forget(labels);
    redraw();
  }
  return html`<p class="small stray-labels">
    This browser keeps ${what} from earlier dumps. Each comes back when you drop its trace again.
    ${exportButton(labels)}
    <button type="button" class="quiet" onclick=${remove}>Delete labels</button>
  </p>`;
}

function exportButton(labels: Held): HTMLElement {
  const save = (): void =>
    saveFile("labels.jsonl", formatEvents(mergeEvents([...labels.keys()])), "application/x-ndjson");
  return html`<button type="button" class="quiet" onclick=${save}>Export labels</button>`;
}

async function heldLabels(report: Report | null): Promise<{own: Held; others: Held}> {
  const storage = browserStorage();
  return storage ? gatherLabels(storage, report) : {own: new Map(), others: new Map()};
}

function countOf(labels: Held): number {
  return currentLabels([...labels.keys()]).length;
}

function forget(labels: Held): void {
  for (const key of labels.values()) browserStorage()?.removeItem(key);
  new Drafts(browserStorage(), DROPPED).clear();
}
