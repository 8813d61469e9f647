// A made-up study for the workbench and the judge: its audit queue has six traces, over three problems.
import {join} from "node:path";
import {addDumps} from "../../loaders/study/add.js";
import {scratch, writeDump} from "./study.js";

export const LUCKY = "First add them.\n\n195 + 367 + 562 + 900 = 1924\n\nWait, so the answer is \\boxed{7}.";

const sound = (word) => `Start with ${word}.\n\nThen $3 + 4 = 7$.\n\nThe answer is \\boxed{7}.`;
const many = (word) => Array.from({length: 40}, (_, i) => sound(`${word} ${i}`));

/** The correct traces, of 48. `alone` is solved by the parent only, which makes the curves cross. */
export const CORRECT = {
  elder: {alone: [LUCKY], both: [sound("ant"), sound("bee")], easy: many("cat").slice(0, 10), third: [sound("fox")]},
  pupil: {alone: [], both: [sound("dog"), sound("eel")], easy: many("gnu"), third: many("hen")}
};

export function dumpRows(run) {
  return Object.entries(CORRECT[run]).flatMap(([problem, correct]) =>
    Array.from({length: 48}, (_, i) => ({
      problem,
      question: `What is the ${problem} number?`,
      gold: "7",
      solution: "Add three and four.",
      response: correct[i] ?? `${i % 2 ? "Wait, wait." : "2 + 2 = 5."} ${"a".repeat(40)}! So \\boxed{${100 + i}}.`,
      correct: i < correct.length
    }))
  );
}

export async function addRows(dir, run, rows, options = {}) {
  const file = writeDump(join(dir, "..", `${run}.jsonl`), rows);
  await addDumps(dir, [file], {run, role: run === "elder" ? "base" : "rl", benchmark: "sums", notify() {}, ...options});
}

export const studyFolder = () => join(scratch(), "study");

export async function reviewStudy() {
  const dir = studyFolder();
  for (const run of ["elder", "pupil"]) await addRows(dir, run, dumpRows(run));
  return dir;
}
