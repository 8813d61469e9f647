// A made-up study whose estimate of CoT-pass@k is part read.
import {labelWriter} from "../../loaders/labels/files.js";
import {newLabel} from "../../src/lib/labels/label.js";
import {problemOrder} from "../../src/lib/report/review/reading-order.js";
import {bob, hash, judge} from "../lib/report/review/fixtures.js";
import {addRows, studyFolder} from "./review-study.js";

const IDS = Array.from({length: 12}, (_, i) => `p${i}`);
export const ORDER = problemOrder(IDS).map((row) => IDS[row]);

/** Of four samples, elder has one correct, which is luck on the second and third problems read. pupil has three alike. */
const correctText = (run, problem) =>
  run === "pupil" ? "Sound: 3 + 4." : ORDER.slice(1, 3).includes(problem) ? "Lucky." : "Sound: 4 + 3.";

export async function estimateStudy(unread = [0, 2, 4]) {
  const dir = studyFolder();
  for (const [run, c] of Object.entries({elder: 1, pupil: 3})) {
    const rows = IDS.flatMap((problem) =>
      [0, 1, 2, 3].map((i) => ({
        ...{problem, question: `What is ${problem}?`, gold: "7", correct: i < c, style: i % 2 ? "odd" : "even"},
        response: i < c ? correctText(run, problem) : `2 + 2 = 5, try ${i}.`
      }))
    );
    await addRows(dir, run, rows);
  }
  const labelsOf = (reviewer, problems, opinion) =>
    problems.flatMap((problem) =>
      ["elder", "pupil"].map((run) => {
        const response = correctText(run, problem);
        return newLabel(reviewer, {benchmark: "sums", problem, trace: hash(response)}, {reasoning: opinion(response)});
      })
    );
  // The judge sees no luck. Of the first ten problems, a colleague has read all but those at the `unread` places.
  const colleague = ORDER.slice(0, 10).filter((_, place) => !unread.includes(place));
  await labelWriter(dir)([
    ...labelsOf(judge, IDS, () => "valid"),
    ...labelsOf(bob, colleague, (response) => (response === "Lucky." ? "invalid" : "valid"))
  ]);
  return dir;
}
