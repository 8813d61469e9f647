// The picture of a route tree. Every branch is a ribbon for the parent beside one for the run, each as thick as its share.
import {sum} from "d3-array";
import {select, type BaseType, type Selection} from "d3-selection";
import "d3-transition";
import {svg} from "htl";
import type {Routed} from "../../../lib/report/routes/problem.js";
import {loneBranch, routeId, type Branch, type Step} from "../../../lib/report/routes/tree.js";
import {count, percent} from "../../ui/format.js";
import {MapLayout, PILL, SQUARE, STEM, type Placed} from "./map-layout.js";
import {textMeasure} from "./text-measure.js";

const NARROW = 560;

export interface ChartOptions {
  width: number;
  parent: string | null;
  /** The runs that can stand beside the parent. */
  runs: string[];
  colour(run: string): string;
  isCode: boolean;
  /** The ways to write what a branch ends in, the fullest first. */
  endLabels(branch: Branch): string[];
  nameOf(branch: Branch): string;
  onPick(branch: Branch): void;
}

export interface MapChart extends SVGSVGElement {
  /** Shows one of the runs. A change of run can be animated, as the layout stays. */
  showRun(run: string, animate: boolean): void;
  setPicked(id: string | null): void;
}

/** How many steps fit between the question and the answers. */
export function columnsFor(width: number, isCode: boolean): number {
  if (width < NARROW) return isCode ? 1 : 2;
  return Math.max(isCode ? 1 : 2, Math.min(5, Math.floor((width - 320) / (isCode ? 280 : 200))));
}

/** Ways to write a step in less room. */
function shortForms({label, key}: Step): string[] {
  const tight = label.replace(/ ?([=≈≡+−×÷/<>≤≥]) ?/g, "$1");
  if (typeof key === "string" || !/[=≈]/.test(label)) return [tight];
  return [tight, `… ${label.replace(/.*(?=[=≈])/, "")}`];
}

export function mapChart(tree: Branch, options: ChartOptions): MapChart {
  const {width, parent, runs, colour, isCode, endLabels, nameOf, onPick} = options;
  const narrow = width < NARROW;
  const fontSize = narrow ? 11 : 12;
  const [plain, bold] = [textMeasure(fontSize), textMeasure(fontSize, {bold: true})];
  const stepText = isCode ? textMeasure(11, {family: "--monospace"}) : plain;
  const [answerWidth, tagWidth] = narrow ? [66, 0] : [146, parent === null ? 0 : 46];
  const names = [parent ?? "", ...runs].map((run) => Math.ceil(bold.width(run)) + 12);
  const shareWidth = narrow ? 37 : Math.min(110, Math.max(52, ...names));
  const finish = width - tagWidth - (parent === null ? 1 : 2) * shareWidth - answerWidth;
  const shareX = (_: unknown, side: number): number => finish + answerWidth + (side + 1) * shareWidth;
  const layout = new MapLayout(tree, {finish, label: isCode ? 270 : 220, bend: narrow ? 20 : 44, parent, runs});

  function stepLabel({left, right, y}: Placed, {label, key}: Step): Node {
    const shorter = isCode ? [] : shortForms({label, key});
    const text = stepText.fit([label, ...shorter], right - left - 10);
    const [size, x] = [stepText.width(text) + (narrow ? 8 : 16), (left + right - 2) / 2];
    return svg.fragment`<rect class="pill" x=${x - size / 2} y=${y - PILL / 2} width=${size} height=${PILL} rx="5" />
      <text class="step" x=${x} y=${y} dy="0.35em" text-anchor="middle">${text}</text>`;
  }

  function endLabel({branch, y}: Placed): Node {
    const text = (branch.end?.correct ? bold : plain).fit(endLabels(branch), answerWidth - 18);
    return svg.fragment`<rect class="row" x=${finish + 3} y=${y - PILL / 2} width=${width - finish} height=${PILL} rx="5" />
      <text class="answer" x=${finish + 8} y=${y} dy="0.35em"><tspan class="sign">${branch.end?.correct ? "✓" : "✕"}</tspan> ${text}</text>
      <text class="only" x=${width - tagWidth + 10} y=${y} dy="0.35em" font-style="italic" />`;
  }

  const element = svg<SVGSVGElement>`<svg class="route-map ${isCode ? "of-code" : ""}" role="group" aria-label="The routes from the question to each answer"
      viewBox="0 0 ${width} ${layout.height}" width=${width} height=${layout.height} font-size=${fontSize}>
    <g class="heads"><text y="12">Question</text><text x=${finish + 8} y="12">${isCode ? "Outcome" : "Answer"}</text></g>
    ${layout.branches.map(
      (
        node
      ) => svg`<g class="branch ${node.branch.traces.some(({sample}) => sample.correct) ? "right" : "wrong"}" role="button" tabindex="0">
        <title /><g class="ribbons" stroke-width="0.5" />
        <rect class="fork" x=${node.right - 2} width=${node.children.length > 1 ? 2 : 0} />
        ${node.branch.step ? stepLabel(node, node.branch.step) : endLabel(node)}
      </g>`
    )}
    <rect class="stem" width=${STEM} />
    ${layout.squares.map(({x, y}) => svg`<rect class="rare" x=${x} y=${y} width=${SQUARE - 2} height=${SQUARE - 2} rx="2"><title /></rect>`)}
  </svg>`;

  const chart = select(element);
  const squares = chart.selectAll(".rare").data(layout.squares);
  const branches = chart.selectAll(".branch").data(layout.branches);
  const ends = branches.filter(({branch}) => Boolean(branch.end));
  squares.on("click", (_, {traces}) => onPick(loneBranch(traces)));
  branches
    .on("click", (_, {branch}) => onPick(branch))
    .on("keydown", (event: KeyboardEvent, {branch}) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      onPick(branch);
    })
    .on("pointerenter focus", (_, node) => light(node))
    .on("pointerleave blur", () => light(picked));

  let picked: Placed | undefined;
  /** Dims all but the branches that lead to a node and from it. */
  function light(node: Placed | undefined): void {
    const leads = (from: Placed, to: Placed | null): boolean => !!to && (to === from || leads(from, to.from));
    branches.classed("dim", (other) => !!node && !leads(other, node) && !leads(node, other));
  }

  function setPicked(id: string | null): void {
    picked = layout.branches.find(({branch}) => branch.id === id);
    branches.attr("aria-pressed", (node) => node === picked);
    squares.classed("picked", ({traces}) => routeId(traces[0]) === id);
    light(picked);
  }

  function showRibbons(run: string, animate: boolean): void {
    const moving = <E extends BaseType, D, P extends BaseType, Q>(selection: Selection<E, D, P, Q>) =>
      (animate ? selection.transition().duration(250) : selection) as Selection<E, D, P, Q>;
    const paths = branches
      .select(".ribbons")
      .selectAll("path")
      .data((node) => layout.ribbons(node, run))
      .join("path")
      .attr("opacity", ({wrong}) => (wrong ? 0.3 : 0.88))
      .attr("fill", (strip) => colour(strip.run))
      // A thin ribbon would fade where it is steep.
      .attr("stroke", ({run, thickness}) => (thickness > 0 && thickness < 3 ? colour(run) : null));
    moving(paths).attr("d", ({path}) => path);
    for (const bars of [branches.select(".fork"), chart.select(".stem").datum(layout.root)]) {
      moving(bars as Selection<BaseType, Placed, BaseType, unknown>)
        .attr("y", (node) => node.y - layout.thickness(node, run) / 2)
        .attr("height", (node) => layout.thickness(node, run));
    }
    branches.classed("untaken", (node) => layout.thickness(node, run) === 0);
  }

  function showShares(run: string): void {
    const sides = layout.sides(run);
    const taking = (traces: Routed[], side: string): number => sum(traces, ({sample}) => +(sample.run === side));
    const takers = (traces: Routed[]): string[] => sides.filter((side) => taking(traces, side) > 0);
    const described = (branch: Branch): string =>
      [
        nameOf(branch),
        ...sides.map((side) => `${side}: ${count(taking(branch.traces, side))} of ${count(layout.samples(side))}`)
      ].join("\n");
    const column = <D, P extends BaseType, Q>(texts: Selection<BaseType, D, P, Q>, name: string) =>
      texts.join("text").attr("class", name).attr("x", shareX).attr("text-anchor", "end");

    branches.select("title").text(({branch}) => described(branch));
    squares.select("title").text(({traces}) => described(loneBranch(traces)));
    squares.attr(
      "fill",
      ({traces}) => ["var(--rule)", colour(takers(traces)[0] ?? run), "var(--muted)"][takers(traces).length]
    );
    column(chart.select(".heads").selectAll(".side").data(sides), "side")
      .attr("y", 12)
      .attr("fill", (side) => colour(side))
      // Checkpoints differ in the number at the end of their names.
      .text((side) => bold.fit([side, side.replace(/.*[-_ ](?=\d+$)/, "…"), side], shareWidth - 3));
    const shares = ({branch, y}: Placed) =>
      sides.map((side) => ({side, y, share: taking(branch.traces, side) / layout.samples(side)}));
    column(ends.selectAll(".share").data(shares), "share")
      .attr("y", ({y}) => y)
      .attr("dy", "0.35em")
      .attr("fill", ({side, share}) => (share ? colour(side) : "var(--muted)"))
      .text(({share}) => percent(share, 0));
    const sole = ({branch: {end, traces}}: Placed): string | null =>
      tagWidth && end?.correct && end.routes.length === 1 && takers(traces).length === 1 ? takers(traces)[0] : null;
    ends
      .select(".only")
      .attr("fill", (node) => colour(sole(node) ?? run))
      .text((node) => (sole(node) === null ? "" : sole(node) === run ? "new" : "gone"));
  }

  const showRun = (run: string, animate: boolean): void => (showRibbons(run, animate), showShares(run));
  return Object.assign(element, {showRun, setPicked});
}
