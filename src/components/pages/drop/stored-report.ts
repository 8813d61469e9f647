import {html} from "htl";
import {Report} from "../../../lib/report/report.js";
import {list, plural} from "../../ui/format.js";
import {siteUrl} from "../../ui/links.js";
import {noticeList} from "./entry-card.js";
import {droppedSource, forgetDropped} from "../../ui/dropped.js";

/** The report that this browser holds, with the ways into it; null if it holds none. */
export async function storedReport(notices: string[] = []): Promise<HTMLElement | null> {
  const report = await Report.open(droppedSource()).catch(() => null);
  if (!report) return null;
  const {runs, benchmarks} = report.manifest;
  const problems = benchmarks.reduce((sum, {problems}) => sum + problems, 0);
  const link = (page: string, label: string, primary = false) =>
    html`<a class=${primary ? "button primary" : "button"} href=${siteUrl(`${page}.html?source=dropped`)}>${label}</a>`;
  const panel: HTMLElement = html`<section class="panel stored" tabindex="-1">
    <h2>Your report is ready</h2>
    <p>
      It shows ${list(runs.map(({name}) => name))}: ${plural(problems, "problem")} in all. It is kept in this browser
      until you delete it or make another.
    </p>
    <div class="actions">
      ${link("boundary", "Boundary", true)} ${link("traces", "Traces")} ${link("review", "Review workbench")}
      <button type="button" class="quiet" onclick=${() => forgetDropped().then(() => panel.remove())}>Delete it</button>
    </div>
    ${notices.length ? noticeList(notices) : null}
  </section>`;
  return panel;
}
