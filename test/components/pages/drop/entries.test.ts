import {expect, it} from "vitest";
import {likelyBase, runName} from "../../../../src/components/pages/drop/entries.js";

it.each([
  [
    ["base.jsonl.gz", "rl.csv"],
    ["base", "rl"]
  ],
  [
    ["out/base/x_seed1.jsonl", "out/base/x_seed2.jsonl", "out/rl/x_seed1.jsonl"],
    ["base", "base", "rl"]
  ],
  [
    ["output-rs0.jsonl", "output-rs1.jsonl"],
    ["output", "output"]
  ],
  [
    ["step-100/raw.jsonl", "step-300/raw.jsonl"],
    ["step-100", "step-300"]
  ],
  [
    ["raw.jsonl", "raw.jsonl (2)"],
    ["raw", "raw (2)"]
  ]
])("pools only seeds among %j", (paths, names) => {
  expect(paths.map((path) => runName(path, paths))).toEqual(names);
});

it("guesses the base run from a whole word of its name", () => {
  expect([likelyBase(["database", "qwen_base"]), likelyBase(["a", "b"])]).toEqual(["qwen_base", "a"]);
});
