// AReaL's rollout/VERSION/TASK.jsonl. `task_id` counts requests over the whole training, so it names no problem.
import {find} from "../columns.js";
import {has, type Format} from "../layout.js";
import {toNumber} from "../values.js";

export const areal: Format = {
  name: "AReaL rollouts",
  recognise: (input) => has(input, "task_id", "tail_version", "prompt", "completion"),
  layout: ({head}, {scorer}) => ({
    columns: {
      question: find(head, "prompt"),
      response: find(head, "completion"),
      correct: find(head, scorer ?? "reward"),
      step: find(head, "tail_version"),
      tokens: {
        name: "seqlen - prompt_len",
        get: (row) => (toNumber(row.seqlen) ?? NaN) - (toNumber(row.prompt_len) ?? NaN)
      }
    },
    about: null,
    ignored: ["task_id", "seqlen"]
  })
};
