// Figures of all the runs that were trained from one start.
import {html} from "htl";
import {curveChart, curveRows} from "../charts/curves.js";
import {isPair, sceneFigure, sceneLink, type Scene} from "../comparison/scene.js";
import {count, percent} from "../ui/format.js";
import {fitted} from "./curves.js";
import {studyFamily, type Family, type Member} from "./family.js";
import {gapContent} from "./gap-chart.js";
import {stepsView} from "./training/steps.js";
import {A_PAIR, type StudyResult} from "./result.js";

export function algorithms(scene: Scene): StudyResult {
  const family = isPair(scene) && studyFamily(scene);
  if (!family) return A_PAIR;
  if (family.start.k.length === 1) return {needs: "more than one sample of each problem"};
  const content = gapContent(family);
  const caveat = rlOutcomes(family).length < 2 ? " It would take two RL trainings to compare algorithms." : "";
  return sceneFigure(scene, {
    ...content,
    call: ["gapFigure"],
    subtitle: `${content.subtitle}${caveat}`,
    source: family.source,
    legend: [family.start, ...family.trained]
  });
}

export function steps(scene: Scene): Promise<StudyResult> {
  return stepsView(scene, {brief: true});
}

/** Every RL training of the family on one chart. */
export function settings(scene: Scene): StudyResult {
  const family = isPair(scene) && studyFamily(scene);
  const outcomes = family ? rlOutcomes(family) : [];
  if (!family || outcomes.length < 2) return {needs: "two or more separate RL trainings from one parent"};
  const members = [family.start, ...outcomes];
  const size = Math.min(...members.map(({k}) => k.length));
  const curves = members.map(({name, colour, k, pass}) => ({
    name,
    colour,
    k: k.slice(0, size),
    value: pass.slice(0, size)
  }));
  const ends = curves.slice(1).map(({value}) => value.at(-1)!);
  const [least, most] = [percent(Math.min(...ends)), percent(Math.max(...ends))];
  return sceneFigure(scene, {
    title: `At k = ${count(curves[0].k.at(-1))}, the ${ends.length} RL runs ${least === most ? `all score ${most}` : `score from ${least} to ${most}`}, against ${percent(curves[0].value.at(-1))} for ${family.start.name}`,
    subtitle: html`<a href=${sceneLink(scene, "boundary")}>Compare any two, with a band</a>`,
    source: family.source,
    legend: members,
    call: ["trainingsFigure"],
    chart: (width) => curveChart(curves, {width, height: 300, y: fitted(curves)}),
    rows: () => curveRows(curves)
  });
}

function rlOutcomes({trained}: Family): Member[] {
  return trained.filter(({role}) => (role ?? "rl") === "rl");
}
