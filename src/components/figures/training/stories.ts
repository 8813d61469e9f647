// The heat map of problems by checkpoints.
import * as Plot from "@observablehq/plot";
import {range, sort} from "d3-array";
import {html} from "htl";
import {countsIn} from "../../../lib/report/training/shared.js";
import {leftOutNote} from "../../../lib/report/training/sweep.js";
import {sum, type Count} from "../../../lib/stats/count.js";
import {FATES, lossesAlong, lossesK, storyOf, type Fate, type Story} from "../../../lib/stats/forgetting.js";
import {passOf} from "../../../lib/stats/pass.js";
import {multiples} from "../../charts/multiples.js";
import {onChartClick, plot, type Chart} from "../../charts/plot.js";
import {rowsLink, sceneFigure, sceneLink, type Scene} from "../../comparison/scene.js";
import {runName} from "../../ui/colours.js";
import {count, decimal, percent, plural} from "../../ui/format.js";
import {A_PAIR, type StudyResult} from "../result.js";
import {pathIn, type Path} from "./sweep.js";

/** Up to this many problems, each row has a name. */
const NAMED_ROWS = 60;
const MOST_ROWS = 120;
const ROW = 15;
const UNNAMED_HEIGHT = 420;

const HEADINGS: Record<Fate, string> = {
  lost: "Lost: solved at the start, and not at the end",
  learnt: "Learnt: solved at the end, and not at the start",
  passing: "Solved only on the way",
  kept: "Kept: solved at both ends",
  never: "Never reached"
};

interface Problem extends Story {
  id: string;
  row: number;
  /** At each model of the path. */
  counts: Count[];
}

export function storiesView(scene: Scene): StudyResult {
  const path = pathIn(scene);
  if (!path) return A_PAIR;
  const byRun = path.runs.map(({name}) => countsIn(path, name));
  const all = path.rows.map((row, i): Problem => {
    const counts = byRun.map((each) => each[i]);
    return {id: scene.summary.problems[row], row, counts, ...storyOf(counts)};
  });
  const problems = sort(
    all,
    ({fate}) => FATES.indexOf(fate),
    ({turn}) => turn ?? 0,
    (problem) => -Math.abs(change(problem))
  );
  const having = (fate: Fate): Problem[] => problems.filter((problem) => problem.fate === fate);
  const [start, end] = [path.runs[0].name, scene.run.run].map((name) => () => runName(name, scene.colour(name)));
  const listOf = (fate: Fate, text?: string): Node =>
    rowsLink(
      scene,
      having(fate).map(({row}) => row),
      text
    );
  const cells = FATES.filter((fate) => fate !== "never" && having(fate).length > 0).map((fate) => ({
    title: `${HEADINGS[fate]} (${count(having(fate).length)})`,
    chart: (width: number) => storiesChart(scene, path, having(fate), width),
    after: html`<div class="small muted of-fate">
      ${having(fate).length > MOST_ROWS ? `${MOST_ROWS} of them are drawn, at even intervals.` : ""}
      ${listOf(fate, `List ${having(fate).length > 1 ? "these problems" : "this problem"}`)}
    </div>`
  }));
  const [lost, learnt, never] = (["lost", "learnt", "never"] as const).map((fate) => having(fate).length);
  return sceneFigure(scene, {
    call: ["storiesFigure"],
    title: html`<span
      >From ${start()} to ${end()}, ${plural(lost, "problem is", "problems are")} lost, ${count(learnt)} learnt and
      ${count(never)} never reached</span
    >`,
    subtitle: html`<span
      >${chanceNote(path, byRun)} ${leftOutNote([path])}
      ${never ? listOf("never", `List the ${plural(never, "problem")} that no checkpoint solves`) : ""}</span
    >`,
    controls: html`<p class="figure-subtitle">
      A row is a problem and a column a step. The stronger the colour, the more samples are right. An outline marks
      where a problem is lost or first solved, which for a rare success is largely chance. Click a cell to read traces
      from before and after.
    </p>`,
    source: path.source,
    legend: [path.runs[0].name, scene.run.run].map((name) => ({name, colour: scene.colour(name)})),
    chart: (width) => multiples(cells, {width, least: 420, height: 0, most: 2}),
    rows: () =>
      problems.flatMap(({id, fate, counts}) =>
        path.runs.map(({name, step}, j) => ({problem: id, fate, run: name, step, n: counts[j].n, c: counts[j].c}))
      )
  });
}

function change({counts}: Problem): number {
  return accuracy(counts[counts.length - 1]) - accuracy(counts[0]);
}

function accuracy({n, c}: Count): number {
  return c / n;
}

/** The counts above depend on each model's n. These do not. */
function chanceNote({runs}: Path, byRun: Count[][]): string {
  const ends = [byRun[0], byRun[byRun.length - 1]];
  const k = lossesK(ends);
  if (k === 0) return "With one sample of a problem, a loss cannot be told from chance.";
  const [{lost, gained, byChance}] = lossesAlong(ends, k);
  const unequal = new Set(byRun.map(budget)).size > 1;
  return (
    `${unequal ? "The checkpoints have unequal n, and fewer samples solve fewer problems. " : ""}` +
    `With ${plural(k, "sample")} at each end, ${decimal(lost, 1)} would be lost and ${decimal(gained, 1)} learnt, ` +
    `where chance alone gives ${decimal(byChance, 1)} each way between two sets of the samples of ${runs[0].name}.`
  );
}

/** How little it says that a checkpoint finds no success where the start found a few. */
function missedByChance(first: Count, {n, c}: Count, start: string): string {
  if (c > 0 || first.c === 0 || n > first.n - first.c) return "";
  return `\nWith ${plural(n, "sample")}, ${start} too would miss it ${percent(1 - passOf(first, n))} of the time`;
}

function budget(counts: Count[]): number {
  return Math.round(sum(counts.map(({n, maxK = n}) => maxK)) / counts.length);
}

/** The column of a cell, and the nearest on the other side of the problem's turn, in order. Without a turn, the start. */
function sidesOfCell({turn, counts}: Pick<Problem, "turn" | "counts">, column: number): [number, number] {
  if (turn === null) return [0, column || counts.length - 1];
  return column < turn ? [column, turn] : [turn - 1, column];
}

function storiesChart(scene: Scene, {runs}: Path, all: Problem[], width: number): Chart {
  const size = Math.min(all.length, MOST_ROWS);
  const problems = range(size).map((i) => all[Math.floor((i * all.length) / size)]);
  const named = size <= NAMED_ROWS;
  const nameOf = ({id}: Problem): string => (id.length > 18 ? `…${id.slice(-17)}` : id);
  const marginLeft = named ? 12 + 6.5 * Math.max(...problems.map((problem) => nameOf(problem).length)) : 16;
  const columnWidth = Math.min(90, (width - marginLeft - 12) / runs.length);
  const cells = problems.flatMap((problem, y) => problem.counts.map((count, x) => ({problem, x, y, ...count})));
  type Cell = (typeof cells)[number];
  const href = (problem: Problem, column: number): string => {
    const [parent, run] = sidesOfCell(problem, column).map((j) => runs[j].name);
    return sceneLink(scene, "traces", {run, parent}, {problem: problem.id, run: parent, run2: run});
  };
  const stepOf = (j: number): string => (j === 0 ? "start" : runs[j].step === null ? "end" : count(runs[j].step));
  const story = ({fate, turn}: Problem): string =>
    turn === null
      ? ""
      : `\n${fate === "learnt" ? "First solved by" : "Never solved from"} ${runs[turn].name}${fate === "learnt" ? "" : " on"}`;
  const box = {x1: "x", x2: ({x}: Cell) => x + 1, y1: "y", y2: ({y}: Cell) => y + 1, inset: named ? 0.5 : 0};
  const centre = {x: ({x}: Cell) => x + 0.5, y: ({y}: Cell) => y + 0.5};
  const ink = (cell: Cell): number => 0.16 + 0.84 * accuracy(cell);
  const every = Math.ceil(44 / columnWidth);
  const ticks = range(runs.length).filter((j) => j === 0 || (j >= every && (runs.length - 1 - j) % every === 0));
  const chart = plot({
    ariaLabel: `${HEADINGS[problems[0].fate]}: the correct samples of ${plural(size, "problem")} at each checkpoint`,
    width,
    height: 26 + (named ? size * ROW : UNNAMED_HEIGHT),
    marginTop: 22,
    marginBottom: 4,
    marginLeft,
    marginRight: width - marginLeft - columnWidth * runs.length,
    x: {
      domain: [0, runs.length],
      axis: "top",
      label: null,
      tickSize: 0,
      ticks: ticks.map((j) => j + 0.5),
      tickFormat: (x: number) => stepOf(x - 0.5)
    },
    y: {domain: [size, 0], axis: null},
    color: {type: "identity"},
    opacity: {type: "identity"},
    marks: [
      Plot.frame({fill: "var(--panel)"}),
      Plot.rect(
        cells.filter(({c}) => c > 0),
        {
          ...box,
          fill: ({x}: Cell) => scene.colour(x ? scene.run.run : runs[0].name),
          fillOpacity: ink,
          shapeRendering: "crispEdges"
        }
      ),
      Plot.rect(
        cells.filter(({x, problem}) => x === problem.turn),
        {...box, stroke: "currentColor", strokeWidth: named ? 1 : 0.4}
      ),
      named && columnWidth > 46
        ? Plot.text(cells, {
            ...centre,
            text: ({n, c}: Cell) => `${c}/${n}`,
            fontSize: 10,
            fill: (cell: Cell) => (ink(cell) > 0.7 ? "var(--paper)" : "var(--ink)")
          })
        : null,
      named
        ? Plot.text(problems, {
            y: (_: Problem, y: number) => y + 0.5,
            text: nameOf,
            href: (problem: Problem) => href(problem, problem.turn ?? 0),
            frameAnchor: "left",
            textAnchor: "end",
            dx: -6,
            fontSize: 11,
            fill: "var(--accent)"
          })
        : null,
      Plot.tip(
        cells,
        Plot.pointer({
          ...centre,
          maxRadius: 60,
          lineWidth: 30,
          title: ({problem, x, n, c}: Cell) =>
            `Problem ${problem.id}\n${runs[x].name}: ${c} of ${n} right${missedByChance(problem.counts[0], {n, c}, runs[0].name)}${story(problem)}`
        })
      )
    ]
  });
  chart.style.cursor = "pointer";
  onChartClick(chart, (event) => {
    const {left, top} = chart.getBoundingClientRect();
    const at = (axis: "x" | "y", pixels: number): number => Math.floor(chart.scale(axis)?.invert?.(pixels));
    const [column, problem] = [at("x", event.clientX - left), problems[at("y", event.clientY - top)]];
    if (problem?.counts[column]) location.assign(href(problem, column));
  });
  return chart;
}
