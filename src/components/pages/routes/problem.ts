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
import {afterPaint} from "../../ui/after-paint.js";
import {choice, controlBar} from "../../ui/controls.js";
import {keyed, rememberFocus} from "../../ui/focus.js";
import {slot} from "../../ui/states.js";
import {setParams} from "../../ui/url.js";

interface Suggestion {
  label: string;
  row: number;
}

/** Problems worth a first look. The first is the page's own choice. */
export function suggestions(scene: Scene): Suggestion[] {
  const {rows, run} = scene;
  const accuracy = ({n, c}: RunSummary, row: number): number => c[row] / n[row];
  const found: [label: string, row: number | undefined][] = [];
  if (isPair(scene)) {
    const {parent} = scene;
    const change = (row: number): number => accuracy(run, row) - accuracy(parent, row);
    const [up, down] = [rows.filter((row) => change(row) > 0), rows.filter((row) => change(row) < 0)];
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
      ]
    );
  }
  const some = found.flatMap(([label, row]) => (row === undefined ? [] : {label, row}));
  const divided = least(rows, (row) => Math.abs(accuracy(run, row) - 0.5)) ?? rows[0];
  return some.length > 0 ? some : [{label: "Most divided", row: divided}];
}

/** The suggestion that needs the routes of the whole benchmark, if the report has them. */
async function mostNovel(scene: Scene): Promise<Suggestion | null> {
  const {report, summary, comparison} = scene;
  if (!isPair(scene)) return null;
  const known = await knownRoutes(report, summary.name);
  const compared =
    known && compareRoutes(await routesUnder(known, report, comparison), summary, scene.parent, scene.run);
  const most = greatest(compared?.problems ?? [], ({novel}) => novel.samples);
  return most?.novel.samples ? {label: "Most on new routes", row: most.row} : null;
}

/** The first map of a visit does not wait for Markdown, formulas or the benchmark's routes: they wait for it. */
export function firstMap(): {painted: Promise<void>; drawn(): void} {
  let drawn = (): void => {};
  const painted = new Promise<void>((resolve) => (drawn = () => resolve())).then(afterPaint);
  return {painted, drawn};
}

export function chosenProblem({summary, rows}: Scene, suggested: Suggestion[], asked: string | null): string {
  const row = summary.problems.indexOf(asked ?? "");
  return summary.problems[rows.includes(row) ? row : suggested[0].row];
}

export function problemChoice(
  scene: Scene,
  suggested: Suggestion[],
  chosen: string,
  painted: Promise<void>
): HTMLElement {
  const {summary, rows} = scene;
  const open = (problem: string) => setParams({benchmark: summary.name, problem, branch: null}, {push: true});
  const ids = rows.map((row) => summary.problems[row]);
  const menu = choice("Problem", ids, {value: chosen, menu: true});
  menu.addEventListener("input", () => open(menu.value));
  function button({label, row}: Suggestion): HTMLElement {
    const id = summary.problems[row];
    return keyed(label, html`<button aria-pressed=${`${id === chosen}`} onclick=${() => open(id)}>${label}</button>`);
  }
  const buttons = html`<div class="suggestions">${suggested.map(button)}</div>`;
  const restoreFocus = rememberFocus();
  void painted
    .then(() => mostNovel(scene))
    .catch(() => null)
    .then((novel) => novel && (buttons.append(button(novel)), restoreFocus()));
  return controlBar(keyed("problem", menu), buttons);
}

export async function problemMap(scene: Scene, id: string, painted: Promise<void>): Promise<HTMLElement> {
  const {report, summary} = scene;
  const detail = await report.problem(summary.name, id);
  if (!detail) throw new Error(`${summary.name} has no problem “${id}”.`);
  const view = (raw: boolean) => problemView(report, detail.problem, {kind: summary.kind, raw});
  const question = slot();
  const rendered = () => view(false);
  question.append(view(true));
  void question.show(painted.then(loadRenderer).then(rendered, rendered));
  return html`<div>
    <div class="question">${question}</div>
    ${await routeMap(scene, detail, {inAddress: true})}
    <p class="small"><a href=${sceneLink(scene, "traces", {}, {problem: id})}>Read every trace of problem ${id}</a></p>
  </div>`;
}
