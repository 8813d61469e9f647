import {existsSync, readFileSync} from "node:fs";
import {join} from "node:path";
import {JSDOM} from "jsdom";
import {beforeAll, expect, test} from "vitest";
import {PRINTED, printedColour} from "../../../loaders/figure/colours.js";
import {writeFigure} from "../../../loaders/figure/index.js";
import {printSheet} from "../../../loaders/figure/sheet.js";
import {siteData} from "../../../loaders/site/data.js";
import {stepsChart} from "../../../src/components/charts/steps.js";
import {passk, scratch} from "../../support/study.js";
import {sweepStudy} from "../../support/sweep.js";

const folder = scratch();
const SHAPE = {
  algorithms: ["grpo", "a<b&c"],
  seeds: [1, 2],
  steps: [10, 20],
  benchmarks: {easy: 6, 数学: 5},
  n: () => 4
};
const study = sweepStudy(folder, SHAPE);
beforeAll(() => siteData(study, {notify() {}}));

async function drawn(kind, options) {
  const out = join(folder, "figure.svg");
  const caption = await writeFigure(study, kind, {out, notify() {}, ...options});
  const text = readFileSync(out, "utf8");
  const svg = new JSDOM(text, {contentType: "image/svg+xml"}).window.document.documentElement;
  return {caption, text, svg, words: Array.from(svg.querySelectorAll("text"), ({textContent}) => textContent)};
}

test.each([
  ["grid", {}, ["base", "grpo", "a<b&c", "easy", "数学", "Average", "pass@k"], "486pt"],
  ["curves", {benchmarks: ["average"]}, ["base", "grpo", "a<b&c", "Average", "Samples per problem, k"], "237.6pt"],
  ["difference", {runs: ["grpo"], width: 7}, ["base", "grpo", "easy", "unresolved"], "504pt"],
  [
    "training",
    {k: 2},
    ["base", "grpo", "pass@1", "pass@2", "ΔSE, points", "Answer entropy, nats", "Training step"],
    "486pt"
  ]
])("%s is a file that stands alone, with a legend and real text", async (kind, options, expected, width) => {
  const {caption, text, svg, words} = await drawn(kind, options);
  expect(words).toEqual(expect.arrayContaining([...expected, "Simulated data"]));
  expect(svg.getAttribute("width")).toBe(width);
  expect(text).not.toMatch(/var\(|currentColor|color-mix|undefined|NaN|<style|<rect width="100%"/);
  expect(caption).toMatch(/^Simulated data\..*seeds.*easy: 6 problems, n = 4, verdicts: the dump’s\./);
  expect(globalThis.document).toBeUndefined();
});

test.each([
  ["grid", {out: "figure.png"}, /ends in .svg or .pdf/],
  ["grid", {runs: ["grp"]}, /no run or training grp\./],
  ["grid", {runs: ["base"]}, /has a parent/],
  ["grid", {latex: true}, /LaTeX cannot include/],
  ["grid", {latex: true, out: join(folder, "95%.pdf")}, /LaTeX cannot include/],
  ["curves", {k: 2}, /for the training figure/],
  ["training", {k: 5}, /k goes from 1 to 4/],
  ["training", {runs: ["base"]}, /has a training step/],
  ["grid", {out: join(folder, "refused.pdf")}, /font has no 数 and 学/]
])("%s with %j is refused", async (kind, options, message) => {
  await expect(async () => drawn(kind, options)).rejects.toThrow(message);
  expect(existsSync(join(folder, "refused.pdf"))).toBe(false);
});

test("the built command writes one PDF page of the figure's size, with its font embedded", async () => {
  const out = join(folder, "figure.pdf");
  const {status, stdout} = await passk(["figure", study, "training", "--benchmark", "easy", "--out", out]);
  expect([status, stdout]).toEqual([0, expect.stringContaining("against the training step, from base")]);
  const pdf = readFileSync(out, "latin1");
  expect(pdf.match(/\/MediaBox \[0 0 486 /g)).toHaveLength(1);
  expect(pdf).toMatch(/\/FontFile2/);
});

test("--latex prints a figure whose caption LaTeX can read", async () => {
  const options = {out: join(folder, "a_b.pdf"), latex: true, notify() {}};
  const wide = await writeFigure(study, "difference", options);
  expect(wide).toContain(`\\includegraphics{${options.out}}`);
  expect(wide).toMatch(/begin\{figure\*\}.*a\\textless\{\}b\\&c.*The 95\\% band.*the dump's\.\}\n\\end\{figure\*\}$/s);
  expect(await writeFigure(study, "curves", options)).toContain("\\begin{figure}\n");
});

test("the panels of a grid's column have one scale", async () => {
  const {svg} = await drawn("grid", {benchmarks: ["easy", "数学"]});
  const panels = [...svg.children].filter(({localName}) => localName === "g");
  const ticks = panels.map((panel) =>
    [...panel.querySelectorAll("text")].filter((text) => text.textContent.endsWith("%")).map((text) => text.outerHTML)
  );
  expect(ticks.slice(2)).toEqual(ticks.slice(0, 2));
  expect(ticks[0]).not.toEqual(ticks[1]);
});

test("a small move in pass@k by step does not fill its panel", () => {
  const point = (step, mean) => ({step, mean, sd: null, runs: ["rl"], values: [mean]});
  const lines = [{training: "rl", points: [point(0, 1), point(10, 0.99)]}];
  const chart = (width, height) =>
    stepsChart(
      {label: "pass@8", unit: "share", start: 1, lines},
      {width, height, colour: () => "red", marginRight: 16}
    );
  const rows = [{name: "", panels: [{parts: [], chart}]}];
  const {text} = printSheet({rows, columns: [""], legend: [], caption: ""}, {simulated: false});
  expect(text).toMatch(/^90% .*100% /);
});

test("printed colours are the pages' own", () => {
  const theme = readFileSync("src/styles/kit/theme.css", "utf8").split("@media")[0];
  for (const [name, colour] of Object.entries(PRINTED))
    if (name !== "paper") expect(theme).toContain(`--${name}: ${colour};`);
  expect(
    printedColour("color-mix(in oklab, color-mix(in oklab, var(--run-1) 0%, var(--ink)) 100%, var(--muted))")
  ).toBe(PRINTED.ink);
});
