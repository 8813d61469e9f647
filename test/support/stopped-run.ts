import {UNKNOWN} from "../../src/lib/model/sample.js";
import type {StopRule} from "../../src/lib/model/study.js";
import type {StoredRun} from "../../src/lib/report/schema.js";
import {countRun, type Alike} from "../../src/lib/report/tally.js";

/** Samples with these verdicts, such as "0110". A wrong one has twice the tokens, and no answer. */
export function samplesWith(outcomes: string): (Alike & {trace: string})[] {
  return Array.from(outcomes, (digit, i) => {
    const right = digit === "1";
    return {...UNKNOWN, trace: `t${i}`, passkCorrect: right, group: right ? "1" : null, tokens: right ? 10 : 20};
  });
}

/** A run whose sampling stopped early, from the verdicts of each problem's samples. */
export function stoppedRun(run: string, problems: string[], stopAfter: StopRule): StoredRun {
  const each = problems.map((outcomes) => ({samples: samplesWith(outcomes), repeated: 0}));
  return countRun({run, holds: "traces", settings: {}, regrade: false, stopAfter}, {votes: true}, each).summary;
}
