// What only an author needs: the editor with its vocabulary, the list of tables, and the ways to add a cell.
import * as Plot from "@observablehq/plot";
import * as d3 from "d3";
import {html} from "htl";
import {queryCell} from "../../../lib/notebook/cells.js";
import {compileScript} from "../../../lib/notebook/compile.js";
import {newCell, type Cell, type CellKind} from "../../../lib/notebook/document.js";
import {cellTitle, examplesFor} from "../../../lib/notebook/examples.js";
import type {Report} from "../../../lib/report/report.js";
import {studyTables} from "../../../lib/report/sql/tables.js";
import * as kit from "../../index.js";
import {studyOf} from "../../kit/comparison.js";
import type {CellList} from "./cell-list.js";
import {KIND_NAMES, type MakeEditor} from "./cell.js";
import {codeEditor} from "./editor.js";
import {reference} from "./reference.js";

export interface Workshop {
  makeEditor: MakeEditor;
  /** To go after the cells. */
  parts: HTMLElement[];
}

export async function openWorkshop(report: Report, list: CellList, builtins: string[]): Promise<Workshop> {
  const tables = await studyTables(report);
  const vocabulary = {
    tables,
    names: () => [...new Set([...builtins, ...list.cells.flatMap(declaredIn)])],
    scope: {Plot, d3, Math, study: studyOf(report), Inputs: await import("@observablehq/inputs")}
  };
  return {
    makeEditor: (options) => codeEditor({...options, vocabulary}),
    parts: [addBar(report, list), reference(tables, Object.keys(kit))]
  };
}

function declaredIn({kind, source, attributes}: Cell): string[] {
  try {
    return compileScript(kind === "js" ? source : attributes.id ? `const ${attributes.id} = 0;` : "").outputs;
  } catch {
    return [];
  }
}

function addBar({manifest}: Report, list: CellList): HTMLElement {
  const examples = examplesFor(manifest.benchmarks[0]?.name ?? "", manifest.stopsEarly);
  const menu = html<HTMLSelectElement>`<select aria-label="Example">
    ${examples.map(({sql}) => html`<option>${cellTitle(sql)}</option>`)}
  </select>`;
  const addExample = (): void => {
    const {sql, view} = examples[menu.selectedIndex];
    list.add(queryCell(sql, view));
  };
  const kinds = Object.keys(KIND_NAMES) as CellKind[];
  return html`<div class="controls add-bar when-editing">
    ${kinds.map((kind) => html`<button onclick=${() => list.add(newCell(kind))}>Add ${KIND_NAMES[kind]}</button>`)}
    <span class="examples">${menu}<button onclick=${addExample}>Add example</button></span>
  </div>`;
}
