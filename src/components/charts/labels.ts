import type * as Plot from "@observablehq/plot";
import {svg} from "htl";
import {wrapText} from "../ui/wrap.js";

const CHARACTER = 7;
const LINE = 14;
const GAP = 14;

export interface EndLabel {
  text: string;
  colour: string;
  /** The line's last point, in the chart's own units. */
  x: number;
  y: number;
}

/** The right margin that these labels need, up to a third of the chart. Longer ones wrap. */
export function labelMargin(texts: readonly string[], width: number): number {
  return Math.ceil(Math.min(width / 3, GAP + Math.max(0, ...texts.map(textWidth))));
}

/** About how many pixels a label takes. Capitals are wider. */
export function textWidth(text: string): number {
  return CHARACTER * text.length + 2.5 * text.replace(/\P{Lu}/gu, "").length;
}

/** The height that they need, one above another. */
export function labelHeight(texts: readonly string[], margin: number): number {
  return texts.reduce((sum, text) => sum + blockHeight(linesOf(text, margin)), 0);
}

/** A mark that names lines in the right margin, each as near its line's end as the others allow. */
export function endLabels(labels: readonly EndLabel[]): Plot.RenderFunction {
  return (_, {x, y}, __, {width, height, marginRight, marginTop, marginBottom}) => {
    const edge = width - marginRight;
    const lines = labels.map(({text}) => linesOf(text, marginRight));
    const ends = labels.map((label) => y!(label.y) as number);
    const centres = spread(ends, lines.map(blockHeight), marginTop - LINE, height - marginBottom + LINE / 2);
    return svg`<g class="end-labels" text-anchor="start" font-weight="600">${labels.map(({colour, x: last}, i) => {
      const top = centres[i] - ((lines[i].length - 1) * LINE) / 2;
      const leader = `M${x!(last) + 2},${ends[i]}H${edge + 2}L${edge + GAP - 4},${centres[i]}`;
      return svg`<path d=${leader} fill="none" stroke=${colour} stroke-opacity=${edge - x!(last) > 30 ? 0.35 : 1} stroke-width="0.75" stroke-dasharray="1.5 2" />
        <text fill=${colour}>${lines[i].map((line, j) => svg`<tspan x=${edge + GAP - 2} y=${top + j * LINE} dy="0.32em">${line}</tspan>`)}</text>`;
    })}</g>`;
  };
}

/**
 * Centres for blocks of the given sizes between `low` and `high`: in the order of their targets, without overlap,
 * and with the least squared movement. Less the room that the blocks before it take, this is isotonic regression,
 * solved by pooling adjacent violators.
 */
export function spread(targets: readonly number[], sizes: readonly number[], low: number, high: number): number[] {
  const order = targets.map((_, i) => i).sort((a, b) => targets[a] - targets[b]);
  const offsets: number[] = [];
  const pools: {mean: number; members: number[]}[] = [];
  let used = 0;
  for (const i of order) {
    offsets[i] = used + sizes[i] / 2;
    used += sizes[i];
    let pool = {mean: targets[i] - offsets[i], members: [i]};
    while (pools.length && pools.at(-1)!.mean > pool.mean) {
      const before = pools.pop()!;
      const members = [...before.members, ...pool.members];
      pool = {mean: (before.mean * before.members.length + pool.mean * pool.members.length) / members.length, members};
    }
    pools.push(pool);
  }
  const centres: number[] = [];
  for (const {mean, members} of pools) {
    for (const i of members) centres[i] = Math.max(low, Math.min(high - used, mean)) + offsets[i];
  }
  return centres;
}

function linesOf(text: string, margin: number): string[] {
  return wrapText(text, (margin - GAP) / CHARACTER);
}

function blockHeight(lines: string[]): number {
  return lines.length * LINE + 3;
}
