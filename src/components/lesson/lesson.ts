// What the steps are built from: the scene's problems where it can feed them, and the reason where it cannot.
import type {Example} from "./model/ballot.js";
import type {Report} from "../../lib/report/report.js";
import {countsOf, firstSamples} from "../../lib/report/rows.js";
import type {RunSummary} from "../../lib/report/schema.js";
import {firstSamplesNote} from "../../lib/report/warnings.js";
import {smallestN} from "../../lib/stats/count.js";
import {reportedKs} from "../../lib/stats/grid.js";
import {meanPass} from "../../lib/stats/pass.js";
import type {Curve} from "../charts/curves.js";
import {basisOf, isPair, runsOf, type PairScene, type Scene} from "../comparison/scene.js";

/** With fewer attempts at a problem, there is nothing to draw from and no curve to speak of. */
const FEWEST_ATTEMPTS = 4;
const CANDIDATES = 6;
/** Rare enough that a single draw usually misses, and common enough that a few usually hit. */
const TELLING_RATE = 0.18;
const SHORT_QUESTION = 300;

export interface Lesson {
  report: Report;
  scene: Scene | null;
  /** Problems that are sometimes solved, the best to draw from first. */
  running: Example[];
  /** One whose right answer wins the vote, one where it is outvoted, and one with none; empty with no outvoted one. */
  contrasting: Example[];
  /** Every problem that passes but loses the vote, or null where answers cannot vote. */
  outvoted: string[] | null;
}

export async function lessonOf(report: Report, scene: Scene | null): Promise<Lesson> {
  const lesson = {report, scene, running: [], contrasting: [], outvoted: null};
  if (!scene) return lesson;
  const {run, n, c} = firstSamples(modelOf(scene));
  const rows = scene.rows.filter((row) => n[row] >= FEWEST_ATTEMPTS);
  const nearest = (among: number[], rate: number, count: number): number[] => {
    const distance = (row: number): number => Math.abs(Math.log((c[row] || 1) / n[row] / rate));
    return among.toSorted((a, b) => distance(a) - distance(b)).slice(0, count);
  };
  const load = (chosen: number[]): Promise<Example[]> => Promise.all(chosen.map((row) => exampleAt(scene, row)));

  const mixed = rows.filter((row) => c[row] > 0 && c[row] < n[row]);
  const [running, votes] = await Promise.all([
    load(nearest(mixed, TELLING_RATE, CANDIDATES)),
    scene.report.votes(scene.summary.name, run)
  ]);
  running.sort((a, b) => bulk(a) - bulk(b));
  if (!votes) return {...lesson, running};

  const outvoted = mixed.filter((row) => votes[row].at(-1) === 0);
  const winning = rows.filter((row) => votes[row].at(-1) === 1);
  const unsolved = rows.filter((row) => c[row] === 0);
  const contrasting = [...nearest(winning, 0.4, 1), ...nearest(outvoted, 0.1, 1), ...unsolved.slice(0, 1)];
  return {
    ...lesson,
    running,
    contrasting: outvoted.length && contrasting.length > 1 ? await load(contrasting.sort((a, b) => a - b)) : [],
    outvoted: outvoted.map((row) => scene.summary.problems[row])
  };
}

function bulk({problem: {question = "", images = []}}: Example): number {
  return Math.max(SHORT_QUESTION, question.length) + SHORT_QUESTION * images.length;
}

async function exampleAt(scene: Scene, row: number): Promise<Example> {
  const {run, holds, n, c} = firstSamples(modelOf(scene));
  const {problem, samples} = (await scene.report.problem(scene.summary.name, scene.summary.problems[row]))!;
  if (holds === "counts") {
    const unknown = {sample: null, answer: null, group: null};
    return {problem, attempts: Array.from({length: n[row]}, (_, i) => ({...unknown, correct: i < c[row]}))};
  }
  const attempts = samples
    .filter((each) => each.kept && each.run === run)
    .slice(0, n[row])
    .map(({text, sample, correct, counted: {answer, group}}) => ({sample: text && sample, correct, answer, group}));
  return {problem, attempts};
}

/** The run whose attempts are the examples. */
export function modelOf(scene: Scene): RunSummary {
  return scene.parent ?? scene.run;
}

/** The fewest attempts of either run at any problem. */
function attemptsOf(scene: Scene): number {
  return smallestN(runsOf(scene).flatMap((run) => countsOf(run, scene.rows)));
}

export function hasCurves(scene: Scene | null): scene is Scene {
  return scene !== null && attemptsOf(scene) >= FEWEST_ATTEMPTS;
}

/** The scene, if it has two runs with curves. */
export function pairOf({scene}: Lesson): PairScene | null {
  return hasCurves(scene) && isPair(scene) ? scene : null;
}

/** pass@k of the parent, if there is one, and of the run. */
export function passCurves(scene: Scene): Curve[] {
  const {rows, colour} = scene;
  const k = reportedKs(attemptsOf(scene));
  return runsOf(scene).map((run) => ({
    name: run.run,
    colour: colour(run.run),
    k,
    value: meanPass(countsOf(run, rows), k)
  }));
}

/** The benchmark with its verdicts and filters, for a figure's source. */
export function benchmarkOf(scene: Scene): string {
  return `${scene.summary.name}, ${basisOf(scene)}`;
}

/** Why there is no problem to draw from. */
export function whyNoExample({report, scene}: Lesson): string {
  if (!scene)
    return report.manifest.benchmarks.length ? "The comparison has no samples" : "This study has no samples yet";
  if (!hasCurves(scene)) return `This study has fewer than ${FEWEST_ATTEMPTS} attempts at some or all problems`;
  if ((modelOf(scene).stopAfter?.atLeast ?? Infinity) < FEWEST_ATTEMPTS)
    return `Sampling of ${modelOf(scene).run} could stop before ${FEWEST_ATTEMPTS} attempts at a problem`;
  return `Here ${modelOf(scene).run} gets each problem always right or always wrong`;
}

/** Why there is nothing to put to a vote. */
export function whyNoVote(lesson: Lesson): string {
  const {scene, running} = lesson;
  if (!scene || !running.length) return whyNoExample(lesson);
  const {run, holds} = modelOf(scene);
  if (holds === "counts" || holds === "verdicts")
    return `This study holds only the ${holds} of ${run}, and a vote needs the answers`;
  return `On ${scene.summary.name} many different answers can be right, and they cannot vote together`;
}

/** Why there are not two curves to compare. */
export function whyNoPair(lesson: Lesson): string {
  const {scene} = lesson;
  return scene && !scene.parent ? `This study has no run to compare with ${scene.run.run}` : whyNoExample(lesson);
}

/** Says where the examples come from. */
export function origin(scene: Scene): string {
  const second = scene.parent ? `, and “${scene.run.run}” the one that it is compared with` : "";
  return `The examples come from the study “${scene.report.manifest.title}”, where “${modelOf(scene).run}” is the model${second}. ${firstSamplesNote([modelOf(scene)], "They show")}`.trim();
}
