import {greatest} from "d3-array";
import type {Role, RunInfo} from "../../lib/model/study.js";
import {runsIn, trainingOf, trainingsOf, type Training} from "../../lib/model/training.js";

const PALETTE_SIZE = 8;
const GREY = "var(--muted)";

/** The same in the paper's figures, in a simulation, and for a study's longest training of each role. */
export const ROLE_COLOURS: Record<Role, string> = {
  base: seriesColour(0),
  rl: seriesColour(1),
  distilled: seriesColour(2),
  instruct: seriesColour(3)
};

/** A CSS colour that follows light and dark. Past the palette's end, its colours return twice, nearer the text's. */
export function seriesColour(index: number): string {
  const round = Math.floor(index / PALETTE_SIZE) % 3;
  return mixed(`var(--run-${index % PALETTE_SIZE})`, 100 - 25 * round, "var(--ink)");
}

type Coloured = Pick<RunInfo, "name" | "role"> & Partial<RunInfo>;

/** Each training's colour, by its name. Give it all of `manifest.runs`. */
export function trainingColours(runs: readonly Coloured[]): (training: string) => string {
  const colours = new Map(Array.from(paint(runs), ([{name}, colour]) => [name, colour]));
  return (training) => colours.get(training) ?? GREY;
}

/**
 * Each run's colour. Give it all of `manifest.runs`, so that a run has one colour on every page. The last checkpoint
 * of a training has the training's colour, and earlier ones are greyer. Seeds share their checkpoint's.
 * @param pair Two runs of one training could hardly be told apart. Where they are compared, the parent is grey.
 */
export function runColours(
  runs: readonly Coloured[],
  pair?: {run: string; parent: string | null}
): (run: string) => string {
  const colours = new Map<string, string>();
  for (const [training, colour] of paint(runs)) {
    const last = training.checkpoints.length - 1;
    training.checkpoints.forEach(({runs: seeds}, i) => {
      const strength = i === last ? 100 : Math.round(45 + (55 * i) / last);
      for (const {name} of seeds) colours.set(name, mixed(colour, strength, GREY));
    });
    const members = runsIn(training).map(({name}) => name);
    if (pair?.parent && members.includes(pair.run) && members.includes(pair.parent))
      colours.set(pair.run, colour).set(pair.parent, GREY);
  }
  return (run) => colours.get(run) ?? GREY;
}

/** For a starting model, beside whole trainings. One that is itself a checkpoint has a shade of its training's. */
export function startColour(runs: readonly RunInfo[], start: string): string {
  return (trainingOf(trainingsOf(runs), start)?.checkpoints.length ?? 1) > 1 ? GREY : runColours(runs)(start);
}

function paint(runs: readonly Coloured[]): Map<Training, string> {
  const trainings = trainingsOf(runs.map((run) => ({parent: null, step: null, algorithm: null, ...run})));
  const colours = new Map<Training, string>();
  for (const [role, colour] of Object.entries(ROLE_COLOURS)) {
    const ofRole = trainings.filter((training) => runsIn(training)[0].role === role);
    const longest = greatest(ofRole, ({checkpoints}) => checkpoints.at(-1)?.step ?? 0);
    if (longest) colours.set(longest, colour);
  }
  const taken = new Set(colours.values());
  let next = 0;
  for (const training of trainings.filter((each) => !colours.has(each))) {
    while (taken.has(seriesColour(next))) next++;
    colours.set(training, seriesColour(next++));
  }
  return colours;
}

function mixed(colour: string, percent: number, other: string): string {
  return percent === 100 ? colour : `color-mix(in oklab, ${colour} ${percent}%, ${other})`;
}

/** A run's name in its colour, so that prose is its own legend. */
export function runName(name: string, colour: string): HTMLElement {
  const word = Object.assign(document.createElement("span"), {className: "run", textContent: name});
  word.style.color = colour;
  // A name such as step-100 would break at its hyphen. A long one has to.
  if (/^\S{1,11}$/.test(name)) word.style.whiteSpace = "nowrap";
  return word;
}

/** Marks a run's name in a computed sentence, for `withRuns` to colour. A run may be called "the". */
export const marked = (run: string): string => `\uE002${run}\uE002`;

export function withRuns(text: string, colour: (run: string) => string): HTMLElement {
  const sentence = document.createElement("span");
  sentence.append(...text.split("\uE002").map((part, i) => (i % 2 ? runName(part, colour(part)) : part)));
  return sentence;
}
