// NeMo-Skills' output-rsSEED.jsonl: a file for each seed, and a row for each problem.
import {find, findFilled, type Column} from "../columns.js";
import {has, type Format} from "../layout.js";
import {toText, withReasoning} from "../values.js";

export const nemoSkills: Format = {
  name: "NeMo-Skills",
  recognise: (input) => has(input, "generation", "expected_answer") && typeof input.head[0].generation === "string",
  layout({head, file}, {scorer}, notices) {
    const judgement = findFilled(head, "judgement");
    const judged: Column | undefined = judgement && {
      name: judgement.name,
      // The harness counts a judgement that it cannot read as wrong.
      get: (row) => /judgement\W{0,6}yes/i.test(toText(judgement.get(row)) ?? "")
    };
    const symbolic = findFilled(head, "symbolic_correct", "is_correct");
    if (symbolic && judged && !scorer)
      notices.say(`Verdicts are those of “${symbolic.name}”. For the judge's, pass --scorer judgement.`);
    const seed = /output-rs(\d+)[^/\\]*$/.exec(file.name)?.[1];
    return {
      columns: {
        problem: findFilled(head, "id"),
        question: findFilled(head, "problem", "question"),
        gold: find(head, "expected_answer"),
        response: {
          name: "generation",
          get: (row) => row._full_generation ?? withReasoning(row.reasoning_content, toText(row.generation) ?? "")
        },
        answer: find(head, "predicted_answer"),
        correct: !scorer ? (symbolic ?? judged) : scorer === "judgement" ? judged : find(head, scorer),
        tokens: findFilled(head, "num_generated_tokens"),
        finish: findFilled(head, "finish_reason")
      },
      ignored: ["_full_generation", "reasoning_content"],
      seed: seed ? Number(seed) : undefined
    };
  }
};
