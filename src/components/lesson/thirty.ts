// Step 6: other benchmarks that might have been, and how large one has to be.
import * as Plot from "@observablehq/plot";
import {extent, range} from "d3-array";
import {html} from "htl";
import {agrees, poolOf, resample, type Pool, type Story} from "./model/resample.js";
import {simulatedPair} from "./model/simulated.js";
import type {Names} from "../../lib/report/finding.js";
import {countsOf} from "../../lib/report/rows.js";
import {curveChart} from "../charts/curves.js";
import {liveFigure} from "../charts/live-figure.js";
import {MARGINS, plot, type Chart} from "../charts/plot.js";
import {sidesOf} from "../comparison/scene.js";
import {choice, controlBar, slider} from "../ui/controls.js";
import type {FigureOptions} from "../ui/figure.js";
import {count, percent, plural, points} from "../ui/format.js";
import {benchmarkOf, pairOf, whyNoPair, type Lesson} from "./lesson.js";
import {clipped, repeatButtons, standIn} from "./parts.js";

const SIZES = [10, 30, 100, 300, 1000, 3000];
const TRIALS = 200;
const ENOUGH = 0.9;
const HALO = {fill: "currentColor", stroke: "var(--paper)", strokeWidth: 4};

interface Source extends Pick<FigureOptions, "from" | "source"> {
  pool: Pool;
  names: Names;
  /** `TRIALS` benchmarks of each of `SIZES`, once they have been asked for. */
  trials?: Story[][];
}

export function resamplingFigures(lesson: Lesson): {thirty: HTMLElement; enough: HTMLElement} {
  const pair = pairOf(lesson);
  const madeUp = simulatedPair();
  const sources: Record<string, Source> = {
    simulation: {from: "simulation", pool: poolOf(madeUp.parent, madeUp.run), names: {parent: "Base", run: "RL"}}
  };
  if (pair && pair.rows.length > 1) {
    const pool = poolOf(countsOf(pair.parent, pair.rows), countsOf(pair.run, pair.rows));
    sources.study = {from: pair.report, source: `${benchmarkOf(pair)}, resampled`, pool, names: sidesOf(pair).names};
  }
  const crosses = Boolean(sources.study?.pool.whole.crossover);
  const which = choice("Problems from", sources.study ? ["study", "simulation"] : ["simulation"], {
    param: "pool",
    value: crosses ? "study" : "simulation",
    format: (key) => (key === "study" ? "This study" : "A simulation")
  });
  const current = (): Source => sources[which.value];
  const enough = enoughFigure(current);
  which.addEventListener("input", enough.refresh);
  const notice = sources.study
    ? standIn(
        "This study’s curves do not cross",
        "this step starts from a simulation. Switch to the study to see whether a small benchmark would make them cross by accident"
      )
    : standIn(pair ? "This study has only one problem" : whyNoPair(lesson), "this step uses a simulation");
  return {thirty: html`<div>${crosses ? null : notice}${thirtyFigure(current, sources.study && which)}</div>`, enough};
}

function thirtyFigure(current: () => Source, which?: HTMLElement): HTMLElement {
  const repeats = repeatButtons("Draw", "benchmarks", 40, 200);
  const size = slider("Problems in each", SIZES, {param: "size", value: 30, format: count});
  const controls = controlBar(repeats, size, which ?? null);
  controls.classList.add("compact");
  return liveFigure("simulation", controls, () => {
    const {from, source, pool, names} = current();
    const stories = range(repeats.value).map((i) => resample(pool, size.value, i));
    return {
      from,
      source,
      title: wandering(stories, size.value, pool),
      subtitle: `Each line is the lead of ${names.run} over ${names.parent}, and a dot is where the lead first changes hands. The thick line is all ${plural(pool.differences.length, "problem")}.`,
      chart: (width) => leadsChart(current(), stories, width),
      rows: () => stories.map(({crossover}, i) => ({benchmark: i + 1, problems: size.value, crossover}))
    };
  });
}

function wandering(stories: Story[], size: number, {whole, differences}: Pool): string {
  const cross = ({crossover}: Story): string => (crossover ? `cross at k = ${count(crossover)}` : "do not cross");
  if (!stories.length)
    return `On all ${plural(differences.length, "problem")} the curves ${cross(whole)}. What will a draw of ${count(size)} say?`;
  if (stories.length === 1) return `On this draw of ${count(size)} problems the curves ${cross(stories[0])}`;
  const ks = stories.flatMap(({crossover}) => crossover ?? []);
  const [low, high, none] = [Math.min(...ks), Math.max(...ks), stories.length - ks.length];
  const where = low === high ? `at k = ${count(low)}` : `anywhere from k = ${count(low)} to ${count(high)}`;
  const drawn = `${stories.length} draws of ${count(size)} problems`;
  if (!ks.length) return `In ${drawn}, the curves never cross`;
  return `In ${drawn}, the curves cross ${where}${none ? `, and in ${none} not at all` : ""}`;
}

function leadsChart({pool, names}: Source, stories: Story[], width: number): Chart {
  const {ks, whole} = pool;
  // The scale follows benchmarks of thirty, whatever is drawn, so that larger ones are seen to tighten.
  const usual = range(40).map((i) => resample(pool, 30, i));
  const values = [whole, ...usual, ...stories].flatMap(({difference}) => extent(difference) as [number, number]);
  const crossings = stories.flatMap(({crossover}) => crossover ?? []);
  const note = {...HALO, fill: "var(--muted)"};
  return curveChart([{name: "All", colour: "var(--ink)", k: ks, value: whole.difference}], {
    width,
    height: 320,
    label: "Lead in pass@k, in points",
    format: points,
    y: {domain: [Math.min(-0.05, ...values), Math.max(0.05, ...values)], tickFormat: (lead: number) => points(lead, 0)},
    under: [
      Plot.ruleY([0]),
      stories.map(({difference}, i) =>
        Plot.line(ks, {
          x: ks,
          y: difference,
          stroke: "var(--run-5)",
          strokeOpacity: i === stories.length - 1 ? 1 : Math.max(0.1, 0.6 / stories.length ** 0.3),
          strokeWidth: 1.25
        })
      )
    ],
    over: [
      Plot.dotX(crossings, {
        y: () => 0,
        r: 4,
        fill: "var(--run-5)",
        fillOpacity: 0.7,
        stroke: "var(--paper)",
        strokeWidth: 0.75
      }),
      Plot.text([`${clipped(names.run, 24)} ahead`], {...note, frameAnchor: "top-right", dx: -4, dy: 4}),
      Plot.text([`${clipped(names.parent, 24)} ahead`], {...note, frameAnchor: "bottom-left", dx: 4, dy: -4})
    ]
  });
}

function enoughFigure(current: () => Source): ReturnType<typeof liveFigure> {
  const factor = choice("Close enough is within a factor of", [1.25, 2, 4], {param: "factor", value: 2});
  return liveFigure("simulation", controlBar(factor), () => {
    const chosen = current();
    const {from, source, pool} = chosen;
    chosen.trials ??= SIZES.map((size) => range(TRIALS).map((i) => resample(pool, size, i)));
    const rows = chosen.trials.map((stories, i) => ({
      problems: SIZES[i],
      agree: stories.filter((story) => agrees(story, pool.whole, factor.value)).length / TRIALS
    }));
    const enough = rows.find((_, i) => rows.slice(i).every(({agree}) => agree >= ENOUGH));
    const {crossover} = pool.whole;
    const same = crossover
      ? `a crossover between k = ${Math.max(2, Math.ceil(crossover / factor.value))} and ${count(Math.min(pool.ks.at(-1)!, Math.floor(crossover * factor.value)))}`
      : "no crossover";
    return {
      from,
      source,
      title: enough
        ? `Of these sizes, ${count(enough.problems)} problems is the first to tell the same story nine times in ten`
        : `Even ${count(SIZES.at(-1))} problems do not tell the same story nine times in ten`,
      subtitle: `Of ${TRIALS} draws of each size, the share that agree with the whole set: the same model ahead at first, and ${same}.`,
      chart: (width) => agreementChart(rows, width),
      rows
    };
  });
}

function agreementChart(rows: {problems: number; agree: number}[], width: number): Chart {
  const at = {x: "problems", y: "agree"};
  return plot({
    ariaLabel: rows.map(({problems, agree}) => `${problems} problems: ${percent(agree, 0)}`).join(", "),
    width,
    height: 250,
    ...MARGINS,
    marginTop: 24,
    x: {type: "band", padding: 0.3, tickFormat: count, tickSize: 0, label: "Problems in the benchmark"},
    y: {domain: [0, 1], ticks: [0, 0.5, ENOUGH], tickFormat: "%", tickSize: 0, grid: true, label: null},
    marks: [
      Plot.barY(rows, {
        ...at,
        fill: "var(--run-5)",
        fillOpacity: ({agree}) => (agree >= ENOUGH ? 1 : 0.4),
        title: ({problems, agree}) => `${count(problems)} problems: ${percent(agree)}`
      }),
      Plot.text(rows, {...at, ...HALO, dy: -9, text: ({agree}) => percent(agree, 0), fontWeight: 600})
    ]
  });
}
