// Made-up studies for the Boundary page and the front page, small enough to check on paper.
import {join} from "node:path";
import {expect} from "vitest";
import {siteData} from "../../loaders/site/data.js";
import {scratchCache} from "./scratch.js";
import {scratch, writeDump} from "./study.js";

const range = (length) => Array.from({length}, (_, i) => i);
const boxed = (answer) => `Adding the two gives $\\boxed{${answer}}$.`;

/**
 * 40 sums with 16 samples each. `easy` samples are right on the first 28, and `hard` on the next 10. A run's wrong
 * answers all agree, so it wins a vote of all 16 only where more than 8 are right.
 */
function sums({easy, hard, tokens, edit = (row) => row}) {
  return range(40).flatMap((i) =>
    range(16).map((sample) => {
      const correct = sample < (i < 28 ? easy : i < 38 ? hard : 0);
      const problem = {problem: `s${i}`, question: `What is 100 + ${i}?`, gold: `${100 + i}`};
      return edit({...problem, response: boxed(correct ? 100 + i : 7), correct, tokens}, i, sample);
    })
  );
}

/** The dump wrongly rejects one sample of s38, and s39 has one whose right answer is only its last number. */
function baseFaults(row, i, sample) {
  if (sample > 0 || i < 38) return row;
  return {...row, response: i === 38 ? boxed(138) : "Counting on, we arrive at 139 after a while"};
}

const rlFaults = (row, i, sample) => (i < 9 && sample === 15 ? {...row, response: boxed(100 + i)} : row);

/** Six problems, the first two of them multiple choice, and the last with a broken gold. */
function quiz(right) {
  return range(6).flatMap((i) =>
    range(4).map((sample) => ({
      problem: `q${i}`,
      question: `Puzzle ${i}`,
      gold: i < 2 ? "B" : i < 5 ? "5" : "5 + \\frac{",
      ...(i < 2 && {choices: ["red", "green", "blue", "grey"]}),
      response: boxed((sample < right(i) ? ["B", 5] : ["C", 6])[Number(i >= 2)]),
      correct: sample < right(i)
    }))
  );
}

export const counts = (n, cs) => cs.map((c, i) => ({problem: `p${i}`, n, c}));

export const FULL = {
  benchmarks: {
    sums: {
      kind: "math",
      problems: range(40).map((i) => ({
        id: `s${i}`,
        question: `What is 100 + ${i}?`,
        answer: `${100 + i}`,
        level: i < 28 ? "easy" : "hard",
        guessable: i >= 28 && i < 33
      }))
    },
    quiz: {kind: "math"},
    programs: {kind: "code"}
  },
  runs: {
    base: {
      role: "base",
      dumps: {
        sums: sums({easy: 6, hard: 1, tokens: 100, edit: baseFaults}),
        quiz: quiz((i) => (i < 2 ? 1 : 0)),
        programs: counts(8, [1, 2, 4, 0])
      }
    },
    early: {role: "rl", parent: "base", step: 100, dumps: {sums: sums({easy: 10, hard: 1, tokens: 200})}},
    rl: {
      role: "rl",
      parent: "base",
      step: 200,
      dumps: {
        sums: sums({easy: 15, hard: 0, tokens: 400, edit: rlFaults}),
        quiz: quiz(() => 4),
        programs: counts(4, [0, 4, 4, 0])
      }
    },
    taught: {role: "distilled", parent: "base", dumps: {sums: sums({easy: 16, hard: 12, tokens: 900})}}
  }
};

/** A study of one benchmark, from each run's rows. */
export function studyOf(rowsByRun) {
  const roles = {base: {role: "base"}, rl: {role: "rl", parent: "base"}};
  const runs = Object.entries(rowsByRun).map(([name, rows]) => [name, {...roles[name], dumps: {sums: rows}}]);
  return {runs: Object.fromEntries(runs)};
}

const made = scratchCache();

/** The folder of a study's site data. In its study.yaml, every list of rows has become a file. */
export function dataOf(study) {
  if (!made.has(study)) {
    const dir = scratch();
    let files = 0;
    const toFile = (_, value) => (Array.isArray(value) ? writeDump(join(dir, `rows-${++files}.jsonl`), value) : value);
    writeDump(join(dir, "study.yaml"), JSON.stringify({title: "Made-up sums", simulated: true, ...study}, toFile));
    made.set(study, siteData(dir, {sample: false, notify() {}}));
  }
  return made.get(study);
}

export const text = async (page, selector) =>
  (await page.locator(selector).allTextContents()).join(" ").replace(/\s+/g, " ");

/** An expectation about some text, which waits for the page to get there. */
export const says = (page, selector) => expect.poll(() => text(page, selector), {timeout: 30_000});
