// The paper's curves, as the front page shows them.
import {html} from "htl";

import type {Panel, Paper} from "../../../lib/paper/types.js";
import {interpolate} from "../../../lib/stats/grid.js";
import {gapWords} from "../../../lib/report/finding.js";
import {kSlider, slideTo} from "../../ui/k-slider.js";
import type {CurveChart} from "../../charts/curves.js";
import {DOMAINS, panelChart, panelCurves, panelName} from "../../paper/panel-chart.js";
import {ROLE_COLOURS, runName} from "../../ui/colours.js";
import {choice, controlBar} from "../../ui/controls.js";
import {figure} from "../../ui/figure.js";
import {count, list, percent, plural} from "../../ui/format.js";
import {figurePanels, mainPanels, runningExample} from "./facts.js";
import {panelContent, pickedFigure} from "./picked-figure.js";

/** The running example, with a k for the reader to drag. */
export function exampleFigure(paper: Paper): HTMLElement {
  const panel = runningExample(paper);
  const [base, rl] = panel.curves;
  const slider = kSlider(
    base.k.filter((k) => rl.k.includes(k)),
    {param: "attempts", value: 1, label: "Drag the number of attempts, k"}
  );
  const values = html`<p class="readout example-readout"></p>`;
  let chart: CurveChart | undefined;
  const move = () => {
    const k = slider.value;
    const [before, after] = [base, rl].map((curve) => curve.pass[curve.k.indexOf(k)]);
    chart?.setK(k);
    values.replaceChildren(
      html.fragment`With ${plural(k, "attempt")}, the ${runName("base model", ROLE_COLOURS.base)} solves ${percent(before)} of the problems and the ${runName("RL model", ROLE_COLOURS.rl)} ${percent(after)}.`
    );
  };
  slider.addEventListener("input", move);
  move();
  return figure({
    ...panelContent(panel),
    subtitle: `From the paper: ${panel.model} before and after RL, on the ${panel.problems} competition maths problems of ${panel.benchmark}.`,
    from: "paper",
    controls: html`<div class="example-controls">${controlBar(slider)}${values}</div>`,
    chart: (width) =>
      (chart = panelChart(panel, {
        width,
        height: width > 450 ? 280 : 240,
        short: true,
        label: "Problems solved, pass@k",
        k: slider.value,
        onPick: (k) => slideTo(slider, k)
      }))
  });
}

/** Any of the main comparisons, by domain. */
export function domainsFigure(paper: Paper): HTMLElement {
  const panels = mainPanels(paper);
  const domain = choice("Domain", Object.keys(DOMAINS) as Panel["domain"][], {
    param: "domain",
    format: (name) => DOMAINS[name]
  });
  const pairChoice = () => {
    const own = panels.filter((panel) => panel.domain === domain.value);
    const name = (panel: Panel) =>
      panel.figure === "10" ? `${panelName(panel)} · ${panel.curves[1].run}` : panelName(panel);
    const names = new Map(own.map((panel) => [panel.id, name(panel)]));
    // The largest benchmark shows the pattern with the least noise, and spares the reader a second look at the example.
    const first = own.find(({benchmark}) => benchmark === "MATH500") ?? own.at(-1)!;
    const format = (id: string) => names.get(id)!;
    return choice("Benchmark and base model", [...names.keys()], {param: "panel", value: first.id, format, menu: true});
  };
  let pair = pairChoice();
  domain.addEventListener("input", () => pair.replaceWith((pair = pairChoice())));
  return pickedFigure([domain, pair], () => panelContent(panels.find(({id}) => id === pair.value)!));
}

/** One experiment whose panels differ only by benchmark. */
export function byBenchmark(panels: Panel[], param: string, first?: string): [HTMLElement, () => Panel] {
  const names = panels.map(({benchmark}) => benchmark);
  const control = choice("Benchmark", names, {param, value: first, menu: true});
  return [control, () => panels[names.indexOf(control.value)]];
}

export function settingsFigure(paper: Paper): HTMLElement {
  const [control, panel] = byBenchmark(figurePanels(paper, "15"), "settings", "Omni-MATH-Test");
  return pickedFigure([control], () => panelContent(panel(), endingsFinding(panel())));
}

export function distillationFigure(paper: Paper): HTMLElement {
  const [panel] = figurePanels(paper, "7");
  return pickedFigure([], () => panelContent(panel, endingsFinding(panel)));
}

export function temperatureFigure(paper: Paper): HTMLElement {
  const panels = figurePanels(paper, "16");
  const temperatures = [...new Set(panels.map(({temperature}) => temperature!))];
  const temperature = choice("Temperature of both models", temperatures, {
    param: "temperature",
    format: (value) => value.toFixed(1)
  });
  const benchmark = choice("Benchmark", [...new Set(panels.map((panel) => panel.benchmark))], {param: "heated"});
  return pickedFigure([temperature, benchmark], () => {
    const same = panels.filter((panel) => panel.benchmark === benchmark.value);
    const panel = same.find((each) => each.temperature === temperature.value)!;
    // One scale for every temperature, so that the curves are seen to move.
    const y = {domain: [0, Math.max(...same.flatMap(({curves}) => curves.map(({pass}) => pass.at(-1)!)))]};
    return {...panelContent(panel), chart: (width) => panelChart(panel, {width, height: 300, short: true, y})};
  });
}

export function matchedEntropyFigure(paper: Paper): HTMLElement {
  const [control, panel] = byBenchmark(figurePanels(paper, "17"), "matched");
  return pickedFigure([control], () => panelContent(panel(), endingsFinding(panel())));
}

/** Where each trained model stands against the base model, at the largest k that all of them reach. */
function endingsFinding(panel: Panel): string {
  const curves = panelCurves(panel, {short: true});
  const largest = Math.min(...curves.map(({k}) => k.at(-1)!));
  const [base, ...trained] = curves.map(({k, value}) => interpolate(k, value, [largest])[0]);
  const parts = trained.map((pass, i) => `“${curves[i + 1].name}” is ${gapWords(pass - base)}`);
  return `Against the base model at k = ${count(largest)}, ${list(parts)}`;
}
