import {svg} from "htl";
import {ALGORITHMS} from "./model/algorithms.js";
import type {Experiment} from "./model/experiment.js";
import {fateOf, REACH} from "./model/fates.js";
import {LEAVES, pathTo, TREE} from "./model/tree.js";
import {ROLE_COLOURS} from "../../ui/colours.js";
import {count, percent} from "../../ui/format.js";
import {colourOf} from "./settings.js";

const ROW = 206;
const GUTTER = 20;
const LEVEL = 33;

/** Across the tree, from 0 to 1: leaves evenly, and a fork above its middle child. */
const ACROSS: number[] = [];
let placed = 0;
(function place(node: number): void {
  TREE[node].children.forEach(place);
  ACROSS[node] = TREE[node].children.length ? ACROSS[TREE[node].children[1]] : placed++ / (LEAVES.length - 1);
})(0);

/** "42% of tries", or for a rare event "1 try in 3,000". */
export function howOften(rate: number): string {
  if (rate >= 0.02) return `${percent(rate, 0)} of tries`;
  return rate < 1e-6 ? "under 1 in a million" : `1 try in ${count(Number((1 / rate).toPrecision(2)))}`;
}

/** A row for each problem: its tree under the base model, and under the policy at this step. */
export function treesChart(experiment: Experiment, step: number, problems: number[], width: number): SVGElement {
  const {frames, right, settings} = experiment;
  const panel = (width - GUTTER) / 2;
  const models = [
    {name: "Base", colour: ROLE_COLOURS.base, frame: frames[0]},
    {name: ALGORITHMS[settings.method].name, colour: colourOf(settings.method), frame: frames[step]}
  ];
  const told = problems.map((problem) => {
    const rates = models.map(({name, frame}) => `${name} is right in ${howOften(frame.rates[problem])}`);
    return `Problem ${problem + 1}: ${rates.join(", ")}.`;
  });
  return svg`<svg class="plot" width=${width} height=${ROW * problems.length} font-size="12" fill="currentColor"
    role="img" aria-label=${told.join(" ")}>
    ${problems.map((problem, row) => {
      const fate = fateOf(frames[0].rates[problem], frames[step].rates[problem]);
      return svg`<g transform="translate(0,${row * ROW})">
        <path d="M0,0.5H${width}" stroke="var(--rule)" />
        <text y="18" font-weight="650">Problem ${problem + 1}${step ? `: ${fate}` : ""}</text>
        ${models.map(
          ({name, colour, frame}, column) => svg`<g transform="translate(${column * (panel + GUTTER)},0)">
            <text y="36"><tspan fill=${colour} font-weight="650">${name}</tspan> ${panel > 230 ? "is right in" : ""} ${howOften(frame.rates[problem])}</text>
            ${tree(frame.flows[problem], right[problem], panel)}
          </g>`
        )}
      </g>`;
    })}
  </svg>`;
}

function tree(flow: Float32Array, right: number[], width: number): SVGElement {
  const useful = new Set(right.flatMap(pathTo));
  const x = (node: number): number => 7 + ACROSS[node] * (width - 14);
  const y = (node: number): number => 54 + TREE[node].depth * LEVEL;
  const branch = (node: number): SVGElement => {
    const {parent} = TREE[node];
    const middle = (y(parent) + y(node)) / 2;
    const dead = flow[node] < REACH;
    return svg`<path d="M${x(parent)},${y(parent)}C${x(parent)},${middle} ${x(node)},${middle} ${x(node)},${y(node)}"
      stroke=${useful.has(node) ? "var(--good)" : "var(--edge)"} stroke-dasharray=${dead ? "0.5 3.5" : null}
      stroke-width=${dead ? (useful.has(node) ? 1.5 : 0.8) : 0.5 + 10 * Math.sqrt(flow[node])} />`;
  };
  const steps = [...TREE.keys()].slice(1).sort((a, b) => Number(useful.has(a)) - Number(useful.has(b)));
  return svg`<g>
    <g fill="none" stroke-linecap="round">${steps.map(branch)}</g>
    <circle cx=${x(0)} cy=${y(0)} r="6" fill="var(--paper)" stroke="currentColor" stroke-width="2" />
    ${right.map(
      (leaf) => svg`<g transform="translate(${x(leaf)},${y(leaf)})">
        <circle r="7" fill="var(--good)" stroke="var(--paper)" />
        <path d="M-3,0l2,2.5l4,-5" fill="none" stroke="var(--paper)" stroke-width="1.6" />
      </g>`
    )}
  </g>`;
}
