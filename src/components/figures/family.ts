// Several models trained from one start. The paper's and a study's take the same shape, and so the same charts.
import type {Role} from "../../lib/model/study.js";
import type {Panel} from "../../lib/paper/types.js";
import {methodsOf} from "../../lib/report/training/methods.js";
import {hasRun, seedCurves, sharedBy} from "../../lib/report/training/shared.js";
import {sceneLink, sourceOf, type Scene} from "../comparison/scene.js";
import {panelCurves} from "../paper/panel-chart.js";
import {runColours} from "../ui/colours.js";

export interface Member {
  name: string;
  colour: string;
  k: readonly number[];
  pass: readonly number[];
  role?: Role | null;
  href?: string;
}

export interface Family {
  start: Member;
  trained: Member[];
}

export function paperFamily(panel: Panel): Family {
  const [start, ...trained] = panelCurves(panel, {short: true}).map(({name, colour, k, value}) => ({
    name,
    colour,
    k,
    pass: value
  }));
  return {start, trained};
}

/**
 * The first ancestor of the scene's run, and where each training that descends from it ends, as the mean over its
 * seeds. All are on the problems that every one of them has.
 */
export function studyFamily(scene: Scene): (Family & {source: string}) | null {
  const {report, summary} = scene;
  const infos = new Map(report.manifest.runs.map((info) => [info.name, info]));
  const rootOf = (name: string, seen: string[] = []): string => {
    const parent = infos.get(name)?.parent ?? null;
    return parent !== null && hasRun(summary, parent) && !seen.includes(parent)
      ? rootOf(parent, [...seen, name])
      : name;
  };
  const root = rootOf(scene.run.run);
  const related = methodsOf(report.manifest.runs, (run) => hasRun(summary, run) && rootOf(run) === root);
  const methods = [{name: root, runs: [root]}, ...related.filter(({runs}) => !runs.includes(root))];
  const part =
    methods.length > 1 &&
    sharedBy(
      summary,
      methods.flatMap(({runs}) => runs)
    );
  if (!part) return null;
  const colour = runColours(report.manifest.runs);
  const [start, ...trained] = methods.map(({name, runs}): Member => {
    const {k, spreads} = seedCurves([part], runs);
    const [run] = runs;
    return {
      name: runs.length > 1 ? `${name} (mean of ${runs.length} seeds)` : run,
      colour: colour(run),
      k,
      pass: spreads.map(({mean}) => mean),
      role: infos.get(run)?.role,
      href: sceneLink(scene, runs.length > 1 ? "training" : "boundary", {run, parent: run === root ? null : root})
    };
  });
  return {start, trained, source: sourceOf(scene, part.summary.runs, part.rows)};
}
