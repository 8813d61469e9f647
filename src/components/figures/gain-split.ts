import {clustersOf, firstSamples} from "../../lib/report/rows.js";
import type {RunSummary} from "../../lib/report/schema.js";
import {firstSamplesNote} from "../../lib/report/warnings.js";
import {splitGain, type Answering} from "../../lib/stats/gain-split.js";
import {changeWords} from "../../lib/text/words.js";
import {intervalChart} from "../charts/intervals.js";
import {isPair, named, NAMES, runsOf, sceneFigure, sceneLink, sourceOf, type Scene} from "../comparison/scene.js";
import {points} from "../ui/format.js";
import {empty} from "../ui/states.js";
import {intervalsNote} from "./behaviour-notes.js";
import {needsPair} from "./solved.js";

/** The change in pass@1, split into giving an answer at all and getting it right. */
export function gainSplitView(scene: Scene): HTMLElement {
  if (!isPair(scene)) return needsPair("The split of the gain");
  const {rows, summary, comparison} = scene;
  const runs = runsOf(scene).map(firstSamples);
  const [before, after] = runs.map((run) => answering(run, rows));
  if (!before || !after)
    return empty(
      "The gain cannot be split for these runs.",
      "That needs each sample’s answer, so not code or verdicts alone."
    );
  const split = splitGain(before, after, {clusters: clustersOf(summary, rows)});
  if (!split) return empty("One of these runs never gives an answer, so the gain cannot be split.");

  const {parent, run} = split;
  const href = sceneLink(scene, "traces", {}, {group: "outcome"});
  const parts = [
    {name: "Giving an answer", ...split.answering, from: parent.a, to: run.a, of: "the share that answers", href},
    {
      name: "Getting it right",
      ...split.right,
      from: parent.b,
      to: run.b,
      of: "the share of answers that is right",
      href
    },
    {name: "Together", ...split.gain, from: parent.a * parent.b, to: run.a * run.b, of: "pass@1"}
  ].map((part, i) => ({
    ...part,
    words: `${points(part.value)}: ${part.of} ${changeWords(part.from, part.to)}`,
    colour: i < 2 ? scene.colour(comparison.run) : "var(--ink)"
  }));
  const [first, second, gain] = parts.map(({value}) => points(value));
  return sceneFigure(scene, {
    call: ["gainSplitFigure"],
    title: named(
      scene,
      `From ${NAMES.parent} to ${NAMES.run}, pass@1 changes by ${gain} points: ${first} from giving an answer at all, and ${second} from getting it right`
    ),
    subtitle: `A sample gives no answer if none can be read from it, as when it is cut off. ${intervalsNote(scene)} ${firstSamplesNote(runsOf(scene))}`,
    source: sourceOf(scene, runs),
    chart: (width) => intervalChart(parts, {width, label: "Points of pass@1", differences: true}),
    rows: parts.map(({name, from, to, value, lower, upper}) => ({
      ...{run: comparison.run, parent: comparison.parent, part: name, parent_share: from, run_share: to},
      ...{change_in_pass_at_1: value, lower, upper}
    }))
  });
}

function answering({n, c, blank}: RunSummary, rows: readonly number[]): Answering[] | null {
  return blank && rows.map((row) => ({n: n[row], c: c[row], blank: blank[row]}));
}
