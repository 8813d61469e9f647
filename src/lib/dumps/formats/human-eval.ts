// The samples that human-eval and EvalPlus take, and the results that human-eval writes: a row for each sample.
import {find, findFilled} from "../columns.js";
import {has, type Format} from "../layout.js";
import {USUAL} from "../names.js";
import {toText} from "../values.js";

export const humanEval: Format = {
  name: "human-eval",
  recognise: (input) =>
    has(input, "task_id", "completion", "result", "passed") ||
    (/^(HumanEval|Mbpp)\/\d+$/.test(toText(input.head[0]?.task_id) ?? "") &&
      (has(input, "completion") || has(input, "solution"))),
  layout: ({head}) => ({
    columns: {
      problem: find(head, "task_id"),
      response: find(head, "solution", "completion"),
      correct: findFilled(head, ...USUAL.correct)
    },
    kind: "code",
    ignored: ["result"],
    about: null,
    detail(sample, row) {
      const result = toText(row.result);
      if (sample.correct !== false || !result) return;
      // The harness keeps an exception's message but not its type, so an error cannot be told from a failed test.
      sample.outcome = result === "timed out" ? "timeout" : "wrong";
      const message = /^failed:\s*(\S.*)/s.exec(result)?.[1];
      if (message) sample.reason = message.slice(0, 200);
    }
  })
};
