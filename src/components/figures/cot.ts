// The estimate of CoT-pass@k: what it allows one to claim, each run's curve, and their difference.
import * as Plot from "@observablehq/plot";
import {html} from "htl";
import type {Banded, CotEstimate} from "../../lib/stats/cot.js";
import {findCrossover} from "../../lib/stats/crossover.js";
import {curveChart, type Curve} from "../charts/curves.js";
import {differenceChart} from "../charts/difference.js";
import {reviewFigure, type Review} from "../comparison/review.js";
import {isPair, named, NAMES, runsOf, sceneLink, sidesOf} from "../comparison/scene.js";
import {runName} from "../ui/colours.js";
import {count, percent, points} from "../ui/format.js";
import {empty} from "../ui/states.js";
import {dataTable} from "../ui/table.js";

/** In a sentence, with the numbers at the largest k and what more reading would bring. */
export function cotFinding(review: Review): HTMLElement {
  const {scene, claim} = review;
  return html`<section class="finding cot-finding" aria-label="Finding">
    <div>
      <p class="finding-sentence">${named(scene, `${claim.lead ?? claim.level}.`)}</p>
      <p class="small">${named(scene, claim.notes.join(" "))} ${claim.next}</p>
    </div>
    ${atLargestK(review)}
  </section>`;
}

function atLargestK({scene, estimates: {own, difference}}: Review, small = false): HTMLElement | null {
  const rows = [
    ...runsOf(scene).map(({run}, i) => ({name: runName(run, scene.colour(run)), cot: own[i], format: percent})),
    {name: small ? "Gap" : "Difference, points", cot: difference, format: points}
  ].flatMap(({cot, ...row}) => (cot ? {cot, ...row} : []));
  if (rows.length === 0) return null;
  const lenient = !small && rows.some(({cot}) => cot.ambiguousAsValid);
  const digits = small ? 0 : 1;
  return dataTable(
    small ? "The estimate so far" : "The estimate at the largest k",
    [`k = ${count(rows[0].cot.k.at(-1))}`, "Estimate", "95% band", ...(lenient ? ["If ambiguous is valid"] : [])],
    rows.map(({name, cot, format}) => [
      name,
      format(cot.estimate.at(-1), digits),
      cot.band ? `${format(cot.band.lower.at(-1), digits)} to ${format(cot.band.upper.at(-1), digits)}` : "–",
      ...(lenient ? [format((cot.ambiguousAsValid ?? cot).estimate.at(-1))] : [])
    ])
  );
}

/** @param small For the side of the workbench, where it stands for all of the results. */
export function cotView(review: Review, {small = false} = {}): HTMLElement {
  const {scene, claim, bounds, estimates, models} = review;
  const runs = bounds.curves.map((curve, i) => ({...curve, colour: scene.colour(curve.run), cot: estimates.own[i]}));
  const known = runs.flatMap(({cot, ...run}) => (cot ? {...run, cot} : []));
  const passes = runs.map(({run, colour, k, pass}): Curve => ({name: run, colour, k, value: pass, dashed: true}));
  const lines = known.map(({run, colour, k, cot}): Curve => ({name: run, colour, k, value: cot.estimate, ...cot.band}));
  const lenient = known.flatMap(({k, colour, cot}) =>
    cot.ambiguousAsValid ? Plot.line(k, {x: k, y: cot.ambiguousAsValid.estimate, stroke: colour, strokeWidth: 1}) : []
  );
  const under = passes.map(({k, value, colour}) =>
    Plot.line(k, {x: k, y: value, stroke: colour, strokeOpacity: 0.7, strokeDasharray: "3 4"})
  );
  const key = known.length
    ? `Thick lines are the estimates, with their 95% bands.${lenient.length ? " Thin lines take ambiguous traces as valid." : ""} Dashes are pass@k.`
    : "Dashes are pass@k, which CoT-pass@k cannot exceed. The estimate needs labels from its queue on the Review page.";
  return reviewFigure(scene, {
    call: ["cotFigure", {models}],
    byModel: known.some(({cot}) => cot.labelledBy !== "people"),
    title: named(scene, (small && claim.lead) || claim.level),
    subtitle: small ? claim.next : key,
    chart(width) {
      const size = {width, height: small ? 170 : 320, ...(small && {marginRight: 14})};
      if (known.length === 0) return curveChart(passes, size);
      const chart = curveChart(lines, {...size, label: "CoT-pass@k", under: [under, small ? null : lenient]});
      return small ? html`<div>${atLargestK(review, true)}${chart}</div>` : chart;
    },
    rows: () =>
      runs.flatMap(({run, k, pass, cot}) => k.map((k, i) => ({run, k, pass: pass[i], ...(cot && columnsAt(cot, i))})))
  });
}

export function cotDifferenceView({scene, claim, bounds, estimates: {difference}, models}: Review): HTMLElement {
  if (!isPair(scene)) return empty("The difference needs two runs.", "Choose a parent to compare this run with.");
  if (!difference || !claim.lead) {
    const link = html`<a href=${sceneLink(scene, "review", {}, {queue: "estimate"})}>${claim.next}</a>`;
    return empty("There is no estimate of the difference yet.", link);
  }
  const {k, estimate, band} = difference;
  const paired = {k, difference: estimate, band, crossover: {...findCrossover(k, estimate, band), observed: null}};
  const [parent, run] = bounds.curves;
  return reviewFigure(scene, {
    call: ["cotDifferenceFigure", {models}],
    byModel: difference.labelledBy !== "people",
    title: named(scene, claim.lead),
    subtitle: named(
      scene,
      `The line is ${NAMES.run} minus ${NAMES.parent}. A lead counts only where the 95% band excludes zero.`
    ),
    chart: (width) => differenceChart(paired, {width, height: 320, metric: "CoT-pass@k", ...sidesOf(scene)}),
    rows: () =>
      k.map((k, i) => ({
        ...{parent: parent.run, run: run.run, k, pass: run.pass[i] - parent.pass[i]},
        ...columnsAt(difference, i)
      }))
  });
}

function columnsAt(cot: CotEstimate, i: number): object {
  const {estimate, band}: Banded = cot.ambiguousAsValid ?? cot;
  return {
    ...{estimate: cot.estimate[i], lower: cot.band?.lower[i], upper: cot.band?.upper[i]},
    ...{
      ambiguous_as_valid: estimate[i],
      ambiguous_as_valid_lower: band?.lower[i],
      ambiguous_as_valid_upper: band?.upper[i]
    },
    ...{problems_read: cot.problemsRead, labelled_by: cot.labelledBy}
  };
}
