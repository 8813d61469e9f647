// A made-up study whose dumps have columns of their own, whose graders differ, and whose reviewer overrules them.
import {join} from "node:path";
import {openReport} from "../../loaders/site/report.js";
import {addDumps} from "../../loaders/study/add.js";
import {newLabel} from "../../src/lib/labels/label.js";
import {formatEvents} from "../../src/lib/labels/log.js";
import {scratch, writeDump} from "./study.js";

/** Of each problem's 8 samples, how many are right. They are the first. */
export const RIGHT = {base: [1, 2, 0, 8, 3, 4], early: [2, 4, 0, 8, 1, 4], late: [8, 8, 0, 8, 0, 6]};

/**
 * Problem i has the gold 40 + i. Even samples have the strategy beam, and sample j has the score j / 8.
 * - The dump reads 41, and so "wrong", in sample 1 of p0 by base, whose text boxes 40.
 * - Sample 7 of p2 by early has the gold only as its last number, and sample 6 hedges.
 * - Samples 4 and 5 of p4 by late have one text.
 */
export function columnRows(run) {
  return RIGHT[run].flatMap((right, i) =>
    Array.from({length: 8}, (_, j) => {
      const answer = j < right ? 40 + i : 90 + (j % 3);
      const special = {
        "base 0 1": {response: "Halving 80 gives \\boxed{40}.", extracted_answer: "41"},
        "early 2 7": {response: "Counting on, we arrive at 42 after a while", extracted_answer: null},
        "early 2 6": {response: "It is \\boxed{42 or 43}.", extracted_answer: null},
        "late 4 5": {response: "Try 4 by late, wait: \\boxed{91}.", extracted_answer: "91"}
      }[`${run} ${i} ${j}`];
      return {
        ...{problem: `p${i}`, question: `What is 40 + ${i}?`, gold: `${40 + i}`, level: i < 3 ? "low" : "high"},
        ...{response: `Try ${j} by ${run}${j > 3 ? ", wait" : ""}: \\boxed{${answer}}.`, extracted_answer: `${answer}`},
        ...{correct: j < right, tokens: 10 + j, strategy: j % 2 ? "greedy" : "beam", rm_score: j / 8},
        ...special
      };
    })
  );
}

/** A reviewer finds sample 0 of p4 by early wrong after all, and sample 1 of p0 by base right. */
export async function columnsStudy(folder = scratch()) {
  const dir = join(folder, "study");
  writeDump(join(dir, "study.yaml"), "title: Made-up columns\nsimulated: true\n");
  const facts = {base: {role: "base"}, early: {role: "rl", step: 1}, late: {role: "rl", step: 2}};
  const dumps = scratch();
  for (const [run, more] of Object.entries(facts)) {
    const dump = writeDump(join(dumps, `${run}.jsonl`), columnRows(run));
    await addDumps(dir, [dump], {run, benchmark: "sums", map: {answer: "extracted_answer"}, notify() {}, ...more});
  }
  const report = await openReport(dir);
  const label = async (problem, run, number, opinion) => {
    const {samples} = await report.problem("sums", problem);
    const {trace} = samples.find((each) => each.run === run && each.sample === number);
    return newLabel({name: "a test", kind: "person"}, {benchmark: "sums", problem, trace}, opinion);
  };
  const labels = [
    await label("p4", "early", 0, {reasoning: "invalid", correct: false, note: "Only a guess"}),
    await label("p0", "base", 1, {reasoning: "valid", correct: true}),
    await label("p1", "early", 0, {reasoning: "valid"}),
    await label("p1", "early", 1, {reasoning: "invalid"})
  ];
  writeDump(join(dir, "labels", "test.jsonl"), formatEvents(labels));
  return dir;
}
