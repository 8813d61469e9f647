import * as Plot from "@observablehq/plot";
import {curveEfficiencyGap} from "../../lib/stats/efficiency-gap.js";
import {percentTick} from "../../lib/text/words.js";
import {plot, type Chart} from "../charts/plot.js";
import {count, decimal, percent} from "../ui/format.js";
import type {Family, Member} from "./family.js";
import type {Content} from "../ui/figure.js";

type Bar = Member & {gap: number; first: number};

/** ΔSE: how far each model's first attempt falls short of what its start reaches with many. */
export function gapContent({start, trained}: Family): Content {
  const {k} = curveEfficiencyGap(start, 0);
  const bars = trained.map((member) => ({
    ...member,
    first: member.pass[0],
    gap: curveEfficiencyGap(start, member.pass[0]).gap
  }));
  const [least, most] = [Math.min, Math.max].map((extreme) => decimal(100 * extreme(...bars.map(({gap}) => gap)), 1));
  return {
    title:
      bars.length > 1
        ? `ΔSE is between ${least} and ${most} points for ${bars.length > 2 ? `all ${bars.length}` : "both"} models`
        : `ΔSE is ${least} points for ${bars[0].name}`,
    subtitle: `Each bar is a model’s pass@1. The dashed line from its end is ΔSE: the way left to the starting model’s pass@${count(k)}.`,
    chart: (width) => gapChart(start, bars, k, width),
    rows: bars.map(({name, first, gap}) => ({
      run: name,
      pass_at_1: first,
      parent_k: k,
      parent_pass_at_k: first + gap,
      gap
    }))
  };
}

function gapChart(start: Member, bars: Bar[], k: number, width: number): Chart {
  const bound = start.pass[start.k.indexOf(k)];
  const all = [{...start, first: start.pass[0], gap: bound - start.pass[0]}, ...bars];
  const label = ({name, first, gap}: Bar, i: number) =>
    `${name}: ${percent(first)}${i ? `, ΔSE ${decimal(100 * gap, 1)}` : ""}`;
  const y = (_: Bar, i: number) => i;
  return plot({
    ariaLabel: `pass@1 of each model against the starting model’s pass@${k} of ${percent(bound)}. ${all.map(label).join(". ")}`,
    width,
    height: 38 * all.length + 52,
    marginTop: 24,
    marginLeft: 8,
    marginRight: 18,
    marginBottom: 28,
    x: {
      domain: [0, Math.max(0.01, bound, ...all.map(({first}) => first))],
      ticks: 5,
      tickFormat: percentTick,
      label: null
    },
    y: {type: "band", axis: null, padding: 0},
    color: {type: "identity"},
    marks: [
      Plot.ruleY(bars, {
        y: (_: Bar, i: number) => i + 1,
        x1: "first",
        x2: bound,
        dy: 7,
        strokeDasharray: "3 3",
        strokeOpacity: 0.6
      }),
      Plot.barX(all, {
        x: "first",
        y,
        insetTop: 20,
        insetBottom: 6,
        fill: "colour",
        href: "href",
        title: label,
        ariaLabel: label
      }),
      Plot.ruleX([bound], {stroke: () => start.colour, strokeWidth: 2}),
      Plot.text(all, {y, text: label, frameAnchor: "left", dy: -8, fill: "currentColor", stroke: "var(--paper)"}),
      Plot.text([`Start’s pass@${count(k)}: ${percent(bound)}`], {
        frameAnchor: "top-right",
        dy: -18,
        fill: () => start.colour,
        fontWeight: 600
      })
    ]
  });
}
