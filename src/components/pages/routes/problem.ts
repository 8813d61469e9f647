// One problem's map, under a way to choose the problem.
import {greatest, least} from "d3-array";
import {html} from "htl";
import {compareRoutes} from "../../../lib/report/routes/compare.js";
import {knownRoutes, routesUnder} from "../../../lib/report/routes/load.js";
import type {RunSummary} from "../../../lib/report/schema.js";
import {isPair, sceneLink, type Scene} from "../../comparison/scene.js";
import {routeMap} from "../../figures/routes/map.js";
import {problemView} from "../../traces/problem-view.js";
import {loadRenderer} from "../../traces/trace-text.js";
import {choice, controlBar} from "../../ui/controls.js";
import {keyed} from "../../ui/focus.js";
import {setParams} from "../../ui/url.js";

interface Suggestion {
  label: string;
  row: number;
}

/** Problems worth a first look. The first is the page's own choice. */
export async function suggestions(scene: Scene): Promise<Suggestion[]> {
  const {rows, run, report, summary} = scene;
  const accuracy = ({n, c}: RunSummary, row: number): number => c[row] / n[row];
  const found: [label: string, row: number | undefined][] = [];
  if (isPair(scene)) {
    const {parent} = scene;
    const change = (row: number): number => accuracy(run, row) - accuracy(parent, row);
    const [up, down] = [rows.filter((row) => change(row) > 0), rows.filter((row) => change(row) < 0)];
    const known = await knownRoutes(report, summary.name).catch(() => null);
    const compared = known && compareRoutes(await routesUnder(known, report, scene.comparison), summary, parent, run);
    const novel = compared?.problems.filter(({novel}) => novel.samples > 0) ?? [];
    found.push(
      ["Rose most", greatest(up, change)],
      ["Fell most", least(down, change)],
      [
        "Lost",
        least(
          down.filter((row) => run.c[row] === 0),
          change
        )
      ],
      [
        "Newly solved",
        greatest(
          up.filter((row) => parent.c[row] === 0),
          change
        )
      ],
      ["Most on new routes", greatest(novel, ({novel}) => novel.samples)?.row]
    );
  }
  const some = found.flatMap(([label, row]) => (row === undefined ? [] : {label, row}));
  const divided = least(rows, (row) => Math.abs(accuracy(run, row) - 0.5)) ?? rows[0];
  return some.length > 0 ? some : [{label: "Most divided", row: divided}];
}

export function chosenProblem({summary, rows}: Scene, suggested: Suggestion[], asked: string | null): string {
  const row = summary.problems.indexOf(asked ?? "");
  return summary.problems[rows.includes(row) ? row : suggested[0].row];
}

export function problemChoice({summary, rows}: Scene, suggested: Suggestion[], chosen: string): HTMLElement {
  const open = (problem: string) => setParams({problem, branch: null}, {push: true});
  const ids = rows.map((row) => summary.problems[row]);
  const menu = choice("Problem", ids, {value: chosen, menu: true});
  menu.addEventListener("input", () => open(menu.value));
  const buttons = suggested.map(({label, row}) => {
    const id = summary.problems[row];
    return keyed(label, html`<button aria-pressed=${`${id === chosen}`} onclick=${() => open(id)}>${label}</button>`);
  });
  return controlBar(keyed("problem", menu), html`<div class="suggestions">${buttons}</div>`);
}

export async function problemMap(scene: Scene, id: string): Promise<HTMLElement> {
  const {report, summary} = scene;
  const [detail] = await Promise.all([report.problem(summary.name, id), loadRenderer().catch(() => {})]);
  if (!detail) throw new Error(`${summary.name} has no problem “${id}”.`);
  return html`<div>
    <div class="question">${problemView(report, detail.problem, {kind: summary.kind})}</div>
    ${await routeMap(scene, detail, {inAddress: true})}
    <p class="small"><a href=${sceneLink(scene, "traces", {}, {problem: id})}>Read every trace of problem ${id}</a></p>
  </div>`;
}
