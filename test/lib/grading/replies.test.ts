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
    [r`assistantanalysisSo it is \boxed{4}.`, null],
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
  Chinese: [
    [r`所以 $\boxed{4}$ 或者 $\boxed{6}$`, r`4 \text{ or } 6`],
    [r`解为 $x=\boxed{4}$，或 $x=\boxed{6}$。`, r`x=4 \text{ or } x=6`],
    [r`可能是 \boxed{4} 或 \boxed{6}。`, null],
    [r`结果是 \boxed{4}，也可能是 \boxed{6}。`, null],
    [r`结果是 4 或 \boxed{6}`, null],
    [r`结果是 \boxed{6} 或 4。`, null],
    [r`是 \boxed{4} 还是 \boxed{6}`, null],
    [r`得 \boxed{4}、\boxed{6} 与 \boxed{8}。`, r`4 \text{ and } 6 \text{ and } 8`],
    [r`半径为 \boxed{4}，所以直径与高的和为 \boxed{6}。`, "6"],
    [r`半径为 \boxed{4}，两边的和为 \boxed{6}。`, "6"],
    [r`是 \boxed{6}，而不是 \boxed{4}。`, "6"],
    ["答案是 4。不对，应该是 6。", "6"],
    ["答案是 4。我算错了。", null],
    ["故选：B。选项 A 不对。", "B"],
    ["故选AC", "AC"],
    ["故选A，C。", "A，C"],
    [r`当 a>0 时为 \boxed{4}；当 a<0 时为 \boxed{6}`, null],
    ["故答案为：$\\frac16$．", r`\frac16`],
    ["正确选项是 (B)。", "(B)"],
    ["故选项A错误。", null],
    ["所以不选 A。", null],
    ["如果答案是 4，则矛盾。", null],
    ["答案是 4？", null]
  ],
  "a box, and then a letter": [
    [`We need \\boxed{v < c}.\n\nAnswer: D`, "(D) v < c"],
    [`It is \\boxed{A}.\n\nAnswer: A`, "A"],
    [`It is \\boxed{A}.\n\nAnswer: D`, "D"],
    [`It is \\boxed{(A) 12}.\n\nAnswer: (D)`, "(D)"],
    [`We need \\boxed{v < c}.\n\nAnswer: D. No, that is wrong.`, null]
  ],
  "echoed parts of a problem": [
    [`Subproblem 0: Mass?\nSolution: \\boxed{4}.\n\nSubproblem 1: Speed?\nSolution: It is \\boxed{6}.`, "6"],
    [`Subproblem 0: Mass?\nSolution: \\boxed{4}.\n\nSubproblem 1: Speed?\nSolution: We start from`, null],
    [`Subproblem 0: Mass?\nSolution: \\boxed{6}.\n\nProblem:\nSubproblem 1: Speed?\nSolution: \\boxed{4}.`, "6"],
    [`It is \\boxed{6}.\n\nSubproblem 2: What is the speed?\nSolution: It is \\boxed{4}.`, "6"]
  ],
  "other statements": [
    ["Respuesta final: 6", "6"],
    ["Ответ: 6", "6"],
    [r`\boxed{4} или \boxed{6}`, r`4 \text{ or } 6`],
    [r`So \boxed{x} is \boxed{6}.`, "6"],
    ["Die Antwort ist nicht 4.", null],
    ["Final Answer: The rope is 6 long. I hope it is correct.", "6"],
    ["Final Answer: The rope is more than 6 long. I hope it is correct.", null],
    [r`x = \boxed{6} or 4`, null],
    ["2x+3y=6", "2x+3y=6"],
    ["2 + 2 = 4", null],
    ["$odd$", "odd"],
    ["Hmm", null]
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
    [r`It is \boxed{6}, as print({"answer": total}) shows.`, "6"],
    [r`{"answer": 1\frac{1}{2}}`, r`1\frac{1}{2}`],
    [r`{"answer": "4" or "6"}`, null],
    [r`{"answer": 4, "corrected_answer": 6}`, "6"],
    [r`{"work": "so \\boxed{4}", "answer": {"value": 6}}`, null],
    [r`For example {"answer": 4}. Now for the sum.`, null],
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
