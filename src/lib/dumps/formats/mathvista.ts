// MathVista's results: its problems, keyed by id, with the response and then the verdict added to each.
import {find, findFilled} from "../columns.js";
import {has, type Format} from "../layout.js";

export const mathVista: Format = {
  name: "MathVista",
  recognise: (input) => has(input, "pid", "query", "response"),
  layout: ({head}) => ({
    columns: {
      problem: find(head, "pid"),
      question: find(head, "question", "query"),
      gold: findFilled(head, "answer"),
      response: find(head, "response"),
      // `prediction` is the extraction as it was scored: rounded, or turned into a choice.
      answer: findFilled(head, "prediction", "extraction"),
      correct: findFilled(head, "true_false")
    },
    kind: "visual",
    ignored: ["query"],
    isOwn: ({name}) => name.startsWith("metadata.")
  })
};
