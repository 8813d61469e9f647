import * as Plot from "@observablehq/plot";
import {interpolate} from "../../lib/stats/grid.js";
import {endLabels, labelMargin} from "../charts/labels.js";
import {plot, shareScale, type Chart} from "../charts/plot.js";
import {count, percent} from "../ui/format.js";
import {trainings, type Family, type Member} from "./family.js";
import type {Content} from "../ui/figure.js";

interface Checkpoint extends Pick<Member, "name" | "href" | "colour"> {
  step: number;
  k: number;
  pass: number;
  line: string;
}

/** pass@1, and pass@k at the largest k that every checkpoint reaches, as training goes on. */
export function stepsContent(family: Family, {revealed = true} = {}): Content & {k: number; change: number} {
  const {start} = family;
  const all = trainings(family);
  const largest = Math.min(...[start, ...all.flat()].map(({k}) => k.at(-1)!));
  const ks = revealed && largest > 1 ? [1, largest] : [1];
  const at = ({k, pass}: Member, wanted: number) => interpolate(k, pass, [wanted])[0];
  const lines = all.flatMap((members) =>
    ks.map((k) => {
      const line = `${all.length > 1 ? `${members[0].algorithm ?? "other"} ` : ""}pass@${count(k)}`;
      const from = (start.step ?? 0) < members[0].step! ? [start] : [];
      return [...from, ...members].map((member) => ({...member, step: member.step ?? 0, k, pass: at(member, k), line}));
    })
  );
  const [first, last] = [all[0][0], all[0].at(-1)!];
  const moves = ks.map(
    (k) => `pass@${count(k)} ${k === 1 ? "goes " : ""}from ${percent(at(first, k))} to ${percent(at(last, k))}`
  );
  const top = Math.max(...[start, ...all.flat()].map((member) => at(member, largest)));
  return {
    title: `From step ${count(first.step)} to ${count(last.step)}${all.length > 1 ? ` of ${first.algorithm ?? first.name}` : ""}, ${moves.join(", and ")}`,
    chart: (width) => stepsChart(lines, top, width),
    rows: lines.flat().map(({name, step, k, pass}) => ({run: name, step, k, pass_at_k: pass})),
    k: largest,
    change: at(last, largest) - at(first, largest)
  };
}

function stepsChart(lines: Checkpoint[][], top: number, width: number): Chart {
  const [points, ends] = [lines.flat(), lines.map((line) => line.at(-1)!)];
  const steps = [...new Set(points.map(({step}) => step))];
  const place = {x: "step", y: "pass"};
  const describe = ({name, step, k, pass}: Checkpoint) =>
    `${name}\nStep ${count(step)}, pass@${count(k)}: ${percent(pass)}`;
  return plot({
    ariaLabel: `pass@k against training step. ${ends.map(describe).join(". ")}`,
    width,
    height: 280,
    marginTop: 28,
    marginRight: labelMargin(
      ends.map(({line}) => line),
      width
    ),
    marginBottom: 40,
    marginLeft: 44,
    x: {
      label: "Training step",
      labelAnchor: "center",
      labelArrow: "none",
      ticks: steps.length <= 4 ? steps.length : 4,
      tickFormat: count
    },
    y: {...shareScale("Problems solved"), domain: [0, top || 1]},
    color: {type: "identity"},
    marks: [
      Plot.line(points, {...place, z: "line", strokeOpacity: 0.55}),
      Plot.dot(points, {...place, r: 5, fill: "colour", href: "href", ariaLabel: describe}),
      endLabels(ends.map(({line, step, pass}) => ({text: line, colour: "var(--ink)", x: step, y: pass}))),
      Plot.tip(points, Plot.pointer({...place, title: describe, lineWidth: 30}))
    ]
  });
}
