import * as Plot from "@observablehq/plot";
import type {Panel, PaperCurve} from "../../lib/paper/types.js";
import {panelComparisons} from "../../lib/paper/crossovers.js";
import {curveChart, type Curve, type CurveChart, type CurveOptions} from "../charts/curves.js";
import {runColours} from "../ui/colours.js";
import {pageLink} from "../ui/links.js";

/** A panel's curves. With `short`, a lone RL model and its start are just "RL" and "Base". */
export function panelCurves({curves}: Panel, {short = false} = {}): Curve[] {
  const colour = runColours(curves.map(({role}, i) => ({name: String(i), role})));
  const temperatures = new Set(curves.map(({temperature}) => temperature));
  const name = ({run, role, temperature}: PaperCurve) => {
    const sole = curves.every((other) => other.role !== role || other.run === run);
    const text = !short ? run : sole ? ROLE_NAMES[role] : run.replace(/^GRPO (?=.)|, \d+ steps$/g, "");
    return temperatures.size > 1 ? `${text}, T\u00a0${temperature}` : text;
  };
  return curves.map((curve, i) => ({name: name(curve), colour: colour(String(i)), k: curve.k, value: curve.pass}));
}

const ROLE_NAMES = {base: "Base", rl: "RL", distilled: "Distilled", instruct: "Instruct"};

/** One of the paper's panels, with a ring where each model's curve first crosses the start model's. */
export function panelChart(panel: Panel, {short, ...options}: CurveOptions & {short?: boolean}): CurveChart {
  const rings = panelComparisons(panel).flatMap(({crossing}) => crossing ?? []);
  return curveChart(panelCurves(panel, {short}), {
    ...options,
    over: [Plot.dot(rings, {x: "k", y: "pass", r: 4.5, strokeWidth: 1.25}), ...(options.over ?? [])]
  });
}

/** What follows the credit under a figure of this panel. */
export function panelSource({figure, problems}: Panel): string {
  return `Figure ${parseInt(figure)}${problems ? ` · ${problems.toLocaleString("en-GB")} problems` : ""}`;
}

export const DOMAINS: Record<string, string> = {math: "Maths", code: "Code", visual: "Vision"};

export function panelName({benchmark, model, temperature}: Panel): string {
  return `${benchmark} · ${model}${temperature === null ? "" : ` · T ${temperature}`}`;
}

export function panelRows(panel: Panel): object[] {
  const {id, benchmark, model} = panel;
  return panel.curves.flatMap(({run, role, temperature, k, pass}) =>
    k.map((k, i) => ({panel: id, benchmark, start_model: model, run, role, temperature, k, pass_at_k: pass[i]}))
  );
}

/** The paper's page, with these panels side by side at its top. */
export function panelsLink(panels: readonly Panel[]): string {
  return pageLink("paper", {panels: panels.map(({id}) => id)});
}
