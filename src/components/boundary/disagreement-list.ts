import {html} from "htl";
import {disputedAnswers, disputes, type Dispute} from "../../lib/stats/disagreements.js";
import {runName} from "../ui/colours.js";
import {count, plural} from "../ui/format.js";
import {traceLink} from "../ui/links.js";
import {slot} from "../ui/states.js";
import {getParam, setParams} from "../ui/url.js";
import {rowsLink, runsOf, type Scene} from "./scene.js";

const PAGE = 8;
const ANSWERS_SHOWN = 3;

/** Where passk and the dump disagree, those cases first that decide whether a problem is solved at all. */
export function disagreementList(scene: Scene): HTMLElement {
  const all = disputes(runsOf(scene), scene.rows);
  if (!all.length) return html`<div></div>`;
  const last = Math.ceil(all.length / PAGE);
  let page = Math.min(last, Math.max(1, parseInt(getParam("disputes") ?? "") || 1));
  const [list, position] = [slot(undefined, {height: 200}), html`<span role="status"></span>`];
  const turn = (by: number) => {
    page = ((page - 1 + by + last) % last) + 1;
    if (by) setParams({disputes: page > 1 ? page : null});
    position.textContent = `Page ${count(page)} of ${count(last)}`;
    void list.show(disputeTable(scene, all.slice((page - 1) * PAGE, page * PAGE)));
  };
  turn(0);
  const rowsOf = (some: Dispute[]) => [...new Set(some.map(({row}) => row))];
  const flipped = rowsOf(all.filter(({flips}) => flips));
  return html`<div class="disagreements">
    <h3>Disagreements</h3>
    <p>
      passk and the dump disagree about samples of ${rowsLink(scene, rowsOf(all))}.
      ${flipped.length ? html.fragment`For ${rowsLink(scene, flipped)}, listed first, that decides whether a run solves it at all.` : "No problem flips between solved and unsolved."}
    </p>
    ${list}
    ${last > 1 ? html`<div class="controls pager"><button onclick=${() => turn(-1)}>Previous</button>${position}<button onclick=${() => turn(1)}>Next</button></div>` : null}
  </div>`;
}

async function disputeTable(scene: Scene, shown: Dispute[]): Promise<HTMLElement> {
  const headings = ["Problem", "Run", "Gold", "Answer", "Dump", "passk", "Samples"];
  const rows = await Promise.all(shown.map((dispute) => disputeRows(scene, dispute)));
  return html`<div class="scroll" tabindex="0" role="group" aria-label="Disagreements">
    <table>
      <thead>
        <tr>
          ${headings.map((heading) => html`<th scope="col">${heading}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.flat()}
      </tbody>
    </table>
  </div>`;
}

async function disputeRows({report, summary, colour}: Scene, {row, run, flips}: Dispute): Promise<HTMLElement[]> {
  const [benchmark, problem] = [summary.name, summary.problems[row]];
  const detail = (await report.problem(benchmark, problem))!;
  const groups = disputedAnswers(detail.samples, run);
  const text = (value?: string | null) =>
    value == null
      ? html`<span class="muted">none</span>`
      : html`<code>${value.length > 80 ? `${value.slice(0, 80)}…` : value}</code>`;
  const tag = (correct: boolean | null) =>
    html`<span class="tag ${correct ? "good" : "bad"}">${correct ? "correct" : "wrong"}</span>`;
  const lead = html.fragment`<a href=${traceLink({benchmark, problem})}>${problem}</a>${flips ? html` <span class="tag">flips</span>` : null}`;
  const rows = groups.slice(0, ANSWERS_SHOWN).map(
    ([first, ...same], i) =>
      html`<tr>
        <td>${i ? null : lead}</td>
        <td>${i ? null : runName(run, colour(run))}</td>
        <td>${i ? null : text(detail.problem.gold)}</td>
        <td>${text(first.answer)}</td>
        <td>${tag(first.dumpCorrect)}</td>
        <td>${tag(first.passkCorrect)} <span class="muted">${first.reason}</span></td>
        <td>
          <a href=${traceLink({benchmark, problem, run, sample: first.sample})}>${plural(same.length + 1, "sample")}</a>
        </td>
      </tr>`
  );
  const more = groups.length - ANSWERS_SHOWN;
  return more > 0
    ? [
        ...rows,
        html`<tr>
          <td colspan="3"></td>
          <td colspan="4"><a href=${traceLink({benchmark, problem})}>${plural(more, "more answer")}</a></td>
        </tr>`
      ]
    : rows;
}
