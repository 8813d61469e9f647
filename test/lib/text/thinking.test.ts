import {expect, test} from "vitest";
import {thinkingSections} from "../../../src/lib/text/thinking.js";

const sections = (text) => thinkingSections(text).map(({start, end, thinking}) => [text.slice(start, end), thinking]);

test.each([
  ["<thinking>", "</thinking>"],
  ["<seed:think>", "</seed:think>"],
  ["<|begin_of_thought|>", "<|end_of_thought|>"],
  ["<|START_THINKING|>", "<|END_THINKING|>"],
  ["<|im_start|>think", "<|im_start|>answer"],
  ["<|channel>thought", "<channel|>"],
  ["[THINK]", "[/THINK]"],
  ["◁think▷", "◁/think▷"],
  ["<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"],
  ["analysis", "assistantfinal"]
])("%s opens thinking, and %s closes it", (open, close) => {
  const finished = [
    ["Hm", "closed"],
    ["So", false]
  ];
  expect(sections(`${open}Hm${close}So`)).toEqual(finished);
  expect(sections(`Hm${close}So`)).toEqual(finished);
  expect(sections(`${open}Hm`)).toEqual([["Hm", "open"]]);
});

test.each(["analysis shows it", "analysis_of(x)", "The analysisA is final", "a[K] < b"])(
  "%j is no thinking",
  (text) => {
    expect(sections(text)).toEqual([[text, false]]);
  }
);
