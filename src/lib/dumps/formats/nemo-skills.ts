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
      get: (row) => isJudgedCorrect(toText(judgement.get(row)) ?? "")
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

/** A judge may quote its instructions first, so its last word stands. The harness counts what it cannot read as wrong. */
function isJudgedCorrect(judgement: string): boolean {
  const last = (pattern: RegExp) => [...judgement.matchAll(pattern)].at(-1)?.[1].toLowerCase();
  const word = last(/judgement\W{0,6}(yes|no)/gi) ?? last(/\\boxed\s*\{\s*((?:in)?correct)\s*\}/gi);
  return word ? word === "yes" || word === "correct" : Number(last(/<points>\s*(\d+)\s*out of 7/gi)) >= 6;
}
