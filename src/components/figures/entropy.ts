import * as Plot from "@observablehq/plot";
import {groups, max, min, sort} from "d3-array";
import {html} from "htl";
import {matchTemperature, meanEntropy, type Match} from "../../lib/measures/entropy.js";
import {MEASURES_FILE, type EntropyPoint, type Measures} from "../../lib/measures/schema.js";
import type {Report} from "../../lib/report/report.js";
import type {RunSummary} from "../../lib/report/schema.js";
import type {RunInfo} from "../../lib/model/study.js";
import {endLabels, labelMargin} from "../charts/labels.js";
import {plot, type Chart} from "../charts/plot.js";
import {marked, runColours, withRuns} from "../ui/colours.js";
import {figure} from "../ui/figure.js";
import {decimal, percent, plural} from "../ui/format.js";
import {pageLink} from "../ui/links.js";
import type {Scene} from "../comparison/scene.js";
import {comparedFirst, measureAction, measuredOn} from "./measure.js";

/** A run measured at its own temperature, beside its parent. */
interface Pair {
  own: EntropyPoint;
  parent: EntropyPoint;
  match: Match | null;
}

/** Token entropy against temperature, for one benchmark or the first that has it. Null if there is none. */
export async function entropyFigure(report: Report, benchmark?: string, scene?: Scene): Promise<HTMLElement | null> {
  const all = (await report.attachment<Measures>(MEASURES_FILE))?.entropy ?? [];
  const name = benchmark ?? all[0]?.benchmark;
  const points = sort(
    all.filter((point) => point.benchmark === name),
    ({temperature}) => temperature
  );
  if (!points.length) return null;

  // Entropy differs far more between problems than between models, so every point is a mean over the same ones.
  const kept = ({problems}: EntropyPoint): string[] => problems.filter((problem) => report.keepsProblem(name, problem));
  if (points.some((point) => kept(point).length === 0)) return null;
  const shared = kept(points[0]).filter((problem) => points.every(({problems}) => problems.includes(problem)));
  const value = (point: EntropyPoint): number => meanEntropy(point, shared.length ? shared : kept(point));
  const pairs = shared.length ? pairsOf(points, comparedFirst(report, scene), shared) : [];
  const colour = runColours(report.manifest.runs);
  const [fewest, most] = [min(points, ({samples}) => samples)!, max(points, ({samples}) => samples)!];
  const element = figure({
    name: () => `token entropy ${name}`,
    legend: points.map(({run}) => ({name: run, colour: colour(run)})),
    title: withRuns(entropyFinding(pairs[0], points, value), colour),
    subtitle:
      `The mean entropy of the next token along fresh responses, after the temperature and before top-p, over the ${points[0].top} likeliest tokens. ` +
      `Those hold at least ${percent(min(points, ({coverage}) => coverage))} of the probability at temperature 1, on average, so the true entropy is higher. ` +
      `A filled dot is a run’s own temperature.${shared.length ? "" : " These runs were measured on different problems, and cannot be compared."}`,
    from: report,
    action: measureAction("entropyFigure", name, scene),
    source: `${measuredOn(name, scene)}, ${shared.length ? `${plural(shared.length, "problem")}, ` : ""}${fewest < most ? `${fewest} to ` : ""}${plural(most, "response")} to each`,
    chart: (width) => entropyChart(points, pairs, value, colour, width),
    rows: points.map((point) => ({
      run: point.run,
      temperature: point.temperature,
      entropy: value(point),
      coverage: point.coverage
    }))
  });
  const sampled = report.manifest.benchmarks.some((info) => info.name === name)
    ? (await report.summary(name, [])).runs
    : [];
  return html`<div>${element}${pairs.flatMap((pair) => (pair.match ? nextStep(pair, sampled) : []))}</div>`;
}

function pairsOf(points: EntropyPoint[], runs: RunInfo[], shared: string[]): Pair[] {
  const ownPoint = (run: string | null): EntropyPoint | undefined =>
    points.find((point) => point.run === run && point.own);
  const pairs = runs.flatMap(({name, parent: parentName}) => {
    const [own, parent] = [ownPoint(name), ownPoint(parentName)];
    if (!own || !parent) return [];
    return {
      own,
      parent,
      match: matchTemperature(
        points.filter(({run}) => run === name),
        parent,
        shared
      )
    };
  });
  return sort(pairs, ({match}) => !match);
}

function entropyFinding(
  pair: Pair | undefined,
  points: EntropyPoint[],
  value: (point: EntropyPoint) => number
): string {
  const at = (point: EntropyPoint): string => `${decimal(value(point))} nats at temperature ${point.temperature}`;
  if (!pair) {
    const point = points.find(({own}) => own) ?? points[0];
    return `${marked(point.run)} has a token entropy of ${at(point)}`;
  }
  const {own, parent, match} = pair;
  const [name, other] = [own.run, parent.run].map(marked);
  const theirs = own.temperature === parent.temperature ? decimal(value(parent)) : at(parent);
  if (!match) return `${name} has a token entropy of ${at(own)}, and ${other} of ${theirs}`;
  const goal = `the token entropy that ${other} has at ${parent.temperature}`;
  return match.crossing !== null
    ? `At temperature ${match.temperature}, ${name} comes closest to ${goal}`
    : `No temperature tried gives ${name} ${goal}: the closest is ${match.temperature}`;
}

/** Matching entropy is half of the paper's Figure 17. The other half is pass@k at that temperature. */
function nextStep({own, parent, match}: Pair, runs: RunSummary[]): HTMLElement {
  const {temperature, crossing} = match!;
  if (crossing === null) {
    const advice = `The sweep of ${own.run} does not reach the entropy of ${parent.run}.`;
    return html`<p>${advice} Widen <code>sweep</code> to find the match.</p>`;
  }
  const near = Number(crossing.toFixed(2));
  const model = runs.find(({run}) => run === own.run)?.settings.model;
  const matched = runs.find(
    ({settings}) => model && settings.model === model && [temperature, near].includes(settings.temperature!)
  );
  const link = html`<a href=${pageLink("boundary", {benchmark: own.benchmark})}>see its pass@k</a>`;
  const next = matched
    ? html`<span>${matched.run} was sampled at ${matched.settings.temperature}: ${link}.</span>`
    : html`<span>To compare pass@k there, add a run like ${own.run} with <code>temperature: ${near}</code>.</span>`;
  return html`<p>${own.run} meets the entropy of ${parent.run} near a temperature of ${near}. ${next}</p>`;
}

function entropyChart(
  points: EntropyPoint[],
  pairs: Pair[],
  value: (point: EntropyPoint) => number,
  colour: (run: string) => string,
  width: number
): Chart {
  const dots = points.map((point) => ({...point, x: point.temperature, y: value(point), colour: colour(point.run)}));
  const ends = groups(dots, ({run}) => run).map(([text, sweep]) => ({...sweep.at(-1)!, text}));
  const matches = pairs.flatMap(({own, match}) =>
    dots.filter(({run, x}) => run === own.run && x === match?.temperature)
  );
  const levels = dots.filter((dot) => dot.own && pairs.some(({parent, match}) => match && parent.run === dot.run));
  const title = ({run, x, y}: (typeof dots)[number]): string => `${run} at temperature ${x}: ${decimal(y, 3)} nats`;
  return plot({
    ariaLabel: `Token entropy against temperature. ${dots.map(title).join(". ")}`,
    width,
    height: 300,
    marginTop: 34,
    marginBottom: 44,
    marginRight: labelMargin(
      ends.map(({text}) => text),
      width
    ),
    x: {
      label: "Temperature",
      labelAnchor: "center",
      labelArrow: "none",
      inset: 28,
      ticks: [...new Set(dots.map(({x}) => x))],
      tickFormat: String
    },
    y: {
      label: "Token entropy (nats)",
      labelArrow: "none",
      domain: [0, 1.12 * max(dots, ({y}) => y)! || 1],
      grid: true,
      ticks: 5
    },
    color: {type: "identity"},
    marks: [
      Plot.ruleY(levels, {y: "y", stroke: "colour", strokeDasharray: "4 3"}),
      Plot.line(dots, {x: "x", y: "y", z: "run", stroke: "colour", strokeWidth: 2}),
      Plot.dot(dots, {
        x: "x",
        y: "y",
        r: 4,
        stroke: "colour",
        fill: (dot) => (dot.own ? dot.colour : "var(--paper)")
      }),
      Plot.dot(matches, {x: "x", y: "y", r: 9, stroke: "currentColor"}),
      Plot.text(matches, {
        x: "x",
        y: "y",
        text: () => "closest",
        dy: 20,
        fill: "currentColor",
        stroke: "var(--paper)"
      }),
      endLabels(ends),
      Plot.tip(dots, Plot.pointer({x: "x", y: "y", title}))
    ]
  });
}
