// The lab's figures at one step. Each title says what the numbers show.
import {html} from "htl";
import {ALGORITHMS} from "./model/algorithms.js";
import {compareFrames, keyOf, KS, type Experiment, type Frame, type Outcome} from "./model/experiment.js";
import {fateOf, fates, FATES} from "./model/fates.js";
import {pathTo, TREE} from "./model/tree.js";
import {meanPassAtRates} from "../../../lib/stats/pass.js";
import {describeCurves} from "../../../lib/report/finding.js";
import {curveChart, curveRows, type Curve} from "../../charts/curves.js";
import type {View} from "../../charts/live-figure.js";
import {ROLE_COLOURS, runName} from "../../ui/colours.js";
import {list} from "../../ui/format.js";
import {fateRows, fatesChart} from "./fates-chart.js";
import {colourOf} from "./settings.js";
import {treesChart} from "./trees.js";

/** One step of a training, and the two problems whose trees are shown. */
interface Moment {
  experiment: Experiment;
  step: number;
  watched: number[];
}

export function treesView({experiment, step, watched}: Moment): View {
  const {frames, right} = experiment;
  const [first, second] = watched.map((i) => `${i + 1} is ${fateOf(frames[0].rates[i], frames[step].rates[i])}`);
  return {
    title: step ? `At step ${step}, problem ${first} and ${second}` : "Before training, the two models are the same",
    subtitle: "A thicker branch is taken more often, and a dotted one hardly ever. Green leads to a right answer.",
    chart: (width) => treesChart(experiment, step, watched, width),
    rows: () =>
      watched.flatMap((i) =>
        TREE.map((_, node) => ({
          problem: i + 1,
          path: pathTo(node)
            .map((at) => "ABC"[at - TREE[TREE[at].parent].children[0]])
            .join(""),
          right: right[i].includes(node),
          base: frames[0].flows[i][node],
          now: frames[step].flows[i][node]
        }))
      )
  };
}

/** @param standard GRPO with the standard settings and the same seed. */
export function curvesView({experiment: {frames, settings}, step}: Moment, standard: Outcome): View {
  const {name} = ALGORITHMS[settings.method];
  const line = ({rates}: Frame) => ({k: KS, value: meanPassAtRates(rates, KS)});
  const curves: Curve[] = [
    {name: "Base", colour: ROLE_COLOURS.base, ...line(frames[0])},
    {name, colour: colourOf(settings.method), ...line(frames[step])}
  ];
  const changed = keyOf(settings) !== keyOf(standard.settings);
  if (changed) curves.unshift({name: "Standard", colour: "var(--muted)", ...line(standard.end), dashed: true});
  return {
    title: describeCurves(compareFrames(frames[0], frames[step]), {parent: "Base", run: name}),
    subtitle: `Exact pass@k over all ${frames[0].rates.length} problems.${changed ? " The dashed line is where GRPO ends with the standard settings." : ""}`,
    chart: (width) => curveChart(curves, {width, height: width > 450 ? 412 : 280, y: {domain: [0, 1]}}),
    rows: () => curveRows(curves)
  };
}

export function fatesView({experiment, step, watched}: Moment, onPick: (problem: number) => void): View {
  const {frames, settings} = experiment;
  const all = fates(frames[0], frames[step]);
  const tallies = FATES.map((fate) => [all.filter((other) => other === fate).length, fate] as const);
  const told = tallies.filter(([count, fate]) => count || fate === "lost").map((tally) => tally.join(" "));
  return {
    title: `Of ${all.length} problems: ${list(told)}`,
    subtitle: html`<span
      >Each stroke runs from the ${runName("base model", ROLE_COLOURS.base)} to the
      ${runName("trained one", colourOf(settings.method))}. A problem is lost when 256 tries would more likely miss than
      hit. The ringed ones are the trees above: click another to see its tree.</span
    >`,
    chart: (width) => fatesChart(frames[0], frames[step], {width, colour: colourOf(settings.method), watched, onPick}),
    rows: () => fateRows(frames[0], frames[step])
  };
}
