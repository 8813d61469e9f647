// @vitest-environment jsdom
import {beforeEach, expect, it} from "vitest";
import {boxOf} from "../../../src/components/charts/boxes.js";
import {entropyFigure} from "../../../src/components/figures/entropy.js";
import {guessFigure} from "../../../src/components/figures/guess.js";
import {perplexityFigure} from "../../../src/components/figures/perplexity.js";
import {surpriseMarks} from "../../../src/components/traces/surprise.js";

const runs = [
  {name: "base", role: "base", parent: null},
  {name: "rl", role: "rl", parent: "base"}
];
const report = (measures, files = {}) => ({
  manifest: {title: "T", runs, benchmarks: []},
  keepsProblem: () => true,
  attachment: async (name) =>
    ({"measures.json": {perplexity: [], entropy: [], guess: [], ...measures}, ...files})[name] ?? null
});
const title = (element) => element.querySelector(".figure-title").textContent;

beforeEach(() => history.replaceState(null, "", "/"));

it("draws nothing for a study with no measurements", async () => {
  const none = {attachment: async () => null};
  expect(await Promise.all([perplexityFigure, entropyFigure, guessFigure].map((draw) => draw(none)))).toEqual([
    null,
    null,
    null
  ]);
});

it("ends a whisker at the last value within 1.5 boxes", () => {
  expect(boxOf([100, 1, 2, 3, 4])).toEqual({lower: 1, q1: 2, median: 3, q3: 4, upper: 4});
});

it("compares perplexity on the problems that every row has, links to traces, and counts what it leaves out", async () => {
  const score = (run, problem, sample, perplexity) => ({run, problem, sample, perplexity, tokens: perplexity ? 9 : 0});
  const scores = [
    ...[score("base", "a", 0, 2), score("base", "a", 1, 4), score("base", "b", 0, 5), score("base", "only", 0, 99)],
    ...[score("rl", "a", 0, 3), score("rl", "a", 1, null), score("rl", "b", 0, 1.5)]
  ];
  const element = await perplexityFigure(
    report({perplexity: [{benchmark: "B", scoredBy: "base", file: "f"}]}, {f: scores})
  );
  expect(title(element)).toBe(
    "base finds a response by rl less surprising than one of its own in 75% of pairs, where 50% is no difference"
  );
  expect(element.textContent).toContain("Left out: 1 response too long");
  expect([...element.querySelectorAll("tbody tr:first-child .number")].map((cell) => cell.textContent)).toEqual([
    "3",
    "2.000",
    "4.000",
    "5.000"
  ]);
  expect(element.querySelector("tbody tr:last-child a").search).toBe(
    "?benchmark=B&problem=b&run=rl&sample=0&surprise=base"
  );

  Object.assign(element.querySelector("select"), {value: "b"}).dispatchEvent(new Event("input", {bubbles: true}));
  expect(title(element)).toContain("100% of pairs");
  expect(location.search).toBe("?scored=b");
});

it.each([
  [0.5, "At temperature 1, rl comes closest to the token entropy that base has at 0.6"],
  [2, "No temperature tried gives rl the token entropy that base has at 0.6: the closest is 1.2"]
])("marks the matching temperature for a parent at %s nats", async (parent, finding) => {
  const point = (run, temperature, entropy) => ({
    benchmark: "B",
    run,
    temperature,
    own: temperature === 0.6,
    samples: 4,
    problems: ["a"],
    entropy: [entropy],
    top: 20,
    coverage: 0.99
  });
  const entropy = [point("base", 0.6, parent), point("rl", 0.6, 0.1), point("rl", 1, 0.45), point("rl", 1.2, 0.9)];
  expect(title(await entropyFigure(report({entropy})))).toBe(finding);
});

it("links to the guessable problems, or says that the probe is too small", async () => {
  const probe = {
    benchmark: "B",
    run: "base",
    leadIn: "\\boxed{",
    n: 100,
    below: 0.05,
    problems: ["a", "b", "c"],
    c: [0, 2, 60]
  };
  const element = await guessFigure(report({guess: [probe]}));
  expect(title(element)).toBe("1 of 3 problems can be solved by a lucky guess");
  expect(element.querySelector("p a:last-of-type").search).toBe("?benchmark=B&problems=b");
  expect((await guessFigure(report({guess: [{...probe, n: 16}]}))).textContent).toContain("needs more than 20");
});

it("marks only the tokens that surprise", () => {
  expect(surpriseMarks({start: 0, lengths: [2, 3, 1], surprise: [0.01, Math.log(10), null]})).toMatchObject([
    {start: 2, end: 5, title: "Probability 10.00%, surprise 2.30 nats"},
    {start: 5, end: 6, title: "Probability 0"}
  ]);
});
