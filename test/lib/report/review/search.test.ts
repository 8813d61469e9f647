import {expect, it} from "vitest";
import {locateTraces, scanBlocks, taskTexts} from "../../../../src/lib/report/review/scan.js";
import {compileQuery, findMatches} from "../../../../src/lib/report/review/search.js";
import {tinyReport} from "./fixtures.js";

const count = (text, query) => findMatches(text, compileQuery({regex: false, matchCase: false, ...query}))?.count ?? 0;

it("counts text, or a regular expression", () => {
  expect(count("Wait, wait. Await", {text: "wait"})).toBe(3);
  expect(count("Wait, wait. Await", {text: "Wait", matchCase: true})).toBe(1);
  expect(count("Wait, wait. Await", {text: "\\bwait\\b", regex: true})).toBe(2);
  expect(count("\\boxed{(1+2)} a", {text: "\\boxed{(1+"})).toBe(1);
  expect(count("abc", {text: "x*", regex: true})).toBe(0);
  expect(() => count("", {text: "(", regex: true})).toThrow("This is not a regular expression");
});

it("pairs each sample in the scope with its own text", async () => {
  const report = await tinyReport({base: {p: ["-a", "+b"], q: ["+é"], r: ["+d"]}, rl: {p: ["+e", "-f", "+g"]}});
  const found = [];
  const {blocks} = await locateTraces(report, {benchmark: "b", problems: ["p", "q"], verdict: "correct"});
  for await (const batch of scanBlocks(report, blocks, taskTexts)) {
    found.push(...batch.map(([{run, problem, sample}, text]) => `${run} ${problem} ${sample} ${text}`));
  }
  expect(found).toEqual(["base p 1 +b", "rl p 0 +e", "rl p 2 +g", "base q 0 +é"]);
});
