import {html} from "htl";
import {inScope, type TraceScope} from "../../../lib/report/review/scope.js";
import type {SiteSample} from "../../../lib/report/schema.js";
import {formatPassages, parsePassages} from "../../../lib/text/passages.js";
import {choice, controlBar, toggle} from "../../ui/controls.js";
import {getParam, setParams} from "../../ui/url.js";
import {tracePane, type Opened, type Pane, type PaneContext} from "./pane.js";
import type {Scene} from "../../comparison/scene.js";

export interface Reader extends HTMLElement {
  /**
   * Shows a sample: beside the first if asked, or else in place of the open one of its run, or of the last. The page
   * scrolls to it, unless it is to `stay`.
   */
  open(sample: Opened, beside: boolean, options?: {stay?: boolean}): void;
  /** To call when `inOrder` gives another order. */
  reorder(): void;
}

interface ReaderOptions extends Pick<PaneContext, "extra" | "inOrder"> {
  /** The page's filters. They choose the first trace, and Previous and Next keep to their verdict. */
  scope: TraceScope;
  onChange: (open: Opened[]) => void;
}

/** Only the page's first reader was asked for by a link. Later ones follow a change of its controls. */
let isFirst = true;

/** One trace, or two side by side, as the URL's `run`, `sample` and `mark` say, and the same with a 2. */
export function traceReader(
  {report, summary, comparison}: Scene,
  samples: SiteSample[],
  {scope, onChange, extra, inOrder}: ReaderOptions
): Reader {
  const [passes, hasVerdict] = [inScope(scope), inScope({...scope, runs: undefined})];
  const of = (name: string) => samples.filter(({run}) => run === name);
  const view = choice("View", ["rendered", "raw"], {
    param: "view",
    format: (name) => (name === "raw" ? "Raw" : "Rendered")
  });
  const unfold = toggle("Unfold thinking", {param: "unfold"});
  const two = toggle("Two side by side");
  const panes = html`<div class="panes"></div>`;
  const shown: Pane[] = [];
  const look = () => ({raw: view.value === "raw", unfold: unfold.value});
  const context = {
    report,
    summary,
    samples,
    stopsAt: hasVerdict,
    bestOf: (run: string) => best(of(run)),
    look,
    extra,
    inOrder
  };

  /** What a reader most likely came for: a sample that passes the filters, has its text, is of the pair and is correct. */
  function best(candidates: SiteSample[]): SiteSample {
    const score = (sample: SiteSample) =>
      32 * Number(passes(sample)) +
      16 * Number(hasVerdict(sample)) +
      8 * Number(sample.text !== null) +
      4 * Number([comparison.parent, comparison.run].includes(sample.run)) +
      2 * Number(sample.correct);
    return candidates.reduce((a, b) => (score(b) > score(a) ? b : a));
  }

  function fromUrl(suffix: string): Opened | null {
    const [run, number] = [getParam(`run${suffix}`), getParam(`sample${suffix}`)];
    if (run === null) return null;
    if (number === null && of(run).length) return best(of(run));
    const marks = parsePassages(getParam(`mark${suffix}`));
    return {run, sample: number === null ? 0 : /^\d+$/.test(number) ? +number : NaN, marks};
  }

  function place(at: number, {run, sample, marks}: Opened): Promise<void> {
    shown[at] ??= tracePane(at ? "Second trace" : "Trace", {run, sample}, context, (next) => show(at, next));
    if (!shown[at].element.parentNode) panes.append(shown[at].element);
    shown[at].opened = {run, sample, marks};
    return shown[at].draw();
  }

  /** The address is read before the page has the reader, and a trace has its height only once it is drawn. */
  async function bringIntoView(at: number, drawn: Promise<unknown>): Promise<void> {
    await drawn;
    for (let waited = 0; waited < 2 || (!element.isConnected && waited < 300); waited++)
      await new Promise(requestAnimationFrame);
    shown[at]?.element.scrollIntoView({block: "nearest"});
  }

  function announce(): void {
    two.value = shown.length > 1;
    onChange(shown.map(({opened}) => opened));
  }

  function show(at: number, sample: Opened | null): Promise<unknown> {
    const drawn = sample && place(at, sample);
    if (!sample) shown.pop()?.element.remove();
    const [first, second] = shown.map(({opened}): Opened | undefined => opened);
    setParams({
      ...{run: first?.run, sample: first?.sample, mark: formatPassages(first?.marks)},
      ...{run2: second?.run, sample2: second?.sample, mark2: formatPassages(second?.marks)}
    });
    announce();
    return Promise.resolve(drawn);
  }

  two.addEventListener("input", () => {
    const {run, sample} = shown[0].opened;
    const others = samples.filter((each) => each.run !== run);
    const rest = samples.filter((each) => each.sample !== sample);
    show(1, two.value ? best([others, rest, samples].find(({length}) => length)!) : null);
  });
  for (const control of [view, unfold]) control.addEventListener("input", () => shown.forEach(({draw}) => draw()));
  const [first, second] = [fromUrl(""), fromUrl("2")];
  const drawn = Promise.all([place(0, first ?? best(samples)), second && place(1, second)]);
  if (first && isFirst) void bringIntoView(0, drawn);
  isFirst = false;
  announce();

  const element = html<Reader>`<div class="reader">${controlBar(view, unfold, two)}${panes}</div>`;
  element.reorder = () => shown.forEach(({reorder}) => reorder());
  element.open = (sample, beside, {stay = false} = {}) => {
    const own = shown.findLastIndex(({opened}) => opened.run === sample.run);
    const at = beside ? 1 : own < 0 ? shown.length - 1 : own;
    const drawn = show(at, sample);
    if (!stay) void bringIntoView(at, drawn);
  };
  return element;
}
