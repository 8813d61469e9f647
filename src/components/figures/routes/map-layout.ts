// Where the branches of a route tree go. It leaves room for every checkpoint, so that only thicknesses change.
import {max, rollup, sum} from "d3-array";
import type {Routed} from "../../../lib/report/routes/problem.js";
import type {Branch} from "../../../lib/report/routes/tree.js";

/** The thickness of all of one run's samples, and the least that one sample gets. */
const [WHOLE, HAIR] = [104, 1.25];
const [HEAD, GAP] = [26, 7];
export const [PILL, SQUARE, STEM] = [20, 11, 3];

export interface Frame {
  /** Where the ribbons end. */
  finish: number;
  /** The room for a step's label, and the least for a bend. */
  label: number;
  bend: number;
  parent: string | null;
  /** The runs that can stand beside the parent. */
  runs: string[];
}

export interface Placed {
  branch: Branch;
  from: Placed | null;
  children: Placed[];
  /** Where its bend ends, where it forks or ends, and its middle. */
  left: number;
  right: number;
  y: number;
  /** Samples by run: the correct, then the wrong. */
  counts: Map<string, number[]>;
}

export interface Strip {
  run: string;
  wrong: boolean;
  thickness: number;
}

export class MapLayout {
  readonly root: Placed;
  /** Every branch but the root, from the top. */
  readonly branches: Placed[] = [];
  /** One for each of the rare correct routes that share a branch. */
  readonly squares: {traces: Routed[]; x: number; y: number}[] = [];
  height = HEAD;
  private column: number;
  private sizes: Map<string, number>;

  constructor(
    tree: Branch,
    private frame: Frame
  ) {
    const depth = ({children}: Branch): number => max(children, (child) => depth(child) + (child.step ? 1 : 0)) ?? 0;
    this.column = Math.floor((frame.finish - STEM - 1.3 * frame.bend) / Math.max(1, depth(tree)));
    this.sizes = rollup(
      tree.traces,
      ({length}) => length,
      ({sample}) => sample.run
    );
    this.root = this.place(tree, null);
  }

  sides(run: string): string[] {
    return this.frame.parent === null ? [run] : [this.frame.parent, run];
  }

  samples(run: string): number {
    return this.sizes.get(run) ?? 0;
  }

  thickness(node: Placed, run: string): number {
    return sum(this.strips(node, run), ({thickness}) => thickness);
  }

  /** A branch's strips, each with its outline. */
  ribbons(node: Placed, run: string): (Strip & {path: string})[] {
    const from = node.from ?? this.root;
    const across = (some: Placed[]): number => sum(some, (each) => this.thickness(each, run));
    const [above, total] = [across(from.children.slice(0, from.children.indexOf(node))), across(from.children)];
    // Hairs are thicker than their share, so a fork may have more leaving it than arrives.
    const squeeze = total && Math.min(1, this.thickness(from, run) / total);
    let [start, end] = [from.y + (above - total / 2) * squeeze, node.y - this.thickness(node, run) / 2];
    return this.strips(node, run).map((strip) => ({
      ...strip,
      path: ribbon(
        [from.right, node.left, node.right],
        [start, (start += strip.thickness * squeeze)],
        [end, (end += strip.thickness)]
      )
    }));
  }

  /** Correct before wrong, and the parent before the run. */
  private strips({counts}: Placed, run: string): Strip[] {
    return [false, true].flatMap((wrong) =>
      this.sides(run).map((side) => {
        const samples = counts.get(side)?.[Number(wrong)] ?? 0;
        return {run: side, wrong, thickness: samples && Math.max(HAIR, (WHOLE * samples) / this.samples(side))};
      })
    );
  }

  private place(branch: Branch, from: Placed | null): Placed {
    const {finish, label, bend, runs} = this.frame;
    const tally = (own: Routed[]) => [true, false].map((right) => sum(own, ({sample}) => +(sample.correct === right)));
    const right = !from ? STEM : branch.end ? finish : from.right + this.column;
    const left = from ? Math.min(right, from.right + Math.max(bend, Math.min(this.column - label, 240))) : STEM;
    const node: Placed = {
      branch,
      from,
      children: [],
      left,
      right,
      y: 0,
      counts: rollup(branch.traces, tally, ({sample}) => sample.run)
    };
    if (from) this.branches.push(node);
    const top = this.height;
    node.children = branch.children.map((child) => this.place(child, node));
    // A thick ribbon gets more air, or the forks beside it would not show.
    if (branch.end) this.height += Math.max(PILL, 1.2 * (max(runs, (run) => this.thickness(node, run)) ?? 0)) + GAP;
    node.y = Math.round((top + this.height - GAP) / 2);
    if (branch.end?.correct && branch.end.routes.length > 1) {
      const inRow = Math.floor((right - left) / SQUARE);
      const y = (i: number): number => this.height - GAP / 2 + SQUARE * Math.floor(i / inRow);
      branch.end.routes.forEach((traces, i) => this.squares.push({traces, x: left + SQUARE * (i % inRow), y: y(i)}));
      this.height = y(branch.end.routes.length - 1) + SQUARE + GAP;
    }
    return node;
  }
}

/** From one upright edge, by a bend, to a straight stretch. */
function ribbon([x0, x1, x2]: number[], [top0, bottom0]: number[], [top1, bottom1]: number[]): string {
  const middle = (x0 + x1) / 2;
  const along = `M${x0},${top0}C${middle},${top0} ${middle},${top1} ${x1},${top1}H${x2}`;
  const back = `V${bottom1}H${x1}C${middle},${bottom1} ${middle},${bottom0} ${x0},${bottom0}Z`;
  return (along + back).replace(/(\.\d\d)\d+/g, "$1");
}
