// Model-labelled cases of where a response's answer stands, each kind with its near misses.
import {describe, expect, test} from "vitest";
import {extractAnswer} from "../../../src/lib/grading/index.js";

const r = String.raw;
const ANALYSIS = "<|channel|>analysis<|message|>";
const FINAL = "<|end|><|start|>assistant<|channel|>final<|message|>";

const KINDS = {
  "gpt-oss channels": [
    [r`${ANALYSIS}It is \boxed{4}.${FINAL}The answer is 6.<|return|>`, "6"],
    [r`${ANALYSIS}It is \boxed{4}.${FINAL}I cannot tell.`, null],
    [r`${ANALYSIS}It is \boxed{4}.<|end|>`, null],
    [r`${ANALYSIS}Hm.<|end|><|start|>assistant<|channel|>commentary to=python<|message|>print(r"\boxed{4}")`, null],
    [r`${ANALYSIS}Hm.${FINAL}\boxed{6}<|end|><|start|>user<|message|>And twice that? \boxed{12}`, "6"],
    [r`It is \boxed{4}.${FINAL}No idea.`, null],
    [r`analysisSo it is \boxed{4}.`, null],
    [r`So it is \boxed{4}.assistantfinalNo idea.`, null],
    [r`analysisTry \boxed{4}.assistantfinalIt is \boxed{6}.`, "6"],
    [r`analysis of the cases gives \boxed{6}.`, "6"],
    [r`It is \boxed{6}.<|end|><|assistant|>It is \boxed{4}.`, "6"]
  ],
  "other thinking markers": [
    [r`[THINK]It is \boxed{4}.`, null],
    [r`Sure. [THINK]It is \boxed{4}.`, null],
    [r`It is \boxed{4}.[/THINK]I give up.`, null],
    [r`[THINK]Hm.[/THINK]It is \boxed{6}.`, "6"],
    [r`◁think▷It is \boxed{4}.`, null],
    [r`<seed:think>It is \boxed{4}.</seed:think>6`, "6"],
    [r`<|channel>thought It is \boxed{4}.<channel|>6<turn|>`, "6"],
    [`[THINK]It is \\boxed{4}.\nProblem: add 2 and 4.\nOh.[/THINK]6`, "6"]
  ],
  "an empty last box": [
    [r`First \boxed{4}. After the recount it is $\boxed{ }$.`, null],
    [r`The answer is 4. Final answer: \boxed{?}`, null],
    [r`First \boxed{4}. So: \[ \boxed{\text{}} \]`, null],
    [r`It is \boxed{6}, written inside $\boxed{}$ as asked.`, "6"],
    [r`Fill 2 + \boxed{} = 8. The answer is 6.`, "6"],
    [r`Fill 2 + \boxed{} = 8. It is \boxed{6}.`, "6"]
  ],
  JSON: [
    [r`{"answer": 6}`, "6"],
    [r`{"answer": 1,250, "unit": "m"}`, "1,250"],
    [r`{'work': "it's easy", 'answer': '6'}`, "6"],
    [r`{"answer": "\frac{1}{6}"}`, r`\frac{1}{6}`],
    [r`{"answer": "$\\boxed{\\sqrt{6}}$"}`, r`\sqrt{6}`],
    [r`{"answer": "\u03c0/6"}`, "π/6"],
    [r`{"answer": ["A", "C"]}`, "A, C"],
    [r`{"answer": "She has 6 pens."}`, "6"],
    [r`{"answer": "6", "draft": "it is \boxed{4}"}`, "6"],
    [r`{"work": "The answer is 4, or so {I thought", "answer": "6"}`, "6"],
    [r`{"work": "say \"answer\": \"4\"", "answer": "6"}`, "6"],
    [r`{"final_answer": 6, "answer": 4}`, "6"],
    [r`{"steps": [{"answer": 4}], "total": 6}`, null],
    [r`{"wrong_answer": 4}`, null],
    [r`{"work": "so \\boxed{4}", "answer": null}`, null],
    [r`{"answer": "12`, null],
    [r`{"answer": 12`, null],
    [r`[{"answer": 4}, {"answer": 6}]`, "4, 6"],
    [r`{"answer": 4} No, that is wrong.`, null],
    [r`{"answer": 4} Wait, I misread. It is \boxed{6}.`, "6"],
    [r`It is \boxed{6}. I should reply with {"answer": "..."}.`, "6"],
    [r`<think>{"answer": 4}`, null],
    [`{"answer": 6}\n\nQuestion: What is 2 + 2?\n{"answer": 4}`, "6"]
  ]
};

describe.each(Object.entries(KINDS))("%s", (_, cases) => {
  test.each(cases)("%j gives %j", (response, answer) => {
    expect(extractAnswer(response).answer?.text ?? null).toBe(answer);
  });
});
