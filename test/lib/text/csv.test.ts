import {csvParseRows} from "d3";
import fc from "fast-check";
import {expect, test} from "vitest";
import {csvLine, toCsv, unguarded} from "../../../src/lib/text/csv.js";

test("writes every column that any row has, and leaves the unknown empty", () => {
  expect(
    toCsv([
      {a: -1.5, b: null},
      {a: 'x,"y"', c: [1n, 2]}
    ])
  ).toBe('a,b,c\n-1.5,,\n"x,""y""",,"[""1"",2]"\n');
});

test.each(["=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "\t=1", "＝1", "-\\frac12"])(
  "guards %j, in a heading too",
  (text) => {
    expect(csvParseRows(toCsv([{[text]: text}]))).toEqual([[`'${text}`], [`'${text}`]]);
  }
);

test("a negative number stays a number, and a semicolon starts no cell", () => {
  expect(csvLine(["-12.5", "a;=1"])).toBe('-12.5,"a;=1"\n');
});

test("any text reads back exactly", () => {
  const text = fc.string({unit: fc.constantFrom(..."'=-1 a\",\n\r\t")});
  fc.assert(
    fc.property(text, (text) => unguarded(csvParseRows(csvLine([text, "end"]))[0][0]) === text),
    {seed: 1, numRuns: 1000}
  );
});
