import {html} from "htl";
import {runsOn} from "../../lib/model/comparison.js";
import {allSamples, sharedRows, totalOf} from "../../lib/report/rows.js";
import {sum} from "../../lib/stats/count.js";
import {count, list, plural} from "../ui/format.js";
import {runsOf, type Scene} from "./scene.js";
import {firstSamplesNote} from "../../lib/report/warnings.js";

/** Columns that are a verdict, or that are known only with the gold. */
const VERDICT_COLUMNS = /correct$|^outcome$|^reason$/;

/** What a comparison's verdicts and filters leave out, and what the figures then mean. */
export async function filterNotes(scene: Scene): Promise<HTMLElement> {
  const {report, summary, rows} = scene;
  const {benchmark, verdicts, problems, samples, open} = scene.comparison;
  const lacking = runsOn(report.manifest, benchmark).filter((name) => !summary.runs.some(({run}) => run === name));
  const names = runsOf(scene).map(({run}) => run);
  const whole = (await report.under(verdicts).summary(benchmark, names)).runs.filter(({run}) => names.includes(run));
  const before = sharedRows(whole);
  const [kept, all] = [
    sum(runsOf(scene).map(({n}) => totalOf(n, rows) ?? 0)),
    sum(whole.map((run) => totalOf(allSamples(run).n, before) ?? 0))
  ];
  const left = `${count(rows.length)} of ${plural(before.length, "problem")}`;
  const tested = [...samples.keys()].filter((name) => VERDICT_COLUMNS.test(name));
  const meaning = tested.length
    ? `This filter tests ${list(tested)}, so it chooses samples by how they turned out. A curve over them is no pass@k, and says nothing of what a run can solve.`
    : "Every figure counts these samples as if no others had been drawn. It describes them, and not the whole run: a user who drew k samples would also get the ones left out.";
  return html`<div role="status">
    ${samples.size > 0 ? html`<p class="notice"><strong>Only ${count(kept)} of ${plural(all, "sample")} of ${list(names)} are counted, on ${left}.</strong> ${meaning} ${firstSamplesNote(whole, "A filter keeps")}</p>` : null}
    ${samples.size === 0 && (problems.size > 0 || open) ? html`<p class="small muted">The filters keep ${left}.</p>` : null}
    ${lacking.length ? html`<p class="small muted">Not shown, for lack of these verdicts: ${list(lacking)}.</p>` : null}
  </div>`;
}
