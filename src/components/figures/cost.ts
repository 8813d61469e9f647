import * as Plot from "@observablehq/plot";
import {format, range} from "d3";
import {html} from "htl";
import {smallestN} from "../../lib/stats/count.js";
import {costOf, meanTokens, passAtCost} from "../../lib/stats/equal-cost.js";
import {logSpaced, reportedKs} from "../../lib/stats/grid.js";
import {meanPass} from "../../lib/stats/pass.js";
import {endLabels, labelMargin} from "../charts/labels.js";
import {MARGINS, plot, shareScale, type Chart} from "../charts/plot.js";
import {count, list, percent, plural} from "../ui/format.js";
import {empty} from "../ui/states.js";
import {named, NAMES, rowsLink, runsOf, sceneFigure, type Scene} from "../comparison/scene.js";
import {countsOf} from "../../lib/report/rows.js";

interface Point {
  run: string;
  k: number;
  tokens: number;
  pass: number;
}

/** pass@k against the tokens that k samples cost. */
export function costView(scene: Scene): HTMLElement {
  const runs = runsOf(scene).map((run) => ({
    name: run.run,
    counts: countsOf(run, scene.rows),
    each: meanTokens(run, scene.rows) ?? 0
  }));
  const lacking = runs.filter(({each}) => !each).map(({name}) => name);
  if (lacking.length) {
    const need = `There are none for ${list(lacking)}. Sample with passk, or add a dump that has a column of them.`;
    return empty("Comparing at equal cost needs each sample’s token count.", need, 200);
  }
  const lines = runs.map(({name, counts, each}) => {
    const all = reportedKs(smallestN(counts));
    const ks = logSpaced(all, 96).map((i) => all[i]);
    const [tokens, pass] = [costOf(ks, each), meanPass(counts, ks)];
    return ks.map((k, i): Point => ({run: name, k, tokens: tokens[i], pass: pass[i]}));
  });
  const budget = Math.min(...lines.map((line) => line.at(-1)!.tokens));
  const names = scene.parent ? [NAMES.parent, NAMES.run] : [NAMES.run];
  const bought = runs.map(({counts, each}, i) => {
    const at = passAtCost(counts, each, budget);
    return at
      ? `${names[i]} reaches ${percent(at.pass)} with ${plural(at.k, "sample")}`
      : `${names[i]} cannot pay for one sample`;
  });
  const lengths = list(runs.map(({each}, i) => `${count(each)} tokens for ${names[i]}`));
  return sceneFigure(scene, {
    call: ["costFigure"],
    title: named(scene, `For ${count(budget)} tokens a problem, ${list(bought)}`),
    subtitle: html`<span>${named(scene, `A sample averages ${lengths}`)}, over ${rowsLink(scene, scene.rows)}.</span>`,
    chart: (width) => costChart(lines, scene.colour, width),
    rows: lines.flat()
  });
}

function costChart(lines: Point[][], colour: (run: string) => string, width: number): Chart {
  const ends = lines.map((line) => line.at(-1)!);
  const position = {x: "tokens", y: "pass"};
  const paint = ({run}: Point) => colour(run);
  const [least, most] = [Math.min(...lines.map(([{tokens}]) => tokens)), Math.max(...ends.map(({tokens}) => tokens))];
  return plot({
    ariaLabel: `pass@k against tokens. ${ends.map(({run, pass, tokens}) => `${run}: ${percent(pass)} at ${count(tokens)} tokens.`).join(" ")}`,
    width,
    height: 340,
    ...MARGINS,
    marginRight: labelMargin(
      ends.map(({run}) => run),
      width
    ),
    x: {
      type: "log",
      domain: [least / 1.2, most * 1.05],
      ticks: tokenTicks(least, most),
      tickFormat: format("~s"),
      label: "Tokens per problem: k × mean tokens",
      labelAnchor: "center",
      labelArrow: "none"
    },
    y: shareScale("pass@k"),
    color: {type: "identity"},
    marks: [
      Plot.line(lines.flat(), {...position, z: "run", stroke: paint, strokeWidth: 2.25}),
      Plot.dot(
        lines.map(([first]) => first),
        {...position, fill: paint}
      ),
      endLabels(ends.map(({run, tokens, pass}) => ({text: run, colour: colour(run), x: tokens, y: pass}))),
      Plot.tip(
        lines.flat(),
        Plot.pointer({
          ...position,
          lineWidth: 30,
          title: ({run, k, tokens, pass}: Point) => `${run}\nk = ${count(k)}, ${count(tokens)} tokens\n${percent(pass)}`
        })
      )
    ]
  });
}

/** Powers of ten, with 2 and 5 between them where the range is short. */
function tokenTicks(least: number, most: number): number[] {
  const multiples = most / least > 100 ? [1] : [1, 2, 5];
  const powers = range(Math.floor(Math.log10(least)), Math.log10(most) + 1);
  const ticks = powers.flatMap((power) => multiples.map((multiple) => multiple * 10 ** power));
  const within = ticks.filter((tick) => tick >= least && tick <= most);
  return within.length ? within : [Number(least.toPrecision(2))];
}
