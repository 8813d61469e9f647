// The command that a refusal offers. It is offered only after it has been tried on the file.
import {Refusal} from "../refusal.js";
import {shellWord, Unclear} from "./errors.js";
import type {Dump, DumpFile, ReadOptions} from "./types.js";

/** How many remedies are tried, and how far into the file. */
const [MOST_TRIALS, MOST_RECORDS] = [8, 50_000];

type Open = (options: ReadOptions) => Promise<{dump: Dump; doubts?: {isContradicted: boolean}}>;

/** The refusal, with a whole command added to its fix if one of its remedies works. */
export async function withCommand(refusal: Unclear, file: DumpFile, given: ReadOptions, open: Open): Promise<Refusal> {
  const after = ({remedies}: Unclear, options: ReadOptions): ReadOptions[] =>
    remedies.map(({map, ...rest}) => ({...options, ...rest, map: {...options.map, ...map}}));
  const waiting = after(refusal, given);
  for (let trials = 0, options; trials < MOST_TRIALS && (options = waiting.shift()); trials++) {
    try {
      const outcome = await trial(await open(options));
      if (outcome === "contradicted") continue;
      const lead =
        outcome === "reads" ? "This command reads the file:" : "This command reads it, given a file of its problems:";
      const words = [...wordsOf(file, options), ...(outcome === "reads" ? [] : ["--problems", "PROBLEMS"])];
      refusal.message += `\n${lead}\n  ${words.map(shellWord).join(" ")}`;
      return Object.assign(refusal, {fix: refusal.message.slice(refusal.message.lastIndexOf(refusal.fix))});
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error instanceof Unclear) waiting.unshift(...after(error, options));
    }
  }
  return refusal;
}

async function trial({dump, doubts}: Awaited<ReturnType<Open>>): Promise<"reads" | "ungraded" | "contradicted"> {
  let [count, isGraded] = [0, true];
  for await (const {problem, samples} of dump.records) {
    isGraded &&= problem.gold !== undefined || samples.every(({correct}) => correct !== undefined);
    if (++count >= MOST_RECORDS) break;
  }
  return doubts?.isContradicted ? "contradicted" : isGraded ? "reads" : "ungraded";
}

function wordsOf(file: DumpFile, {study = "study", run = "NAME", map = {}, scorer, keepWhole}: ReadOptions): string[] {
  return [
    ...["passk", "add", study, file.name, "--run", run],
    ...Object.entries(map).flatMap(([field, column]) => ["--map", `${field}=${column}`]),
    ...(scorer ? ["--scorer", scorer] : []),
    ...(keepWhole ? ["--keep-whole-records"] : [])
  ];
}
