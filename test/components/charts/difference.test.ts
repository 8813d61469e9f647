// @vitest-environment jsdom
import {expect, test} from "vitest";
import {differenceChart} from "../../../src/components/charts/difference.js";
import {compareCounts} from "../../../src/lib/stats/compare.js";

const SIDES = {names: {parent: "base", run: "<b>rl</b>"}, colours: {parent: "blue", run: "orange"}};
const counts = (n, easy, hard) => [...Array(28).fill({n, c: easy}), ...Array(12).fill({n, c: hard})];

function regionsOf(comparison) {
  const chart = differenceChart(comparison, {width: 900, ...SIDES});
  const rects = [...chart.querySelectorAll("rect")].map((rect) => ({
    fill: rect.getAttribute("fill"),
    left: Math.round(+rect.getAttribute("x")),
    right: Math.round(+rect.getAttribute("x") + +rect.getAttribute("width"))
  }));
  return {rects, labels: [...chart.querySelectorAll("[aria-label=text]")].map(({textContent}) => textContent)};
}

test("the three regions fill the frame, each in its leader's colour and under its name", () => {
  const {rects, labels} = regionsOf(compareCounts(counts(16, 6, 1), counts(16, 15, 0)));
  expect(rects.map(({fill}) => fill)).toEqual(["orange", "var(--muted)", "blue"]);
  expect(rects.map(({left}) => left)).toEqual([44, rects[0].right, rects[1].right]);
  expect(rects[2].right).toBe(888);
  expect(labels).toEqual(["<b>rl</b> ahead", "unresolved", "base ahead"]);
});

test("a single k is one region, and without a band nothing is shaded", () => {
  expect(regionsOf(compareCounts(counts(1, 0, 0), counts(1, 1, 1))).rects).toEqual([
    {fill: "orange", left: 44, right: 888}
  ]);
  expect(regionsOf(compareCounts(counts(4, 0, 0), counts(4, 1, 1), {band: false})).rects).toEqual([]);
});
