// Whether new samples may join those that a run has: under the same settings, and never counted twice.
import type {Sample, Settings} from "../model.js";
import {Refusal} from "../refusal.js";
import {excerpt} from "./pairing.js";
import {readSamples, type Count} from "./sample-file.js";
import type {Platform} from "./storage.js";
import type {Part} from "./store-index.js";
import type {Store} from "./store.js";

const SETTING_NAMES: Record<keyof Settings | "step", string> = {
  model: "model",
  temperature: "temperature",
  topP: "top-p",
  maxTokens: "token limit",
  template: "prompt template",
  step: "training step"
};

export function checkSettings(part: Part, other: Part, file: string): void {
  const [ours, theirs] = [part, other].map(({settings, step}) => ({...settings, step}));
  for (const [key, name] of Object.entries(SETTING_NAMES) as [keyof typeof ours, string][]) {
    if (ours[key] == null || theirs[key] == null || ours[key] === theirs[key]) continue;
    const show = (value: string | number): string => (typeof value === "string" ? excerpt(value) : `${value}`);
    throw new Refusal(
      `Its ${name} is ${show(ours[key])}, but run ${part.run} holds samples whose ${name} is ${show(theirs[key])}. A run is one model under one setting.`,
      "Add it under another --run name.",
      file
    );
  }
}

/** Responses of a few words, like bare verdicts, can be the same by chance. */
const TELLING_LENGTH = 20;

export function isTelling(samples: Sample[]): boolean {
  const length = samples.reduce((sum, sample) => sum + (sample.length ?? -Infinity), 0);
  return samples.length > 0 && length >= TELLING_LENGTH * samples.length;
}

/**
 * The same for the same responses in any order. Where the text is too short to tell two seeds apart, so do the order
 * within a problem, the seeds in the rows, and a seed in the file's name.
 */
export function contentHash(
  {sha256}: Platform,
  samples: Sample[],
  counts: (Count & {seed?: string})[],
  {temperature}: Settings,
  file = ""
): string {
  const telling = isTelling(samples);
  const lines = new Map<string, string[]>();
  const note = (problem: string, line: string): void =>
    void (lines.get(problem)?.push(line) ?? lines.set(problem, [line]));
  for (const {problem, trace, dumpCorrect, dumpAnswer, seed, tokens} of samples) {
    note(problem, telling ? trace! : JSON.stringify([trace ?? [dumpCorrect, dumpAnswer, tokens], seed]));
  }
  for (const {problem, n, c, seed} of counts) note(problem, JSON.stringify([c, n, seed]));
  const hashes = [...lines].map(([problem, own]) => sha256(`${problem}\n${(telling ? own.sort() : own).join("\n")}`));
  const named = telling ? undefined : /.*(?<![a-z])(?:seed|rs)[-_=]?(\d+)/i.exec(file)?.[1];
  return sha256(`${temperature} ${named}\n${hashes.sort().join("")}`).slice(0, 32);
}

/** The same responses with other verdicts are a rescoring, and neither a copy nor more samples. */
export async function checkVerdicts(store: Store, samples: Sample[], twin: Part, file: string): Promise<void> {
  const verdicts = (some: Sample[]): string[] =>
    some.map((sample) => `${responseKey(sample)} ${sample.dumpCorrect}`).sort();
  if (samples.every(({dumpCorrect}) => dumpCorrect === null)) return;
  if (verdicts(samples).join() === verdicts(await readSamples(store.storage, twin.samples)).join()) return;
  throw new Refusal(
    `Run ${twin.run} has these responses already, from another file, but with other verdicts.`,
    "To use this file's verdicts, delete the run with passk remove and add this file alone. To compare, use another --run name.",
    file
  );
}

/** The same text, written for the same problem, has the same key in every run. */
export function responseKey({problem, trace}: Pick<Sample, "problem" | "trace">): string {
  return `${trace} ${problem}`;
}

/** A model that seldom repeats itself within a file does not repeat most of another file by chance. */
const VARIED = 0.8;
const MOST = 0.9;

/**
 * The parts of `gone`, whose files no longer exist, that these samples take over: a file that was renamed and then
 * extended. Any other part that holds these samples, or that they hold, is refused.
 */
export async function takenOver(
  store: Store,
  samples: Sample[],
  pool: Part[],
  gone: Part[],
  file: string
): Promise<Part[]> {
  // Of two parts of one size, one holds the other only if they are the same.
  const others = pool.filter(({size, holds}) => size !== samples.length && holds === "traces");
  if (others.length === 0 || !isTelling(samples)) return [];
  const ours = new Set(samples.map(responseKey));
  const taken: Part[] = [];
  for (const part of others) {
    const theirs = await store.responsesOf(part);
    const shared = theirs.filter((key) => ours.has(key));
    const larger = part.size > samples.length;
    if (new Set(shared).size < MOST * (larger ? ours.size : VARIED * part.size)) continue;
    if ((larger ? new Set(theirs).size / part.size : ours.size / samples.length) < VARIED) continue;
    if (!larger && shared.length === part.size && gone.includes(part)) taken.push(part);
    else {
      const other = store.index.sources.find((source) => source.part === part.id)?.file ?? "another file";
      throw new Refusal(
        `${shared.length} of the responses of ${other} are also here, so run ${part.run} would count them twice.`,
        `Keep only the larger file. If the run has the smaller, delete that file, or the run with passk remove, and add the larger.`,
        file
      );
    }
  }
  return taken;
}
