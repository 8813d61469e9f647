import {range} from "d3-array";
import {ballotOf, type Ballot, type Example} from "./model/ballot.js";
import {drawOf, handSizes, tellingSize, type Draw} from "./model/draws.js";
import {SIMULATED_EXAMPLES} from "./model/simulated.js";
import {liveFigure, type View} from "../charts/live-figure.js";
import type {Scene} from "../comparison/scene.js";
import {choice, controlBar, slider, type Control} from "../ui/controls.js";
import {benchmarkOf, type Lesson} from "./lesson.js";
import {repeatButtons} from "./parts.js";

const MOST_DRAWS = 1000;

type Deal = Example & {ballot: Ballot; k: number; draws: Draw[]};

/** The card table that the first steps share: one problem, a size of hand, and the draws so far. */
export interface Table {
  /** Null where the attempts are made up. */
  scene: Scene | null;
  picker: Control<string>;
  example(): Example;
  /** A figure of what lies on the table. The controls of all its figures move together. */
  figure(options: {drawing: boolean}, view: (deal: Deal) => View): HTMLElement;
}

/** With no lesson it holds made-up attempts. `prefix` keeps a second table's state apart in the address. */
export function cardTable(lesson: Lesson | null, prefix = ""): Table {
  const scene = lesson?.scene ?? null;
  const examples = lesson?.running ?? [SIMULATED_EXAMPLES.outvoted, SIMULATED_EXAMPLES.winning];
  const ids = examples.map(({problem}) => problem.id);
  const picker = choice("Problem", ids, {param: `${prefix}problem`, menu: true});
  const example = () => examples[ids.indexOf(picker.value)];
  const sizes = handSizes(Math.min(...examples.map(({attempts}) => attempts.length)));
  const {n, c} = ballotOf(examples[0].attempts);
  const figures: {k: Control<number>; repeats: Control<number>; refresh(): void}[] = [];

  const figure: Table["figure"] = ({drawing}, view) => {
    const k = slider("Attempts in a draw, k", sizes, {param: `${prefix}k`, value: tellingSize(n, c, sizes)});
    const repeats = repeatButtons("Draw", `${prefix}draws`, 100, MOST_DRAWS);
    const controls = controlBar(drawing && repeats, k);
    const element = liveFigure(scene?.report ?? "simulation", controls, () => {
      const {problem, attempts} = example();
      const draws = range(drawing ? repeats.value : 0).map((i) => drawOf(attempts, k.value, i));
      const source = `${scene ? `${benchmarkOf(scene)}, ` : ""}problem ${problem.id}`;
      return {source, ...view({problem, attempts, ballot: ballotOf(attempts), k: k.value, draws})};
    });
    figures.push({k, repeats, refresh: element.refresh});
    picker.addEventListener("input", element.refresh);
    controls.addEventListener("input", () => {
      for (const other of figures.filter((each) => each.k !== k)) {
        [other.k.value, other.repeats.value] = [k.value, repeats.value];
        other.refresh();
      }
    });
    return element;
  };
  return {scene, picker, example, figure};
}
