import {html} from "htl";
import {largestK, smallestN, sum} from "../../lib/stats/count.js";
import {samplingEfficiencyGap} from "../../lib/stats/efficiency-gap.js";
import {groupsOf} from "../../lib/stats/band.js";
import {signTest} from "../../lib/stats/sign-test.js";
import {
  expectedSolved,
  halvesSolved,
  SOLVED_SETS,
  solvedSet,
  solvedSets,
  unseenRateBound,
  type Solved,
  type SolvedSet
} from "../../lib/stats/solved.js";
import {count, decimal, percent, plural, points} from "../ui/format.js";
import {empty} from "../ui/states.js";
import {dataTable} from "../ui/table.js";
import {
  isPair,
  named,
  NAMES,
  rowsHref,
  rowsLink,
  sidesOf,
  sceneFigure,
  type PairScene,
  type Scene
} from "../comparison/scene.js";
import {solvedChart} from "../charts/solved.js";
import {solvedLabels} from "../../lib/report/finding.js";
import {clustersOf, countsOf} from "../../lib/report/rows.js";

export function needsPair(what: string, height = 200): HTMLElement {
  return empty(`${what} needs two runs.`, "Choose a run to compare against, or add a second run to the study.", height);
}

/** Which problems each model ever solved, beside what noise alone would give. */
export function solvedView(scene: Scene): HTMLElement {
  if (!isPair(scene)) return needsPair("The table of solved sets");
  const [parent, run] = [countsOf(scene.parent, scene.rows), countsOf(scene.run, scene.rows)];
  const solved = solvedSets(parent, run);
  const rowsIn = (set: SolvedSet) => scene.rows.filter((_, i) => solvedSet(parent[i], run[i]) === set);
  const {names, colours} = sidesOf(scene);
  const n = smallestN([...parent, ...run]);
  const unequal = parent.some((each, i) => largestK(each) !== largestK(run[i]));
  const halves = halvesSolved(parent);
  const expected: [label: string, table: Solved][] = [];
  if (unequal) expected.push([`Expected at equal k = ${count(n)}`, expectedSolved(parent, run, n)]);
  if (halves && halves.k <= n && !(unequal && halves.k === n))
    expected.push([`Expected at k = ${count(halves.k)}`, expectedSolved(parent, run, halves.k)]);
  if (halves) expected.push([`Noise: two halves of ${names.parent}, k = ${count(halves.k)} each`, halves]);
  const labels = solvedLabels(NAMES);
  const table = dataTable(
    "Solved sets",
    ["Problems", ...SOLVED_SETS.map((set) => named(scene, labels[set]))],
    [
      ["With all samples", ...SOLVED_SETS.map((set) => rowsLink(scene, rowsIn(set), count(solved[set])))],
      ...expected.map(([label, each]) => [label, ...SOLVED_SETS.map((set) => decimal(each[set], 1))])
    ]
  );
  const {cluster} = scene.summary;
  const gains = groupsOf(run.length, clustersOf(scene.summary, scene.rows)).map((group) =>
    sum(group.map((i) => Math.sign(run[i].c) - Math.sign(parent[i].c)))
  );
  const p = signTest(gains.filter((gain) => gain < 0).length, gains.filter((gain) => gain > 0).length);
  const caveat = unequal
    ? "The runs have unequal n, and the larger budget has an unfair edge: trust the row at equal k."
    : solved.parentOnly + solved.runOnly > 0
      ? `A sign test of that split${cluster ? `, with one vote for each group by ${cluster.column},` : ""} gives ${p < 0.001 ? "p < 0.001" : `p = ${decimal(p, 3)}`}.`
      : "";
  return sceneFigure(scene, {
    call: ["solvedFigure"],
    title: named(scene, solvedFinding(solved)),
    subtitle: `${caveat} No success in ${plural(n, "sample")} only shows that the rate is below about ${percent(unseenRateBound(n))}.`,
    chart: (width) =>
      html`<div>
        ${solvedChart(solved, {width, names, colours, href: (set) => rowsHref(scene, rowsIn(set))})}${table}
      </div>`,
    rows: [["With all samples", solved] as const, ...expected].map(([table, {both, parentOnly, runOnly, neither}]) => ({
      table,
      both,
      parentOnly,
      runOnly,
      neither
    }))
  });
}

/** With stand-ins for the names. */
function solvedFinding({parentOnly, runOnly}: Solved): string {
  const {parent, run} = NAMES;
  if (parentOnly + runOnly === 0) return `${parent} and ${run} solve exactly the same problems`;
  return `${parentOnly ? plural(parentOnly, "problem is", "problems are") : "No problem is"} solved only by ${parent}, and ${runOnly ? count(runOnly) : "none"} only by ${run}`;
}

/** ΔSE in words. With one sample of the parent there is no ceiling to measure it from. */
export function gapSentence(scene: PairScene): HTMLElement | string {
  const {gap, k} = samplingEfficiencyGap(countsOf(scene.parent, scene.rows), countsOf(scene.run, scene.rows));
  if (k === 1) return "";
  return named(
    scene,
    `The sampling efficiency gap, ΔSE, is ${points(gap)} points: the pass@${count(k)} of ${NAMES.parent} minus the pass@1 of ${NAMES.run}. Lower is better.`
  );
}
