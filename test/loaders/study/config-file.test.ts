import {expect, test} from "vitest";
import {ConfigFile} from "../../../loaders/study/config-file.js";

const read = (text) => new ConfigFile("study.yaml", text).config;
const SAMPLE = "runs:\n  a:\n    sample:\n      server: http://127.0.0.1:1/v1\n      model: m\n      n: 1\n";

test("reads the short forms", () => {
  expect(read("benchmarks:\n  b:\nruns:\n  1.10:\n  x: {parent: '1.10', dumps: {b: a.jsonl}}")).toEqual({
    benchmarks: {b: {}},
    runs: {"1.10": {}, x: {parent: "1.10", dumps: {b: [{path: "a.jsonl"}]}}}
  });
});

test.each([
  ["title: T\nrnus: {}", /line 2: There is no key “rnus”.*Did you mean runs\?/s],
  [`${SAMPLE}      temprature: 1`, /line 7: .*in runs\.a\.sample.*Did you mean temperature\?/s],
  [SAMPLE.replace("model", "modle"), /line 5: .*Did you mean model\?/s],
  [`benchmarks: {b: {}}\n${SAMPLE}      benchmarks: {b: {templat: chat}}`, /Did you mean template\?/],
  ["runs:\n  a:\n    dumps:\n      b:\n        - {path: x, map: {respons: y}}", /line 5: .*Did you mean response\?/s],
  ["runs:\n  a:\n    role: bas", /line 3: runs\.a\.role cannot be “bas”.*Did you mean base\?/s],
  ["runs:\n  base: {}\n  a:\n    parent: bsae", /line 4: .*Did you mean base\?/s],
  ["benchmarks: {aime: }\ndefault_benchmark: amie", /line 2: The default benchmark.*Did you mean aime\?/s],
  [SAMPLE.replace("      n: 1\n", ""), /line 3: runs\.a\.sample\.n is missing/],
  [`${SAMPLE}    dumps: {b: x}`, /both sample and dumps/],
  ["runs:\n  a: {}\n  a: {}", /line 3: This is not valid YAML/],
  ["runs:\n  a:\n    dumps: {b: [*.jsonl]}", /quotes/],
  ["- a list", /The file: expected object/],
  ["format: 99\nnovelty: 1", /format version 99.*newer release/s]
])("refuses %j", (text, message) => {
  expect(() => read(text)).toThrow(message);
});

test("an edit of an alias changes one place", () => {
  const file = new ConfigFile("study.yaml", "runs:\n  a: &common {role: rl}\n  b: *common\n");
  file.set(["runs", "b", "step"], 5);
  expect(read(file.text).runs).toEqual({a: {role: "rl"}, b: {role: "rl", step: 5}});
});
