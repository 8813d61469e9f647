import {expect, test} from "vitest";
import {routeNumbers, traceReading} from "../../../../src/lib/grading/routes/index.js";
import {differences} from "../../../../src/lib/report/routes/differences.js";
import {nearestTrace} from "../../../../src/lib/report/routes/problem.js";
import {mapCaveat, mapStory} from "../../../../src/lib/report/routes/story.js";
import {routeTree} from "../../../../src/lib/report/routes/tree.js";

const read = traceReading({question: "Of 70, 15 and 18 are sold, and 19 arrive.", gold: "56"}, "math");
const IN_TURN = ["70 - 15 = 55. 55 - 18 = 37. 37 + 19 = 56.", "56"];
const AT_ONCE = ["15 + 18 = 33. 70 + 19 = 89. 89 - 33 = 56.", "56"];
const ASTRAY = ["15 + 18 = 33. 33 + 19 = 52.", "52"];
const PAIR = {parent: "base", run: "rl"};

/** Each run has a list of a way of working and the number of its samples. */
function routed(runs) {
  const traces = Object.entries(runs).flatMap(([run, ways]) =>
    ways
      .flatMap(([way, times]) => Array(times).fill(way))
      .map(([text, answer], i) => {
        const correct = answer === "56";
        const sample = {run, sample: i, correct, passkCorrect: correct, answer, group: answer, counted: {answer}};
        return {...read(text, sample), text, sample};
      })
  );
  return routeNumbers(traces).map((route, i) => ({...traces[i], route}));
}

const ends = (branch) => (branch.end ? [branch] : branch.children.flatMap(ends));

// prettier-ignore
test.each([
  [[[IN_TURN, 10], [ASTRAY, 30]], [[IN_TURN, 36], [ASTRAY, 4]], "Under rl, a correct route that base already had swells from 25% to 90% of samples"],
  [[[IN_TURN, 20], [ASTRAY, 20]], [[IN_TURN, 2], [ASTRAY, 38]], "Under rl, a correct route that base already had shrinks from 50% to 5% of samples; a wrong route, to 52, swells from 50% to 95% of samples"],
  [[[IN_TURN, 1], [ASTRAY, 39]], [[ASTRAY, 40]], "rl has lost the one route by which base solves this"],
  [[[IN_TURN, 40]], [[IN_TURN, 20], [AT_ONCE, 20]], "rl takes a correct route that base never took, in 50% of its samples"],
  [[[ASTRAY, 40]], [[AT_ONCE, 10], [ASTRAY, 30]], "Only rl solves this: by one route, in 25% of its samples"],
  [[[IN_TURN, 20], [ASTRAY, 20]], [[IN_TURN, 22], [ASTRAY, 18]], "No route clearly grows or shrinks"]
])("the title of map %#", (base, rl, title) => {
  expect(mapStory(routed({base, rl}), PAIR, PAIR)).toBe(title);
});

test("a number that routes use in different calculations is not labelled with one of them", () => {
  const base = [
    [["70 - 14 = 56.", "56"], 3],
    [["70 + 14 = 84.", "84"], 9]
  ];
  expect(routeTree(routed({base}), 3).children.map(({step}) => step.label)).toEqual(["uses 14"]);
});

test("routes share a branch for as long as they share their steps", () => {
  const [fork] = routeTree(
    routed({
      base: [
        [AT_ONCE, 3],
        [ASTRAY, 5]
      ]
    }),
    3
  ).children;
  expect([fork.step.label, fork.traces.length]).toEqual(["15 + 18 = 33", 8]);
  expect(fork.children.map(({step}) => step.label)).toEqual(["70 + 19 = 89", "33 + 19 = 52"]);
});

test("at 1,024 samples rare wrong routes fold away, and every correct one is kept", () => {
  const rare = (count, answer) =>
    Array.from({length: count}, (_, i) => [[`${1000 + i} + ${3000 + i} = ${4000 + 2 * i}`, answer(i)], 1]);
  const traces = routed({base: [[IN_TURN, 100], ...rare(40, () => "56"), ...rare(884, (i) => `${9000 + i}`)]});
  const rows = ends(routeTree(traces, 4));
  expect(rows.length).toBeLessThan(16);
  expect(rows.flatMap((row) => row.traces)).toHaveLength(1024);
  expect(rows.flatMap(({end}) => (end.correct ? end.routes : []))).toHaveLength(41);
  expect(mapCaveat(traces, false)).toMatch(/^Hardly two traces are alike. 924 of the 1,024/);
  const mixed = routed({base: [[ASTRAY, 20], ...rare(5, () => "56")]});
  expect(mapCaveat(mixed, false)).toMatch(/^Few correct traces are alike: 5 of the 5/);
});

test("it says when traces have no landmarks", () => {
  expect(mapCaveat(routed({base: [[["It is 56.", "56"], 8]]}), false)).toMatch(/^These traces have no landmarks/);
  expect(mapCaveat(routed({base: [[IN_TURN, 8]]}), false)).toBeNull();
});

test("the nearest trace shares most steps, and what it lacks is marked", () => {
  const [own, ...others] = routed({
    rl: [[ASTRAY, 1]],
    base: [
      [IN_TURN, 1],
      [AT_ONCE, 1]
    ]
  });
  const nearest = nearestTrace(own, others);
  const marked = differences(own, nearest).map(({landmarks}, i) =>
    landmarks.map(({start, end}) => [own, nearest][i].text.slice(start, end))
  );
  expect(marked).toEqual([["33 + 19 = 52"], ["70 + 19 = 89", "89 - 33 = 56"]]);
});

// prettier-ignore
test.each([
  [[[IN_TURN, 5], [AT_ONCE, 1], [ASTRAY, 2]], "rl solves this in 6 of 8 samples, by 2 routes; the commonest wrong answer is 52"],
  [[[IN_TURN, 8]], "rl solves this in all 8 samples, by one route"],
  [[[ASTRAY, 8]], "No route leads to a correct answer in 8 samples; the commonest wrong answer is 52"],
  [[[["It is 56.", "56"], 8]], "There are no steps to draw: rl is correct in all 8 samples"]
])("the title of one run's map %#", (rl, title) => {
  expect(mapStory(routed({rl}), {parent: null, run: "rl"}, PAIR)).toBe(title);
});

const labels = ({step, children}) => [...(step ? [step.label] : []), ...children.flatMap(labels)];

test("a number that stands alone is no step of the map", () => {
  expect(labels(routeTree(routed({rl: [[["41. So $3x = 168$.", "56"], 2]]}), 4))).toEqual(["3x = 168"]);
});

test("a puzzle's map shows each answer with what it comes to, and not the search", () => {
  const puzzle = traceReading({question: "Make 29 from 3, 7 and 25.", gold: "29"}, "other");
  const answers = ["25 + 7 - 3", "25 + 7 - 3", "25 + 7 - 3", "3 - 25 + 7 = 29", "25 * 7 / 3", "none"];
  const traces = answers.map((answer, i) => {
    const [text, correct] = [`<think>25 + 3 = 28</think><answer>${answer}</answer>`, i < 3];
    const sample = {run: "rl", sample: i, correct, dumpCorrect: correct, counted: {answer: null}};
    return {...puzzle(text, sample), text, sample};
  });
  const tree = routeTree(
    routeNumbers(traces).map((route, i) => ({...traces[i], route})),
    4
  );
  expect(labels(tree).sort()).toEqual(["25 + 7 − 3 = 29", "25 × 7 / 3 ≈ 58.33", "3 − 25 + 7 = −15"]);
  expect(ends(tree)).toHaveLength(4);
});

test.each([
  ["41; 43; 45; 47", ["mentions 41, 43, 45, …"]],
  ["So $(9 + 5) * 4 = 56$.", ["(9 + 5) × 4 = 56"]]
])("the correct route of %j is labelled %j", (text, expected) => {
  expect(labels(routeTree(routed({rl: [[[text, "56"], 2]]}), 4))).toEqual(expected);
});
