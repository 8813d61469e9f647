// @vitest-environment jsdom
import {expect, test} from "vitest";
import {cellOf} from "../../../../src/components/pages/traces/sample-table.js";

test("a number in the table of samples keeps all of its whole digits", () => {
  const values = [123456, -123456, 12345.6, -98765.432, 0.123456, 0.00001234];
  expect(values.map(cellOf)).toEqual(["123,456", "-123456", "12345.6", "-98765.43", "0.1235", "0.00001234"]);
});
