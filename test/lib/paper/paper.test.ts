import {readFileSync} from "node:fs";
import {expect, test} from "vitest";
import {panelComparisons} from "../../../src/lib/paper/crossovers.js";
import {EXPERIMENTS} from "../../../src/lib/paper/experiments.js";
import {crossingNote, panelFinding, tallyFinding} from "../../../src/components/paper/findings.js";
import {parsePaper} from "../../../src/lib/paper/parse.js";
import {PAPER_SOLVED} from "../../../src/lib/paper/solved.js";

const {panels, histograms, perplexity} = parsePaper((file) => readFileSync(`data/paper/${file}`, "utf8"));
const panel = (id) => panels.find((each) => each.id === id);

test("has 3,796 points of 147 curves in 56 panels, each led by its base model", () => {
  const curves = panels.flatMap(({curves}) => curves);
  expect([new Set(panels.map(({id}) => id)).size, curves.length, curves.flatMap(({k}) => k).length]).toEqual([
    56, 147, 3796
  ]);
  expect(new Set(panels.map(({curves}) => curves[0].role))).toEqual(new Set(["base"]));
  expect([...new Set(panels.map(({figure}) => figure))]).toEqual([...EXPERIMENTS.keys()]);
  expect([histograms.length, perplexity.length]).toEqual([24, 8]);
});

test("each histogram covers its benchmark, and its zero bin is what the curve leaves unsolved", () => {
  for (const {benchmark, model, base, rl} of histograms) {
    const {problems, curves} = panels.find((each) => each.benchmark === benchmark && each.model === model);
    [base, rl].forEach((bins, i) => {
      expect(bins.reduce((a, b) => a + b)).toBe(problems);
      expect(1 - bins[0] / problems).toBeCloseTo(curves[i].pass.at(-1), 3);
    });
  }
});

test("the solved sets of AIME24 agree with the ends of its curves", () => {
  const [{both, parentOnly, runOnly}] = PAPER_SOLVED;
  const ends = panel("2-aime24-qwen2-5-7b").curves.map(({pass}) => Math.round(30 * pass.at(-1)));
  expect(ends).toEqual([both.length + parentOnly.length, both.length + runOnly.length]);
});

test("says where curves cross, and when they do not", () => {
  expect(panelFinding(panel("2-aime24-qwen2-5-7b"))).toBe(
    "RL leads at first, and the base model overtakes it at k = 215"
  );
  const [hot] = panelComparisons(panel("16-math500-qwen2-5-7b-1-2"));
  expect(crossingNote(hot, "RL")).toMatch(/^RL still leads at k\s=\s128$/);
  expect(tallyFinding(panels.filter(({figure}) => figure === "14-algorithms"))).toBe(
    "RL starts ahead in all 18 comparisons. At the largest k, the base model leads in 8 and RL in 10"
  );
});
