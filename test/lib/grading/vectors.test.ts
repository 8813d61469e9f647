import {readFileSync} from "node:fs";
import {expect, test} from "vitest";
import {extractAnswer, graderFor} from "../../../src/lib/grading/index.js";

const cases = readFileSync(new URL("../../vectors/grading.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(cases)("$kind: $why", ({gold, response, correct}) => {
  const {answer} = extractAnswer(response);
  expect(answer !== null && graderFor({gold}).grade(answer.text).correct).toBe(correct);
});
