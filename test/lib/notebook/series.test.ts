import {expect, test} from "vitest";
import {barSeries, lineSeries, passSeries, shapeOf} from "../../../src/lib/notebook/series.js";

const shape = (rows) => shapeOf(Object.keys(rows[0]), rows);
const brief = (series) => series.map(({name, x, y}) => [name, x, y]);

test("lines fold the value columns, sort by x and skip the unknown", () => {
  const rows = [
    {set: "s", run: "a", k: 2, pass: 0.5, maj: null},
    {set: "s", run: "a", k: 1, pass: 0.25, maj: 0.25},
    {set: "s", run: "b", k: 1, pass: 0, maj: null}
  ];
  expect(brief(lineSeries(shape(rows)))).toEqual([
    ["a · pass", [1, 2], [0.25, 0.5]],
    ["a · maj", [1], [0.25]],
    ["b · pass", [1], [0]]
  ]);
});

test("a column's name is only ever text", () => {
  expect(brief(barSeries(shape([{'"]);throw 1;//': 3}])))).toEqual([['"]);throw 1;//', [0], [3]]]);
});

test("pass@k is the mean over problems, up to the smallest n", () => {
  const [{name, x, y}] = passSeries(
    shape([
      {run: "a", problem: "p", n: 2, c: 1},
      {run: "a", problem: "q", n: 4, c: 1}
    ])
  );
  expect([name, x, y]).toEqual(["a", [1, 2], [0.375, 0.75]]);
});

test("a chart that would mislead is refused", () => {
  expect(() =>
    lineSeries(
      shape([
        {x: 1, y: 1},
        {x: 1, y: 2}
      ])
    )
  ).toThrow("several values at one x");
  expect(() => barSeries(shape([{y: 1}, {y: 2}]))).toThrow("Several rows");
  expect(() => passSeries(shape([{n: 2, c: 3}]))).toThrow("c from 0 to n");
});
