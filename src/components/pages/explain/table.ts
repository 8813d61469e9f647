import {ballotOf, type Ballot} from "./model/ballot.js";
import {drawOf, handSizes, tellingSize, type Draw} from "./model/draws.js";
import type {Example} from "./model/examples.js";
import {SIMULATED_EXAMPLES} from "./model/simulated.js";
import type {Report} from "../../../lib/report/report.js";
import {ROLE_COLOURS} from "../../ui/colours.js";
import {choice, slider, type Control} from "../../ui/controls.js";
import type {Lesson} from "./lesson.js";
import {Repeats} from "./parts.js";

const MOST_DRAWS = 1000;

/** The card table that the first steps share: one problem, a size of hand, and the draws so far. */
export class Table {
  readonly repeats: Repeats;
  readonly from: Report | "simulation";
  /** Who made the attempts. */
  readonly model: {name: string; colour: string};
  readonly examples: Example[];
  readonly picker: Control<string>;
  private readonly sliders: Control<number>[] = [];
  private readonly sizes: number[];
  private readonly firstSize: number;
  private made: Draw[] = [];

  /** With no lesson it holds made-up attempts. `prefix` keeps a second table's state apart in the address. */
  constructor(
    readonly lesson: Lesson | null,
    private readonly prefix = ""
  ) {
    const run = lesson?.subject!.first.run;
    this.from = lesson?.report ?? "simulation";
    this.model = lesson
      ? {name: run!, colour: lesson.colour(run!)}
      : {name: "A made-up model", colour: ROLE_COLOURS.base};
    this.examples = lesson?.examples.running ?? [SIMULATED_EXAMPLES.outvoted, SIMULATED_EXAMPLES.winning];
    this.sizes = handSizes(Math.min(...this.examples.map(({attempts}) => attempts.length)));
    const {n, c} = ballotOf(this.examples[0].attempts);
    this.firstSize = tellingSize(n, c, this.sizes);
    this.repeats = new Repeats(`${prefix}draws`, MOST_DRAWS);
    this.picker = choice(
      "Problem",
      this.examples.map(({problem}) => problem.id),
      {param: `${prefix}problem`, menu: true}
    );
    this.picker.addEventListener("input", () => this.changed());
  }

  get example(): Example {
    return this.examples.find(({problem}) => problem.id === this.picker.value)!;
  }

  get ballot(): Ballot {
    return ballotOf(this.example.attempts);
  }

  get k(): number {
    return this.sliders[0].value;
  }

  get draws(): Draw[] {
    while (this.made.length < this.repeats.value)
      this.made.push(drawOf(this.example.attempts, this.k, this.made.length));
    return this.made.slice(0, this.repeats.value);
  }

  get source(): string {
    return [this.lesson?.subject!.source, `problem ${this.picker.value}`].filter(Boolean).join(", ");
  }

  /** A slider for k. All of a table's sliders move together. */
  kSlider(): Control<number> {
    const control = slider("Attempts in a draw, k", this.sizes, {param: `${this.prefix}k`, value: this.firstSize});
    control.addEventListener("input", (event) => {
      event.stopPropagation();
      for (const other of this.sliders) if (other !== control) other.value = control.value;
      this.changed();
    });
    this.sliders.push(control);
    return control;
  }

  onChange(listener: () => void): void {
    this.repeats.addEventListener("change", listener);
  }

  private changed(): void {
    this.made = [];
    this.repeats.dispatchEvent(new Event("change"));
  }
}
