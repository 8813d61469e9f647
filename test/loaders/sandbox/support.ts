import {codeRunner} from "../../../loaders/sandbox/index.js";
import {sandboxFault} from "../../../scripts/ensure-sandbox.js";
import {scratch} from "../../support/study.js";

export const noSandbox = (await sandboxFault()) !== null;

const PROMPT = 'def f(x):\n    """Twice x."""\n';

/** One task in each form, as a problem set's row. */
export const ROWS = {
  humaneval: {
    task_id: "twice",
    prompt: PROMPT,
    entry_point: "f",
    canonical_solution: "    return 2 * x\n",
    test: "def check(candidate):\n    assert candidate(1) == 2\n    assert candidate(x=-4) == -8, 'negative'\n"
  },
  evalplus: {
    task_id: "twice",
    prompt: PROMPT,
    entry_point: "f",
    canonical_solution: "    return 2 * x\n",
    base_input: "[[1], [2]]",
    plus_input: "[[-4]]",
    atol: 0
  },
  method: {
    question_id: "twice",
    question_content: "Return twice x.",
    public_test_cases: JSON.stringify([{input: "1", output: "2", testtype: "functional"}]),
    private_test_cases: JSON.stringify([{input: "-4", output: "-8", testtype: "functional"}]),
    metadata: '{"func_name": "f"}'
  },
  stdin: {
    question_id: "twice",
    question_content: "Print twice the input.",
    public_test_cases: JSON.stringify([{input: "1\n", output: "2\n", testtype: "stdin"}]),
    private_test_cases: JSON.stringify([{input: "-4\n", output: "-8\n", testtype: "stdin"}]),
    metadata: "{}"
  }
};

/** Each response's outcome and reason, as one text. All go through one sandbox, in order. */
export async function graded(row, responses, {tests = "plus", study = scratch(), said = [], ...options} = {}) {
  const run = codeRunner(study, {jobs: 1, output: {write: (text) => said.push(text)}, ...options});
  async function* jobs() {
    for (const response of responses) yield {problem: {id: "p", tests: row, columns: {}}, response};
  }
  const verdicts = await run(jobs(), responses.length, tests);
  return verdicts.map(({outcome, reason}) => `${outcome} | ${reason}`);
}

export async function outcomes(...given) {
  return (await graded(...given)).map((text) => text.split(" | ")[0]);
}
