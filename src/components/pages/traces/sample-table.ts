// A problem's samples as a table, to sort by any column. A row opens its trace.
import {html} from "htl";
import {READ_BESIDE_A_TRACE, textSize} from "../../../lib/report/routes/size.js";
import type {Scalar} from "../../../lib/model/study.js";
import type {ProblemDetail, SiteSample} from "../../../lib/report/schema.js";
import {ownValue} from "../../../lib/report/sql/column.js";
import type {Scene} from "../../comparison/scene.js";
import {verdictTag} from "../../traces/verdict-view.js";
import {afterPaint} from "../../ui/after-paint.js";
import {runName} from "../../ui/colours.js";
import {rememberFocus} from "../../ui/focus.js";
import {count, numberText, plural} from "../../ui/format.js";
import {traceLink} from "../../ui/links.js";
import {paged} from "../../ui/pager.js";
import {getParam, setParams} from "../../ui/url.js";
import type {Opened} from "./pane.js";
import {sorted} from "./selection.js";
import {sortableTable, type Column} from "./sortable-table.js";

const PAGE = 16;

export interface SampleTable extends HTMLElement {
  setOpen(open: Opened[]): void;
  /** Any of the problem's samples, in the table's order. */
  inOrder(samples: SiteSample[]): SiteSample[];
}

interface SampleColumn extends Omit<Column<SiteSample>, "cell"> {
  value(sample: SiteSample): Scalar | null | undefined;
  cell?: Column<SiteSample>["cell"];
}

export function sampleTable(
  {report, summary, colour}: Scene,
  detail: ProblemDetail,
  samples: SiteSample[],
  {onPick, onOrder}: {onPick(sample: Opened, beside: boolean): void; onOrder(): void}
): SampleTable {
  const element = html<SampleTable>`<section class="sample-table" aria-label="Table of samples"></section>`;
  const runs = summary.runs.map(({run}) => run);
  let routeOf: SampleColumn["value"] | undefined;
  let offer: Node | null = null;
  let [page, opened, shown] = [1, [] as Opened[], [] as SiteSample[]];

  const link = (sample: SiteSample): Node => {
    const onclick = (event: MouseEvent) => {
      if (event.metaKey || event.ctrlKey) return;
      event.preventDefault();
      onPick(sample, event.shiftKey);
    };
    const name = `Sample ${sample.sample} of ${sample.run}`;
    return html`<a href=${traceLink(sample)} aria-label=${name} onclick=${onclick}>${String(sample.sample)}</a>`;
  };
  const inTokens = samples.every(({tokens}) => tokens !== null);
  const all: SampleColumn[] = [
    {key: "run", head: "Run", value: ({run}) => runs.indexOf(run), cell: ({run}) => runName(run, colour(run))},
    {key: "sample", head: "Sample", value: ({sample}) => sample, cell: link, numeric: true},
    {
      key: "verdict",
      head: "Verdict",
      value: ({correct}) => !correct,
      cell: ({correct}) => verdictTag(correct)
    },
    summary.kind === "code"
      ? {key: "outcome", head: "Outcome", value: ({outcome}) => outcome}
      : {key: "answer", head: "Answer", value: ({counted}) => counted.answer},
    {key: "route", head: "Route", value: (sample) => routeOf?.(sample), numeric: true},
    {
      key: "length",
      head: inTokens ? "Tokens" : "Characters",
      value: ({tokens, length}) => (inTokens ? tokens : length),
      numeric: true
    },
    ...(report.manifest.sampleColumns ?? []).map(({name, type, about, tag}) => ({
      key: `column:${name}`,
      head: html`<span title=${about}>${name}${tag?.ask ? " (a model’s)" : ""}</span>`,
      value: ({columns}: SiteSample) => ownValue(columns, name),
      numeric: type === "DOUBLE"
    }))
  ];

  element.inOrder = (some) => {
    const order = getParam("order") ?? "";
    const column = all.find(({key}) => key === order.replace(/^-/, ""));
    if (!column) return some;
    const rank = (value: Scalar | null = null) => (typeof value === "boolean" ? Number(value) : value);
    return sorted(some, (sample) => rank(column.value(sample)), order.startsWith("-") ? -1 : 1);
  };

  element.setOpen = (open) => {
    opened = open;
    element.querySelectorAll("tbody tr").forEach((row, i) => {
      const isOpen = open.some(({run, sample}) => run === shown[i].run && sample === shown[i].sample);
      row.ariaCurrent = isOpen ? "true" : null;
    });
  };

  function draw(toPage = page): void {
    page = toPage;
    const restore = rememberFocus();
    const columns = all
      .filter(({value}) => samples.some((sample) => value(sample) != null))
      .map((column) => ({cell: (sample: SiteSample) => cellOf(column.value(sample)), ...column}));
    const {items, pager} = paged(element.inOrder(samples), {name: "samples", size: PAGE, page, onTurn: draw});
    const onSort = (order: string) => (setParams({order}), draw(1), onOrder());
    shown = items;
    element.replaceChildren(html.fragment`<h3>${plural(samples.length, "sample")}</h3>
      <p class="small muted">Click a heading to sort. The arrows above a trace then follow that order. ${offer}</p>
      ${sortableTable("Samples", columns, items, getParam("order") ?? "", onSort)}${pager}`);
    element.setOpen(opened);
    restore();
  }

  async function addRoutes(asked: boolean): Promise<void> {
    element.setAttribute("aria-busy", "true");
    try {
      const waits = !asked && textSize(detail) > READ_BESIDE_A_TRACE;
      offer = waits ? html`<button onclick=${() => addRoutes(true)}>Add their routes</button>` : null;
      if (!waits) {
        const {problemRoutes} = await import("../../../lib/report/routes/problem.js");
        ({routeOf} = await problemRoutes(report, detail));
      }
    } catch (error) {
      offer = new Text(`Their routes cannot be shown: ${(error as Error).message}`);
    }
    element.removeAttribute("aria-busy");
    draw();
    if (!offer) onOrder();
  }

  element.hidden = samples.length === 0;
  // It is below the trace, which gets the first two frames.
  element.setAttribute("aria-busy", "true");
  void afterPaint(null)
    .then(afterPaint)
    .then(() => {
      element.removeAttribute("aria-busy");
      if (samples.some(({text}) => text)) void addRoutes(false);
      if (!offer) draw();
    });
  return element;
}

export function cellOf(value: Scalar | null | undefined): string | Node {
  if (value == null) return "–";
  if (typeof value === "number") return Number.isInteger(value) && value >= 0 ? count(value) : numberText(value);
  return html`<span class="clamp">${String(value)}</span>`;
}
