// Several models trained from one start. The paper's and a study's take the same shape, and so the same charts.
import {groups} from "d3";
import type {Role} from "../../lib/model/study.js";
import type {Panel} from "../../lib/paper/types.js";
import {smallestN} from "../../lib/stats/count.js";
import {reportedKs} from "../../lib/stats/grid.js";
import {meanPass} from "../../lib/stats/pass.js";
import {countsOf, sharedRows} from "../../lib/report/rows.js";
import {sceneLink, sourceOf, type PairScene} from "../comparison/scene.js";
import {panelCurves} from "../paper/panel-chart.js";

export interface Member {
  name: string;
  colour: string;
  k: readonly number[];
  pass: readonly number[];
  step: number | null;
  /** Members with one algorithm and several steps are checkpoints of one training. */
  algorithm: string | null;
  role?: Role | null;
  href?: string;
}

export interface Family {
  start: Member;
  trained: Member[];
}

/** Each training with at least two checkpoints, in order of step. */
export function trainings({trained}: Family): Member[][] {
  const stepped = trained.filter(({step}) => step !== null);
  return groups(stepped, ({algorithm}) => algorithm)
    .map(([, members]) => members.toSorted((a, b) => a.step! - b.step!))
    .filter((members) => members.length > 1 && members.every(({step}, i) => step !== members[i - 1]?.step));
}

/** One member for each RL training: its last checkpoint. Only these can differ in algorithm or settings. */
export function rlOutcomes(family: Family): Member[] {
  const earlier = new Set(trainings(family).flatMap((members) => members.slice(0, -1)));
  return family.trained.filter((member) => (member.role ?? "rl") === "rl" && !earlier.has(member));
}

export function paperFamily(panel: Panel): Family {
  const [start, ...trained] = panelCurves(panel, {short: true}).map(({name, colour, k, value}) => {
    const step = /step (\d+)/.exec(name);
    return {name, colour, k, pass: value, step: step && Number(step[1]), algorithm: null};
  });
  return {start, trained};
}

export type StudyFamily = Family & {source: string};

/** The first ancestor of the scene's run and all its descendants, on the problems that every one of them has. */
export function studyFamily(scene: PairScene): StudyFamily | null {
  const {report, summary, colour} = scene;
  const infos = new Map(report.manifest.runs.map((info) => [info.name, info]));
  const present = new Map(summary.runs.filter(({n}) => n.some(Boolean)).map((run) => [run.run, run]));
  const rootOf = (name: string, seen: string[] = []): string => {
    const {parent} = infos.get(name)!;
    return parent !== null && present.has(parent) && !seen.includes(parent) ? rootOf(parent, [...seen, name]) : name;
  };
  const root = present.get(rootOf(scene.run.run)) ?? scene.run;
  const runs = [root, ...[...present.values()].filter((run) => run !== root && rootOf(run.run) === root.run)];
  const rows = sharedRows(runs);
  if (!rows.length || runs.length < 2) return null;
  const [start, ...trained] = runs.map((run) => {
    const counts = countsOf(run, rows);
    const k = reportedKs(smallestN(counts));
    const {step, algorithm, role} = infos.get(run.run)!;
    const href = sceneLink(scene, "boundary", {run: run.run, parent: run === root ? null : root.run});
    return {name: run.run, colour: colour(run.run), k, pass: meanPass(counts, k), step, algorithm, role, href};
  });
  return {
    start,
    trained: trained.sort((a, b) => (a.step ?? Infinity) - (b.step ?? Infinity) || 0),
    source: sourceOf(scene, runs, rows)
  };
}
