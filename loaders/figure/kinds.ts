// The panels of each kind of figure.
import {curveChart, type Curve} from "../../src/components/charts/curves.js";
import {differenceChart} from "../../src/components/charts/difference.js";
import {stepsChart} from "../../src/components/charts/steps.js";
import {runColours, seriesColour, startColour, trainingColours} from "../../src/components/ui/colours.js";
import {AVERAGE, isAverage} from "../../src/lib/model/comparison.js";
import {runsIn, trainingOf, trainingsOf} from "../../src/lib/model/training.js";
import {Refusal} from "../../src/lib/refusal.js";
import type {Report} from "../../src/lib/report/report.js";
import type {BenchmarkSummary, Manifest} from "../../src/lib/report/schema.js";
import {checkVerdicts} from "../../src/lib/report/selection.js";
import {seriesOf} from "../../src/lib/measures/series.js";
import {commonK, kChoices} from "../../src/lib/report/training/by-step.js";
import type {Method} from "../../src/lib/report/training/methods.js";
import {compareIn, hasRun, mustShare, seedCurves, type Shared} from "../../src/lib/report/training/shared.js";
import {sweepOf} from "../../src/lib/report/training/sweep.js";
import {listed} from "../../src/lib/text/words.js";
import {sourcesOf} from "./caption.js";
import type {Panel, Sheet} from "./sheet.js";

/** One benchmark, or the average of several. */
export interface Column {
  name: string;
  summaries: BenchmarkSummary[];
}

export interface Asked {
  report: Report;
  methods: Method[];
  columns: Column[];
  /** Whether the user chose the methods. */
  isNamed: boolean;
  k?: number;
}

export const FIGURES = {curves, difference, grid, training};
export type FigureKind = keyof typeof FIGURES;

/** With this margin a chart leaves its lines to the legend. */
const UNLABELLED = {marginRight: 12};
const SEEDS = "A line is the mean over training seeds, shaded to one standard deviation between them.";

/** @param names By default every benchmark, and their average. */
export function columnsOf(manifest: Manifest, summaries: BenchmarkSummary[], names?: string[]): Column[] {
  const own = summaries
    .filter(({name}) => names?.includes(name) ?? true)
    .map((summary) => ({name: summary.name, summaries: [summary]}));
  if (!(names ? names.some((name) => isAverage(manifest, name)) : summaries.length > 1)) return own;
  if (summaries.length < 2) throw new Refusal("An average needs two benchmarks.", `Leave out --benchmark ${AVERAGE}.`);
  return [...own, {name: "Average", summaries}];
}

/** Every method in one panel, for each benchmark. */
function curves({report, methods, columns}: Asked): Sheet {
  const colour = methodColours(report, methods);
  const panels = columns.map((column) => {
    const present = methods.filter((method) => isOn(column, method.runs));
    if (present.length === 0) return null;
    return curvesPanel(
      sharedIn(
        column,
        present.flatMap(({runs}) => runs)
      ),
      present,
      colour
    );
  });
  const shown = methods.filter((method) => columns.some((column) => isOn(column, method.runs)));
  return sheetOf(
    [{name: "", panels}],
    columns,
    shown,
    colour,
    `pass@k of ${listed(shown.map(describe), Infinity)}. ${seedsNote(shown, SEEDS)}`
  );
}

/** The paper's grid: each trained model and its start, on each benchmark. */
function grid(asked: Asked): Sheet {
  const words = "pass@k of each trained model and of the model that it started from";
  return byPair(asked, words, "", SEEDS, (parts, pair, colour, column) => {
    // The panels of a column have one scale, so that its methods can be compared by eye.
    const present = asked.methods.filter(({runs}) => isOn(column, runs));
    const others = present.map((method) => curveOf(sharedIn(column, method.runs), method, colour));
    return curvesPanel(parts, pair, colour, others);
  });
}

function difference(asked: Asked): Sheet {
  const words = "pass@k of each trained model minus that of the model that it started from";
  const band =
    "The 95% band holds for all k at once, and the shading says whose lead it supports. Where the curves cross, a ring marks it.";
  const seeds = "Training seeds are averaged first, so the band covers the choice of problems and not of seeds.";
  return byPair(asked, words, band, seeds, (parts, [start, method], colour) => {
    const compared = compareIn(parts, start.name, method.runs);
    const sides = {
      names: {parent: start.name, run: method.name},
      colours: {parent: colour(start), run: colour(method)}
    };
    return {parts, chart: (width, height) => differenceChart(compared, {width, height, ...sides, ...UNLABELLED})};
  });
}

/** A row of figures against the step, for each benchmark. */
async function training({report, methods, columns, isNamed, k}: Asked): Promise<Sheet> {
  const {runs: infos, benchmarks} = report.manifest;
  const all = trainingsOf(infos);
  const stepped = methods.filter(({step, runs}) => step !== null && !methods.some(({start}) => start === runs[0]));
  const fix = "Add each checkpoint with --step and --algorithm, and the model that it started from as its parent.";
  if (stepped.length === 0) throw new Refusal("None of these runs has a training step.", fix);
  const starts = [...new Set(stepped.map(({start, training}) => start ?? training))];
  if (starts.length > 1)
    throw new Refusal(
      `These trainings start from different models: ${listed(starts)}.`,
      `Choose those of one with --run, such as --run ${JSON.stringify(stepped[0].training)}.`
    );
  const keeps = (run: string): boolean =>
    !isNamed || stepped.some((method) => method.training === trainingOf(all, run)?.name);
  const wanted = all.flatMap(runsIn).filter(({name, step}) => step !== null && keeps(name));
  const sweeps = columns.map(({name, summaries}) => {
    for (const summary of summaries) {
      const there = benchmarks.find((info) => info.name === summary.name)?.runs ?? [];
      checkVerdicts(
        summary,
        wanted.map((info) => info.name).filter((run) => there.includes(run))
      );
    }
    const sweep = stepped.map(({runs}) => sweepOf(infos, summaries, runs[0], keeps)).find(Boolean);
    if (!sweep) throw new Refusal(`${name} has no checkpoint with the model that it started from.`, fix);
    const most = kChoices(sweep).at(-1) ?? 1;
    if (k !== undefined && (k < 1 || k > most))
      throw new Refusal(`On ${name}, k goes from 1 to ${most}.`, "Give --k a number in that range.");
    return sweep;
  });
  const shownK = k ?? Math.min(...sweeps.map(commonK));
  const series = await Promise.all(sweeps.map((sweep) => seriesOf(report, sweep, shownK)));
  const labels = [...new Set(series.flat().map(({label}) => label))];
  const [colour, {start}] = [trainingColours(infos), sweeps[0]];
  const colours = {colour, startColour: startColour(infos, start.name)};
  const rows = sweeps.map(({parts}, i) => ({
    name: columns[i].name,
    panels: labels.map((label): Panel | null => {
      const own = series[i].find((each) => each.label === label);
      return own
        ? {parts, chart: (width, height) => stepsChart(own, {width, height, ...colours, marginRight: 16})}
        : null;
    })
  }));
  const names = [...new Set(sweeps.flatMap(({trainings}) => trainings.map(({name}) => name)))];
  const notes = new Set(series.flat().map(({note}) => note));
  const seeded = series.flat().some(({lines}) => lines.some(({points}) => points.some(({sd}) => sd !== null)));
  return {
    rows,
    columns: labels,
    headsAreAxes: true,
    legend: [
      {name: start.name, colour: colours.startColour, dashed: true},
      ...names.map((name) => ({name, colour: colour(name)}))
    ],
    caption: [
      `${listed(names, Infinity)} against the training step, from ${start.name}.`,
      seeded ? SEEDS : "",
      "There is no band for the choice of problems, so small moves may be noise.",
      ...notes,
      sourcesOf(rows)
    ].join(" ")
  };
}

type Colour = (method: Method) => string;
type Draw = (parts: Shared[], pair: Method[], colour: Colour, column: Column) => Panel;

function byPair({report, methods, columns}: Asked, words: string, note: string, seeds: string, draw: Draw): Sheet {
  const colour = methodColours(report, methods);
  const pairs = methods
    .flatMap((method) => methods.filter(({runs}) => runs.join() === method.start).map((start) => [start, method]))
    .filter((pair) =>
      columns.some((column) =>
        isOn(
          column,
          pair.flatMap(({runs}) => runs)
        )
      )
    );
  if (pairs.length === 0)
    throw new Refusal(
      "None of these runs has a parent on the same benchmark.",
      "Declare one with --parent, or draw the curves."
    );
  const rows = pairs.map((pair) => {
    const runs = pair.flatMap((method) => method.runs);
    return {
      name: pair[1].name,
      panels: columns.map((column) => (isOn(column, runs) ? draw(sharedIn(column, runs), pair, colour, column) : null))
    };
  });
  const trained = pairs.map(([, method]) => method);
  const caption = `${words}: ${listed(trained.map(describe), Infinity)}. ${note} ${seedsNote(trained, seeds)}`;
  return sheetOf(
    rows,
    columns,
    methods.filter((method) => pairs.flat().includes(method)),
    colour,
    caption
  );
}

function curveOf(parts: Shared[], method: Method, colour: Colour): Curve {
  const {k, spreads} = seedCurves(parts, method.runs);
  const edge = (sign: number) =>
    method.runs.length > 1 ? spreads.map(({mean, sd}) => Math.max(0, Math.min(1, mean + sign * (sd ?? 0)))) : null;
  const value = spreads.map(({mean}) => mean);
  return {name: method.name, colour: colour(method), k, value, lower: edge(-1), upper: edge(1)};
}

/** @param others Curves that are not drawn, but that its scale must hold. */
function curvesPanel(parts: Shared[], methods: Method[], colour: Colour, others: Curve[] = []): Panel {
  const lines = methods.map((method) => curveOf(parts, method, colour));
  const heights = [...lines, ...others].flatMap(({value, lower, upper}) => [value, lower ?? [], upper ?? []].flat());
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const y = {zero: false, ticks: 4, domain: high > low ? [low, high] : [0, 1]};
  return {parts, chart: (width, height) => curveChart(lines, {width, height, y, ...UNLABELLED})};
}

function sheetOf(rows: Sheet["rows"], columns: Column[], methods: Method[], colour: Colour, words: string): Sheet {
  const filled = (_: unknown, i: number): boolean => rows.some(({panels}) => panels[i]);
  if (!columns.some(filled))
    throw new Refusal(
      "None of these runs has samples of every benchmark of the average.",
      "Name its benchmarks with --benchmark."
    );
  return {
    rows: rows.map(({name, panels}) => ({name, panels: panels.filter(filled)})),
    columns: columns.filter(filled).map(({name}) => name),
    legend: methods.map((method) => ({name: method.name, colour: colour(method)})),
    caption: `${words} ${sourcesOf(rows)}`
  };
}

/** The pages' colours. Where checkpoints of one training meet, shades would be hard to match with a legend. */
function methodColours({manifest}: Report, methods: Method[]): Colour {
  const colour = runColours(manifest.runs);
  const isDoubled = new Set(methods.map(({training}) => training)).size < methods.length;
  return (method) => (isDoubled ? seriesColour(methods.indexOf(method)) : colour(method.runs[0]));
}

function isOn({summaries}: Column, runs: string[]): boolean {
  return summaries.every((summary) => runs.every((run) => hasRun(summary, run)));
}

function sharedIn({summaries}: Column, runs: string[]): Shared[] {
  return summaries.map((summary) => mustShare(summary, runs));
}

function describe({name, step, runs}: Method): string {
  const facts = [
    step !== null && !name.includes("step") && `step ${step}`,
    runs.length > 1 && `${runs.length} seeds`
  ].filter(Boolean);
  return facts.length > 0 ? `${name} (${facts.join(", ")})` : name;
}

function seedsNote(methods: Method[], note: string): string {
  return methods.some(({runs}) => runs.length > 1) ? note : "";
}
