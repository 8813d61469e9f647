import {readFileSync} from "node:fs";
import {describe, expect, test} from "vitest";
import {graderFor, gradeResponse} from "../../../src/lib/grading/index.js";

describe.each(["vectors/grading.jsonl", "fixtures/grading/cases.jsonl"])("%s", (file) => {
  const cases = readFileSync(new URL(`../../${file}`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

  test.each(cases)("$kind: $gold against $response", ({gold, response, correct}) => {
    expect(gradeResponse(graderFor({gold}), response)).toMatchObject({correct});
  });

  test("every gold equals itself", () => {
    expect(cases.filter(({gold}) => !graderFor({gold}).grade(gold).correct).map(({gold}) => gold)).toEqual([]);
  });
});
