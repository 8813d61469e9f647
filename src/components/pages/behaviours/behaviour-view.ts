// The choice of a behaviour, which lives in the address as `behaviour` and `when`, and its figures.
import {html} from "htl";
import {filterJson, parseFilter, withCondition, type Condition} from "../../../lib/model/filter.js";
import type {BuiltIn} from "../../../lib/model/tag.js";
import {columnNamed} from "../../../lib/report/sql/filter.js";
import {choosableColumns} from "../../../lib/report/sql/samples.js";
import type {Scene} from "../../comparison/scene.js";
import {sampleField} from "../../db/filter-fields.js";
import {behaviourStepsView} from "../../figures/behaviour-steps.js";
import {accuracyView, behaviourOf, noValues, shareView, type Behaviour} from "../../figures/behaviour.js";
import {saveTags} from "../../traces/save-tags.js";
import {choice, controlBar} from "../../ui/controls.js";
import {keyed} from "../../ui/focus.js";
import {list} from "../../ui/format.js";
import {pageLink} from "../../ui/links.js";
import {slot} from "../../ui/states.js";
import {getParam, setParams} from "../../ui/url.js";

/** The one in the address, or else the first tag, or else the length. */
export function chosenColumn({report, summary}: Scene, asked: string | null): string {
  const own = choosableColumns(report.manifest.sampleColumns).filter(({own}) => own);
  const length = summary.runs.some(({tokens}) => tokens) ? "tokens" : "characters";
  const hasText = summary.runs.some(({holds}) => holds === "traces");
  return asked ?? (own.find(({own}) => own?.tag) ?? (hasText ? undefined : own.at(0)))?.name ?? length;
}

export function columnMenu({report}: Scene, column: string): HTMLElement {
  const names = choosableColumns(report.manifest.sampleColumns).map(({name}) => name);
  const menu = choice("Column to compare", names, {value: column, menu: true});
  menu.addEventListener("input", () => setParams({behaviour: menu.value, when: null}));
  return controlBar(keyed("column", menu));
}

export async function behaviourView(scene: Scene, column: string): Promise<HTMLElement> {
  const {report, summary} = scene;
  const first = await behaviourOf(scene, column, parseFilter(getParam("when")).get(column));
  if (!first) return noValues(scene, column);
  const drawn = (behaviour: Behaviour | null) =>
    behaviour
      ? html`<div>${shareView(behaviour)}${behaviourStepsView(behaviour)}${accuracyView(behaviour)}</div>`
      : noValues(scene, column);
  const figures = slot(drawn(first));
  const change = (when: Condition | null): void => {
    setParams({behaviour: column, when: filterJson(withCondition(new Map(), column, when))});
    void figures.show(behaviourOf(scene, column, when ?? undefined).then(drawn));
  };
  const field = await sampleField(report, summary, column, first.when, change);
  const question = columnNamed(column, report.manifest.sampleColumns).own?.tag?.ask;
  const check = question && slot(import("./check.js").then(({judgeCheck}) => judgeCheck(scene, column, question)));
  return html`<div>
    <div class="when">${field}</div>
    ${figures}${check}
  </div>`;
}

/** How to get more columns, with a button for the built-in ones that the study lacks. */
export function moreTags({report: {manifest}, summary}: Scene): Node {
  if (summary.runs.every(({holds}) => holds !== "traces")) return new Text();
  const known = [
    ...(manifest.sampleColumns ?? []),
    ...(manifest.missingTags ?? []).map(({name}) => ({name, tag: null}))
  ];
  const lacks = (builtin: BuiltIn) => !known.some(({name, tag}) => name === builtin || tag?.builtin === builtin);
  const absent = (["slips", "loops"] as const).filter(lacks);
  const outcome = slot();
  const add = () => outcome.show(saveTags(Object.fromEntries(absent.map((builtin) => [builtin, {builtin}]))));
  return html`<div>
    <h2>More columns</h2>
    <p class="small">
      You can <a href=${pageLink("traces", {find: "wait"})}>search the traces</a> and save the search, or add a pattern
      or a question under <code>tags</code> in study.yaml.
      ${absent.length > 0 ? html`<button onclick=${add}>Count ${list(absent)}</button>` : null}
    </p>
    ${outcome}
  </div>`;
}
