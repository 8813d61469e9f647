import {html} from "htl";
import {goldWords} from "../../../lib/text/gold.js";
import {disputedAnswers, disputes, type Dispute} from "../../../lib/report/disagreements.js";
import {runName} from "../../ui/colours.js";
import {rememberFocus} from "../../ui/focus.js";
import {plural} from "../../ui/format.js";
import {traceLink} from "../../ui/links.js";
import {paged} from "../../ui/pager.js";
import {slot} from "../../ui/states.js";
import {dataTable} from "../../ui/table.js";
import {getParam, setParams} from "../../ui/url.js";
import {rowsLink, runsOf, type Scene} from "../../comparison/scene.js";

const PAGE = 8;
const ANSWERS_SHOWN = 3;
const LONGEST_ANSWER = 80;

/** Where passk and the dump disagree, those cases first that decide whether a problem is solved at all. */
export function disagreementList(scene: Scene): HTMLElement {
  const all = disputes(runsOf(scene), scene.rows);
  if (!all.length) return html`<div></div>`;
  const [list, turner] = [slot(undefined, {height: 200}), html`<div></div>`];
  function show(page: number): void {
    const restore = rememberFocus();
    const onTurn = (to: number) => (setParams({disputes: to > 1 ? to : null}), show(to));
    const {items, pager} = paged(all, {name: "disagreements", size: PAGE, page, onTurn});
    turner.replaceChildren(pager ?? "");
    restore();
    void list.show(disputeTable(scene, items));
  }
  show(parseInt(getParam("disputes") ?? ""));
  const rowsOf = (some: Dispute[]) => [...new Set(some.map(({row}) => row))];
  const flipped = rowsOf(all.filter(({flips}) => flips));
  return html`<div class="disagreements">
    <h3>Disagreements</h3>
    <p>
      passk and the dump disagree about samples of ${rowsLink(scene, rowsOf(all))}.
      ${flipped.length ? html.fragment`For ${rowsLink(scene, flipped)}, listed first, that decides whether a run solves it at all.` : "No problem flips between solved and unsolved."}
    </p>
    ${list}${turner}
  </div>`;
}

async function disputeTable(scene: Scene, shown: Dispute[]): Promise<HTMLElement> {
  const heads = ["Problem", "Run", "Gold", "Answer", "Dump", "passk", "Traces"];
  const rows = await Promise.all(shown.map((dispute) => disputeRows(scene, dispute)));
  return dataTable("Disagreements", heads, rows.flat(), heads.length);
}

async function disputeRows({report, summary, colour}: Scene, {row, run, flips}: Dispute): Promise<(string | Node)[][]> {
  const where = {benchmark: summary.name, problem: summary.problems[row]};
  const {problem, samples} = (await report.problem(where.benchmark, where.problem))!;
  const groups = disputedAnswers(samples, run);
  const link = (text: string, sample?: number) =>
    html`<a href=${traceLink(sample === undefined ? where : {...where, run, sample})}>${text}</a>`;
  const lead = [
    html`<span>${link(where.problem)} ${flips ? html`<span class="tag">flips</span>` : null}</span>`,
    runName(run, colour(run)),
    quoted(problem.gold && goldWords(problem.gold))
  ];
  const blank = lead.map(() => "");
  const rows = groups
    .slice(0, ANSWERS_SHOWN)
    .map(([first, ...same], i) => [
      ...(i ? blank : lead),
      quoted(first.answer),
      tag(first.dumpCorrect!),
      html`<span>${tag(first.passkCorrect!)} <span class="muted">${first.reason}</span></span>`,
      link(plural(same.length + 1, "sample"), first.sample)
    ]);
  const more = groups.length - ANSWERS_SHOWN;
  return more > 0 ? [...rows, [...blank, link(plural(more, "more answer")), ...blank]] : rows;
}

function quoted(text?: string | null): HTMLElement {
  if (text == null) return html`<span class="muted">none</span>`;
  return html`<code>${text.length > LONGEST_ANSWER ? `${text.slice(0, LONGEST_ANSWER)}…` : text}</code>`;
}

function tag(correct: boolean): HTMLElement {
  return html`<span class="tag ${correct ? "good" : "bad"}">${correct ? "correct" : "wrong"}</span>`;
}
