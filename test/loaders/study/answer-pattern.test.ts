import {rmSync} from "node:fs";
import {expect, test} from "vitest";
import {statsOf} from "../../../loaders/site/stats.js";
import {updateStudy} from "../../../loaders/site/update.js";
import {workspace} from "./support.js";

const here = workspace();
const {add, dump, edit, notify} = here;
const TAGS = "<answer>(.*?)</answer>";
const samples = async () => (await updateStudy(here.dir, {notify})).samples("default", "r");

test("for the kind other it gives answers and groups, and no verdict; without it they go again", async () => {
  const responses = [
    "<answer>1</answer>, no: <answer>\n(4 + 1) * 2 </answer>",
    "<answer>(4+1)*2</answer>",
    "<answer>1 0</answer>",
    "\\boxed{10}"
  ];
  const path = dump(
    "a.jsonl",
    responses.map((response, i) => ({id: "p", gold: "10", response, correct: i < 2}))
  );
  await add(path, "r", {kind: "other"});
  const plain = await samples();
  rmSync(path);
  edit("kind: other", `kind: other\n    answer_pattern: "${TAGS}"`);

  const found = await samples();
  expect(found.map(({answer, group, dumpGroup}) => [answer, group, dumpGroup])).toEqual([
    ["(4 + 1) * 2", "(4+1)*2", "(4+1)*2"],
    ["(4+1)*2", "(4+1)*2", "(4+1)*2"],
    ["1 0", "1 0", "1 0"],
    [null, null, null]
  ]);
  expect(responses[0].slice(found[0].answerStart, found[0].answerEnd)).toBe("(4 + 1) * 2");
  expect(found.map(({correct, passkCorrect, outcome}) => [correct, passkCorrect, outcome])).toEqual(
    [true, true, false, false].map((correct) => [correct, null, null])
  );
  expect((await statsOf(here.dir, notify)).runs[0].maj).toBeNull();
  expect((await updateStudy(here.dir)).view().benchmarks[0].grading.answerPattern).toBe(TAGS);

  edit(/\n *answer_pattern.*/, "");
  expect(await samples()).toEqual(plain);
});

test("for maths it takes the place of the grader's own rules, as a dump arrives and after a change", async () => {
  const responses = ["\\boxed{3} RESULT 0.5", "\\boxed{1/2}"];
  await add(
    dump(
      "a.jsonl",
      responses.map((response) => ({id: "p", gold: "1/2", response}))
    ),
    "r",
    {answerPattern: "RESULT (\\S+)"}
  );
  const outcomes = async () => (await samples()).map(({outcome}) => outcome);
  expect(await outcomes()).toEqual(["correct", "no answer"]);
  edit(/answer_pattern.*/, String.raw`answer_pattern: '\d/\d|\d(?=})'`);
  expect(await outcomes()).toEqual(["wrong", "correct"]);
});

test.each([
  ["answer_pattern: '(?P<a>x)'", /line 3: benchmarks.b.answer_pattern: Invalid regular expression/],
  ["{answer_pattern: x, last_number: true}", /cannot be used for code, or with last_number/]
])("%s is refused", async (text, message) => {
  dump("study/study.yaml", `benchmarks:\n  b:\n    ${text}\n`);
  await expect(samples()).rejects.toThrow(message);
});
