// Answers without text, as the Best-of-∞ study (arXiv 2509.21091) publishes them: a pair of answer and tokens each.
import {at, find} from "../columns.js";
import type {Format} from "../layout.js";
import {findProblem} from "./table.js";

export const answerPairs: Format = {
  name: "answers and lengths",
  recognise: ({head}) => Array.isArray(at(head[0], "all_answers.0")),
  layout: (input, _, notices) => ({
    columns: {
      ...findProblem(input, notices),
      answer: find(input.head, "all_answers.*.0"),
      tokens: find(input.head, "all_answers.*.1")
    }
  })
};
