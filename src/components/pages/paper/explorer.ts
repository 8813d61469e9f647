import {html} from "htl";
import {experimentName} from "../../../lib/paper/experiments.js";
import {panelFinding, rlComparisons} from "../../paper/findings.js";
import type {Panel, Paper} from "../../../lib/paper/types.js";
import {kScale} from "../../charts/plot.js";
import {choice, controlBar} from "../../ui/controls.js";
import {figure} from "../../ui/figure.js";
import {empty} from "../../ui/states.js";
import {getList, setParams} from "../../ui/url.js";
import {crossingNotes, experimentFigures, histogramsFigure} from "../../paper/gallery.js";
import {overviewFigure} from "./overview.js";
import {DOMAINS, panelChart, panelName, panelRows, panelSource} from "../../paper/panel-chart.js";

const ALL = "all";
const HISTOGRAMS = "13";
const ENDINGS: Record<string, string> = {parent: "Base", run: "RL"};

/** All the paper's panels, with filters, and those that the reader picks side by side. */
export function paperExplorer({panels, histograms}: Paper): HTMLElement {
  const menu = (label: string, param: string, values: string[], name: (value: string) => string = String) =>
    choice(label, [ALL, ...new Set(values)], {param, format: (value) => (value === ALL ? "All" : name(value))});
  const column = (key: "figure" | "domain" | "benchmark" | "model") => panels.map((panel) => panel[key]);
  const figures = [...column("figure"), HISTOGRAMS].sort((a, b) => parseInt(a) - parseInt(b));
  const controls = {
    figure: menu("Experiment", "figure", figures, (figure) =>
      figure === HISTOGRAMS ? "Figure 13: Accuracy histograms" : experimentName(figure)
    ),
    domain: menu("Domain", "domain", column("domain"), (domain) => DOMAINS[domain]),
    benchmark: menu("Benchmark", "benchmark", column("benchmark").sort()),
    model: menu("Base model", "model", column("model").sort()),
    ahead: menu("Ahead at the end", "ahead", Object.keys(ENDINGS), (side) => ENDINGS[side])
  };
  const passes = (facts: Record<keyof typeof controls, string | (string | null)[]>) =>
    Object.entries(controls).every(
      ([key, {value}]) => value === ALL || [facts[key as keyof typeof controls]].flat().includes(value)
    );

  const picked = new Set((getList("panels") ?? []).flatMap((id) => panels.filter((panel) => panel.id === id)));
  const boxes = new Map(panels.map((panel) => [panel, compareBox(panel, picked.has(panel), (on) => pick(panel, on))]));
  const [overview, comparison, gallery] = ["overview", "comparison", "gallery"].map((id) => html`<div id=${id}></div>`);
  const jump = html`<a class="button jump" href="#comparison"></a>`;

  function pick(panel: Panel, on: boolean): void {
    picked[on ? "add" : "delete"](panel);
    boxes.get(panel)!.querySelector("input")!.checked = on;
    setParams({panels: picked.size ? Array.from(picked, ({id}) => id) : null});
    compare();
  }

  function compare(): void {
    comparison.replaceChildren(picked.size ? sideBySide([...picked], (panel) => pick(panel, false)) : "");
    jump.textContent = `Compare ${picked.size} picked ↑`;
    jump.hidden = !picked.size;
  }

  function filter(): void {
    const shown = panels.filter((panel) =>
      passes({...panel, ahead: rlComparisons([panel]).map(({last}) => last.ahead)})
    );
    const counted = histograms.filter((histogram) =>
      passes({...histogram, figure: HISTOGRAMS, domain: "math", ahead: []})
    );
    const open = (panel: Panel) => (pick(panel, true), comparison.scrollIntoView({block: "nearest"}));
    overview.replaceChildren(shown.length ? overviewFigure(shown, open) : "");
    gallery.replaceChildren(...experimentFigures(shown, (panel) => boxes.get(panel)!));
    if (counted.length) gallery.append(histogramsFigure(counted));
    if (!gallery.firstChild)
      gallery.append(empty("The paper has no such panel.", "Set one of the filters back to All.", 340));
  }

  const bar = controlBar(...Object.values(controls));
  bar.addEventListener("input", filter);
  filter();
  compare();
  const top = picked.size ? [comparison, overview] : [overview, comparison];
  return html`<div>
    ${bar}${top}
    <div>${gallery}${jump}</div>
  </div>`;
}

function compareBox(panel: Panel, checked: boolean, change: (on: boolean) => void): HTMLElement {
  const label = `Compare ${panelName(panel)}, Figure ${panel.figure}`;
  const box = html<HTMLInputElement>`<input type="checkbox" aria-label=${label} checked=${checked} />`;
  box.oninput = () => change(box.checked);
  return html`<label class="toggle">${box}Compare</label>`;
}

/** On the same scales, so that heights and crossings can be compared by eye. */
function sideBySide(panels: Panel[], remove: (panel: Panel) => void): HTMLElement {
  const largest = Math.max(...panels.flatMap(({curves}) => curves.map(({k}) => k.at(-1)!)));
  const figures = panels.map((panel) =>
    figure({
      title: panelFinding(panel),
      subtitle: html`<span
        >${panelName(panel)}
        <button class="quiet" aria-label="Remove ${panelName(panel)}" onclick=${() => remove(panel)}>
          Remove
        </button></span
      >`,
      from: "paper",
      source: panelSource(panel),
      chart: (width) => {
        const marginRight = Math.min(150, width / 3);
        const scales = {x: kScale(largest, width - marginRight - 44), y: {domain: [0, 1]}};
        return html`<div>
          ${panelChart(panel, {width, height: 340, marginRight, ...scales})}
          <div class="panel-foot"><div>${crossingNotes(panel)}</div></div>
        </div>`;
      },
      rows: panelRows(panel)
    })
  );
  return html`<section>
    <h2>Side by side</h2>
    <div class="columns">${figures}</div>
  </section>`;
}
