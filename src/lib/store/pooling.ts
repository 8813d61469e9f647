// Whether new samples may join those that a run has.
import type {Settings} from "../model/study.js";
import type {Sample} from "../model/sample.js";
import {Refusal} from "../refusal.js";
import {excerpt} from "./pairing.js";
import type {SampleRows} from "./sample-file.js";
import type {Part} from "./store-index.js";

const SETTING_NAMES: Record<keyof Settings | "step", string> = {
  model: "model",
  temperature: "temperature",
  topP: "top-p",
  maxTokens: "token limit",
  template: "prompt template",
  stopAfter: "rule for stopping early",
  step: "training step"
};

/** All that some parts say of how they were sampled. */
export type KnownSettings = Partial<Record<keyof typeof SETTING_NAMES, string | number>>;

export function settingsOf(part: Part): KnownSettings {
  const all = {...part.settings, stopAfter: stoppingOf(part), step: part.step};
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value != null));
}

/** Counts that were made under a rule cannot be summed, so no two files of them are alike. */
function stoppingOf({settings: {stopAfter}, holds, content}: Part): string {
  if (!stopAfter) return "none";
  const rule = `${stopAfter.correct} of at least ${stopAfter.atLeast}, up to ${stopAfter.n}`;
  return holds === "counts" ? `${rule}, in counts ${content.slice(0, 6)}` : rule;
}

export function checkSettings(part: Part, theirs: KnownSettings, file: string): void {
  const show = (value: string | number): string => (typeof value === "string" ? excerpt(value) : `${value}`);
  const ours = settingsOf(part);
  for (const [key, name] of Object.entries(SETTING_NAMES) as [keyof KnownSettings, string][]) {
    const [here, there] = [ours[key], theirs[key]];
    if (here === undefined || there === undefined || here === there) continue;
    throw new Refusal(
      `Its ${name} is ${show(here)}, but run ${part.run} holds samples whose ${name} is ${show(there)}. A run is one model under one setting.`,
      "Add it under another --run name.",
      file
    );
  }
}

/** The same responses with other verdicts are a rescoring, and neither a copy nor more samples. */
export async function checkVerdicts(ours: SampleRows, theirs: SampleRows, run: string, file: string): Promise<void> {
  const verdicts = async (rows: SampleRows): Promise<string> => {
    // A sum of hashes is the same in any order.
    const sums = new Map<string, number>();
    for await (const samples of rows(["trace", "dumpCorrect"])) {
      for (const {problem, trace, dumpCorrect} of samples) {
        const key = `${dumpCorrect} ${problem}`;
        sums.set(key, ((sums.get(key) ?? 0) + hashNumber(trace ?? "1")) % 2 ** 52);
      }
    }
    return [...sums].sort().join("\n");
  };
  if ((await verdicts(ours)) === (await verdicts(theirs))) return;
  throw new Refusal(
    `Run ${run} has these responses already, from another file, but with other verdicts.`,
    "To use this file's verdicts, delete the run with passk remove and add this file alone. To compare, use another --run name.",
    file
  );
}

/** A hash's first 52 bits, so that the sum of two is exact. */
export function hashNumber(hash: string): number {
  return parseInt(hash.slice(0, 13), 16);
}

/** The same text, written for the same problem, has the same key in every run. */
export function responseKey({problem, trace}: Pick<Sample, "problem" | "trace">): string {
  return `${trace} ${problem}`;
}
