// The forms that a code problem's tests come in, told by the fields of its row.
import type {Problem} from "../../model/study.js";
import {Refusal} from "../../refusal.js";

/** In order of preference, since a row of HumanEval+ has HumanEval's fields too. */
const FORMS = {
  evalplus: {
    needs: ["entry_point", "canonical_solution", "base_input"],
    reads: ["task_id", "prompt", "plus_input", "atol"]
  },
  humaneval: {needs: ["entry_point", "test"], reads: ["prompt", "canonical_solution"]},
  livecodebench: {needs: ["public_test_cases"], reads: ["private_test_cases", "metadata"]}
};

export interface Tests {
  form: keyof typeof FORMS;
  /** The fields that a verdict depends on. */
  row: Record<string, unknown>;
}

export function testsOf({id, tests = {}}: Pick<Problem, "id" | "tests">): Tests {
  for (const [form, {needs, reads}] of Object.entries(FORMS)) {
    if (!needs.every((field) => tests[field] && typeof tests[field] === "string")) continue;
    const row = Object.fromEntries([...needs, ...reads].map((field) => [field, tests[field]]));
    return {form: form as Tests["form"], row};
  }
  const forms = Object.values(FORMS).map(({needs}) => needs.join(", "));
  throw new Refusal(
    "Its tests are in no form that can be run.",
    `Give each problem the fields of HumanEval+ and MBPP+ (${forms[0]}), of HumanEval (${forms[1]}) or of LiveCodeBench (${forms[2]}).`,
    `problem ${id}`
  );
}
