// @vitest-environment jsdom
import fc from "fast-check";
import {expect, test, vi} from "vitest";
import {curveChart} from "../../../src/components/charts/curves.js";
import {histogramChart} from "../../../src/components/charts/histogram.js";
import {spread} from "../../../src/components/charts/labels.js";

const curves = [
  {
    name: "base",
    colour: "var(--run-0)",
    k: [1, 2, 4],
    value: [0.2, 0.5, 0.8],
    lower: [0.1, 0.4, 0.7],
    upper: [0.3, 0.6, 0.9]
  },
  {name: "rl", colour: "var(--run-1)", k: [1, 2, 4], value: [0.5, 0.7, 0.79], dashed: true}
];

test.each([
  ["curves", () => curveChart(curves, {width: 480, k: 2})],
  ["one-sample", () => curveChart([{...curves[1], k: [1], value: [0.5]}], {width: 320})],
  [
    "histogram",
    () =>
      histogramChart([{name: "base", colour: "var(--run-0)", bins: [3, 2, 0, 0, 0, 1, 0, 0, 0, 0, 0, 4]}], {width: 320})
  ]
])("draws %s", async (name, draw) => {
  const warn = vi.spyOn(console, "warn");
  await expect(draw().outerHTML).toMatchFileSnapshot(`__snapshots__/${name}.svg`);
  expect(warn).not.toHaveBeenCalled();
});

test("the marker moves to k on each curve, and leaves when k is out of range", () => {
  const chart = curveChart(curves, {width: 480});
  const heights = () =>
    [...chart.querySelectorAll(".k-marker circle")].map((dot) => chart.scale("y").invert(+dot.getAttribute("cy")));
  chart.setK(2);
  expect(heights()).toEqual([expect.closeTo(0.5), expect.closeTo(0.7)]);
  chart.setK(8);
  expect(heights()).toEqual([]);
});

test("labels move as little as they can", () => {
  expect(spread([50, 52, 90], [10, 10, 10], 0, 100)).toEqual([46, 56, 90]);
});

test("labels keep their order, stay in the frame and never overlap", () => {
  const label = fc.record({target: fc.integer({min: 0, max: 300}), size: fc.integer({min: 10, max: 30})});
  fc.assert(
    fc.property(fc.array(label, {maxLength: 10}), (labels) => {
      const centres = spread(
        labels.map(({target}) => target),
        labels.map(({size}) => size),
        0,
        300
      );
      let edge = 0;
      for (const {size, centre} of labels
        .map((each, i) => ({...each, centre: centres[i]}))
        .sort((a, b) => a.target - b.target)) {
        expect(centre - size / 2).toBeGreaterThan(edge - 1e-9);
        edge = centre + size / 2;
      }
      expect(edge).toBeLessThan(300 + 1e-9);
    }),
    {seed: 1}
  );
});
