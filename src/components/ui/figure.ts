import {html} from "htl";
import type {Report} from "../../lib/report/report.js";
import {fileName, saveCsv, saveFile} from "./download.js";
import {widthRuler} from "./ruler.js";
import {standaloneSvg, type LegendEntry} from "./standalone-svg.js";

export interface FigureOptions {
  /** The finding, computed from the data. */
  title: string | Node;
  /** What is drawn, and how to read it. */
  subtitle?: string | Node;
  /** Which of the three kinds of data it shows. A study of made-up samples is marked as a simulation. */
  from: Pick<Report, "manifest"> | "paper" | "simulation";
  /** What follows the standard credit: "Figure 2", "500 problems, n = 128". */
  source?: string;
  /** The runs that it shows, which its SVG file names. By default, those that its title and subtitle colour. */
  legend?: readonly LegendEntry[];
  /** What it is, for the names of its files. By default, the start of its title. */
  name?: () => string;
  /** Called again whenever the width changes. */
  chart: (width: number) => Node;
  /** The numbers behind the chart, for the CSV file. */
  rows?: readonly object[] | (() => readonly object[]);
  /** Controls that belong to this figure alone. They keep their focus through an update. */
  controls?: Node;
  /** A button to stand beside the downloads. */
  action?: Node;
  /** Whether it reaches beyond the text column. */
  wide?: boolean;
}

/** What a figure shows, apart from where its data comes from. */
export type Content = Pick<FigureOptions, "title" | "subtitle" | "source" | "chart" | "rows">;

export interface Figure extends HTMLElement {
  /** Redraws in place. */
  update(changes: Partial<Omit<FigureOptions, "controls" | "action" | "wide">>): void;
}

/** The frame of every chart: its finding, its source, and its downloads. */
export function figure(options: FigureOptions): Figure {
  const title = html`<div class="figure-title"></div>`;
  const subtitle = html`<div class="figure-subtitle"></div>`;
  const body = html`<div class="figure-body"></div>`;
  const source = html`<span class="figure-source"></span>`;
  const name = () => fileName(options.name?.() ?? title.textContent!, options.name && Infinity);
  const saveSvg = () => {
    const words = [...element.querySelectorAll<HTMLElement>(":is(.figure-title, .figure-subtitle) .run")];
    const legend = options.legend ?? words.map(({textContent, style}) => ({name: textContent!, colour: style.color}));
    const file = standaloneSvg(body, {title: title.textContent!, source: source.textContent!, legend});
    saveFile(`${name()}.svg`, file, "image/svg+xml");
  };
  const saveRows = () => saveCsv(name(), rowsIn(options.rows));
  const svgButton = html`<button class="quiet" aria-label="Download as SVG" onclick=${saveSvg}>SVG</button>`;
  const csvButton = html`<button class="quiet" aria-label="Download as CSV" onclick=${saveRows}>CSV</button>`;
  const element = html<Figure>`<figure class=${options.wide ? "figure wide" : "figure"}>
    ${title}${subtitle}${options.controls}${body}
    <figcaption>${source}<span class="figure-downloads">${options.action}${svgButton}${csvButton}</span></figcaption>
  </figure>`;

  // Without layout, as in a unit test, there is no width to wait for.
  let width = typeof ResizeObserver === "undefined" ? 640 : 0;
  element.update = (changes) => {
    options = {...options, ...changes};
    // Only what has changed: a fragment is empty once it has been inserted.
    if ("title" in changes) title.replaceChildren(options.title);
    if ("subtitle" in changes) subtitle.replaceChildren(options.subtitle ?? "");
    source.replaceChildren(credit(options));
    if (width) body.replaceChildren(options.chart(width));
    svgButton.hidden = !body.querySelector("svg");
    csvButton.hidden = !options.rows;
  };
  element.update(options);
  if (!width) {
    const ruler = widthRuler((measured) => {
      width = measured;
      element.update({});
    });
    element.insertBefore(ruler, body);
  }
  return element;
}

export function rowsIn(rows: FigureOptions["rows"] = []): readonly object[] {
  return typeof rows === "function" ? rows() : rows;
}

function credit({from, source}: FigureOptions): Node {
  const [kind, tag, origin] =
    from === "paper"
      ? ["paper", "The paper", "Yue et al. (2025), arXiv 2504.13837"]
      : from === "simulation"
        ? ["simulation", "Simulation", "Not the output of a language model"]
        : from.manifest.simulated
          ? ["simulation", "Simulated samples", from.manifest.title]
          : ["study", "This study", from.manifest.title];
  return html.fragment`<span class="tag ${kind}">${tag}</span><span hidden>:</span> ${[origin, source].filter(Boolean).join(" · ")}`;
}
