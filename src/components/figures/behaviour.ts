// A behaviour in each run: how common it is, and how accurate its samples are.
import {describeCondition, withCondition, type Condition} from "../../lib/model/filter.js";
import {modelColumn} from "../../lib/model/tag.js";
import {fewRuns} from "../../lib/model/training.js";
import {clustersOf, firstSamples} from "../../lib/report/rows.js";
import {behaviourSplits, usualCondition, type Splits} from "../../lib/report/sql/behaviour.js";
import {columnNamed} from "../../lib/report/sql/filter.js";
import {sampleGroups} from "../../lib/report/sql/groups.js";
import {firstSamplesNote} from "../../lib/report/warnings.js";
import {accuracyGap, hasBoth, meanChange, meanShare, shareOf, type Split} from "../../lib/stats/behaviour.js";
import {sum} from "../../lib/stats/count.js";
import {changeText, intervalChart} from "../charts/intervals.js";
import {basisOf, named, NAMES, runsOf, sceneFigure, sceneLink, type Scene} from "../comparison/scene.js";
import type {KitCall, SceneFigureOptions} from "../comparison/scene.js";
import {queryOn} from "../db/query.js";
import {marked, withRuns} from "../ui/colours.js";
import {withProblems} from "../ui/links.js";
import {count, list, percent, plural, points} from "../ui/format.js";
import {empty} from "../ui/states.js";
import {intervalsNote} from "./behaviour-notes.js";

/** A condition on a column of a scene's samples, counted in every run. */
export interface Behaviour {
  scene: Scene;
  column: string;
  when: Condition;
  /** "“slips: 1 or more”". */
  label: string;
  splits: Splits;
  /** The models whose answers the column holds, if it does. */
  judges: string[];
}

/** Null if no sample has a value. Without a condition it takes the usual one, from the scene's pair. */
export async function behaviourOf(scene: Scene, column: string, asked?: Condition): Promise<Behaviour | null> {
  const {report, summary, comparison, rows} = scene;
  const query = queryOn(report, summary.name);
  const selection = {summary, ownColumns: report.manifest.sampleColumns, filters: [comparison.samples], rows};
  const pair = runsOf(scene).map(({run}) => run);
  const when =
    asked ??
    (await usualCondition(query, {...selection, runs: pair}, column)) ??
    (await usualCondition(query, selection, column));
  const splits = when && (await behaviourSplits(query, selection, column, when));
  if (!when || !splits?.size) return null;
  const isAsked = columnNamed(column, selection.ownColumns).own?.tag?.ask;
  const models = isAsked ? (await sampleGroups(query, selection, modelColumn(column))).counts : [];
  const judges = [...new Set(models.flatMap(({key}) => (key === null ? [] : String(key))))];
  return {scene, column, when, label: `“${describeCondition(column, when)}”`, splits, judges};
}

export function noValues({report}: Scene, column: string): HTMLElement {
  const isAsked = columnNamed(column, report.manifest.sampleColumns).own?.tag?.ask;
  const need = isAsked ? `Have a model answer it, with passk judge --tag ${column}.` : "Choose another column.";
  return empty(`None of these samples has a value of ${column}.`, need, 160);
}

export function shareView(behaviour: Behaviour): HTMLElement {
  const {scene, splits, label} = behaviour;
  const {run, parent} = scene.comparison;
  // The pair is compared on the problems where both have a value, and the other runs are held to those.
  const pair = [parent ?? [], run].flat().filter((name) => splits.has(name));
  const shared = rowsOfAll(behaviour, pair);
  const lines = shownRuns(behaviour).flatMap((name) => {
    const {rows, own, options} = ofRun(behaviour, name, shared);
    if (rows.length === 0) return [];
    const share = meanShare(own, options);
    const [samples, having] = [sum(own.map(({has, lacks}) => has.n + lacks.n)), sum(own.map(({has}) => has.n))];
    const words = `${percent(share.value)}, from ${plural(samples, "sample")} of ${plural(rows.length, "problem")}`;
    const href = having > 0 ? tracesWith(behaviour, name) : undefined;
    return {name, words, colour: scene.colour(name), href, ...share, rows, samples, having};
  });
  if (lines.length === 0) return empty(`No problem has a value of ${behaviour.column} under both runs.`);

  const shareIn = (name: string | null) => percent(lines.find((line) => line.name === name)?.value);
  const [before, after] = pair.map((name) => ofRun(behaviour, name, shared));
  const change = after && meanChange(before.own.map(shareOf), after.own.map(shareOf), after.options);
  const only = pair[0] ?? lines[0].name;
  return behaviourFrame(behaviour, "behaviourFigure", {
    title: change
      ? named(
          scene,
          `${label} holds for ${shareIn(parent)} of the samples of ${NAMES.parent}, and ${shareIn(run)} of those of ${NAMES.run}`
        )
      : `${label} holds for ${shareIn(only)} of the samples of ${only}`,
    subtitle: `${change ? `The change is ${changeText(change)}. ` : ""}Each problem weighs the same. ${intervalsNote(scene)} Click a dot for its traces.`,
    chart: (width) => intervalChart(lines, {width, label: "Share of samples"}),
    rows: lines.map(({name, rows, samples, having, value, lower, upper}) => ({
      run: name,
      problems: rows.length,
      samples,
      samples_with_it: having,
      share: value,
      lower,
      upper
    }))
  });
}

export function accuracyView(behaviour: Behaviour): HTMLElement {
  const {scene, splits, label} = behaviour;
  const lines = shownRuns(behaviour).flatMap((name) => {
    const mixed = [...(splits.get(name) ?? [])].flatMap(([row, split]) => (hasBoth(split) ? [row] : []));
    const {rows, own, options} = ofRun(
      behaviour,
      name,
      mixed.sort((a, b) => a - b)
    );
    if (rows.length === 0) return [];
    const gap = accuracyGap(own, options);
    const words = `${points(gap.value)}: ${percent(gap.has)} correct with it and ${percent(gap.lacks)} without, on ${plural(rows.length, "problem")}`;
    const list = sceneLink(scene, "traces", {}, {of: name, group: behaviour.column});
    const href = withProblems(
      list,
      rows.map((row) => scene.summary.problems[row])
    );
    return {name, words, colour: scene.colour(name), href, ...gap, rows};
  });
  const main = lines.find(({name}) => name === scene.comparison.run) ?? lines.at(0);
  if (!main)
    return empty(
      `No problem has samples both with and without ${label}.`,
      "So its accuracy cannot be compared within problems."
    );
  const isResolved = main.lower !== null && main.upper !== null && (main.lower > 0 || main.upper < 0);
  return behaviourFrame(behaviour, "behaviourAccuracyFigure", {
    title: withRuns(
      `Within the same problems, samples of ${marked(main.name)} are ${percent(main.has)} correct with ${label}, and ${percent(main.lacks)} without${isResolved ? "" : ", which may be chance"}`,
      scene.colour
    ),
    subtitle: `Only problems that have samples of both kinds count, so each run has its own. A gap shows what goes with the behaviour, and not what it causes. ${intervalsNote(scene)}`,
    chart: (width) =>
      intervalChart(lines, {width, label: "Accuracy with it minus without, in points", differences: true}),
    rows: lines.map(({name, rows, has, lacks, value, lower, upper}) => ({
      run: name,
      problems: rows.length,
      accuracy_with: has,
      accuracy_without: lacks,
      difference: value,
      lower,
      upper
    }))
  });
}

/** What every figure of a behaviour says: its condition, which samples count, and whether a model answered. */
export function behaviourFrame(
  {scene, column, when, splits, judges}: Behaviour,
  figure: KitCall[0],
  {subtitle, rows, ...content}: Pick<SceneFigureOptions, "title" | "chart"> & {subtitle: string; rows: object[]}
): HTMLElement {
  const runs = scene.summary.runs.filter(({run}) => splits.has(run));
  const all = sum(runs.flatMap((run) => scene.rows.map((row) => firstSamples(run).n[row])));
  const known = sum([...splits.values()].flatMap((own) => [...own.values()].map(({has, lacks}) => has.n + lacks.n)));
  const answered = judges.length > 0 ? `answered by ${list(judges)} (model)` : null;
  const notes = [
    answered && `These are a model’s answers, which may be wrong.`,
    known < all && `Only the ${count(known)} of ${plural(all, "sample")} that have a value count.`,
    firstSamplesNote(runs)
  ];
  return sceneFigure(scene, {
    ...content,
    call: [figure, column, {when}],
    subtitle: [subtitle, ...notes].filter(Boolean).join(" "),
    source: [scene.summary.name, basisOf(scene, runs), answered].filter(Boolean).join(", "),
    rows: rows.map((row) => ({behaviour: describeCondition(column, when), ...row, ...(answered && {answered})}))
  });
}

/** The scene's problems on which all these runs have a value. */
export function rowsOfAll({scene, splits}: Behaviour, runs: readonly string[]): number[] {
  return scene.rows.filter((row) => runs.every((run) => splits.get(run)?.has(row)));
}

export function ofRun(
  {scene, splits}: Behaviour,
  run: string,
  among: readonly number[]
): {rows: number[]; own: Split[]; options: {clusters: number[] | null}} {
  const rows = among.filter((row) => splits.get(run)?.has(row));
  const own = rows.flatMap((row) => splits.get(run)?.get(row) ?? []);
  return {rows, own, options: {clusters: clustersOf(scene.summary, rows)}};
}

/** The run stands alone there: against its parent, problems where the parent has no such sample would drop out. */
export function tracesWith({scene, column, when}: Behaviour, run: string): string {
  const samples = withCondition(scene.comparison.samples, column, when);
  return sceneLink(scene, "traces", {run, parent: null, samples}, {of: run});
}

function shownRuns({scene: {report, summary, comparison}, splits}: Behaviour): string[] {
  const present = summary.runs.map(({run}) => run).filter((run) => splits.has(run));
  return fewRuns(report.manifest.runs, present, [comparison.parent, comparison.run]);
}
