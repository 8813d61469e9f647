import {expect, test} from "vitest";
import {EarlyGrading, gradeAsked, rulesOf} from "../../../src/lib/store/early-grading.js";

const PROBLEMS = [{gold: "2"}, {gold: "0.5"}, {}];
const samplesOf = (answers, length = 3000) =>
  Array.from({length}, (_, i) => ({place: i % 3, answer: answers[i % answers.length], dumpAnswer: null}));

/** Its results are marked, so that they can be told from those that are worked out here. */
function marking(room = undefined, most = Infinity) {
  const jobs = [];
  const mark = (asked) => gradeAsked(asked).map(([group, verdict]) => [`early ${group}`, {...verdict, early: true}]);
  const early = new EarlyGrading((asked) => (jobs.push(asked), async () => asked.slice(0, most).map(mark)), room);
  return {early, jobs};
}

test("each answer to a problem with a gold is sent once, and its result is used", async () => {
  const {early, jobs} = marking();
  early.ask(PROBLEMS, samplesOf(["1/2", null]));
  early.ask(PROBLEMS, [...samplesOf(["1/2", "2"]), {place: 1, answer: null, dumpAnswer: "50\\%"}]);
  expect(jobs.map((job) => job.map(([, answers]) => answers))).toEqual([
    [["1/2"], ["1/2"]],
    [["2"], ["2", "50\\%"]]
  ]);
  await early.catchUp();
  const [two, half] = PROBLEMS.map((problem) => early.grader(rulesOf(problem)));
  expect([two.grade("1/2"), half.grade("1/2")]).toMatchObject([
    {correct: false, early: true},
    {correct: true, early: true}
  ]);
  expect([two.group("2"), two.group("4/2"), two.unreadable]).toEqual(["early 2", "2", null]);
});

test.each([
  ["gold", {gold: "2.01"}, {}],
  ["tolerance", {gold: "2"}, {tolerance: 0.01}],
  ["precision", {gold: "2", precision: 1}, {}],
  ["choices", {gold: "2", choices: ["1", "2", "2.01"]}, {}]
])("a result is not used under another %s", async (_, problem, settings) => {
  const {early} = marking();
  early.ask(PROBLEMS, samplesOf(["2.01"]));
  await early.catchUp();
  expect(early.grader(rulesOf(PROBLEMS[0])).grade("2.01")).toHaveProperty("early");
  expect(early.grader(rulesOf(problem, settings)).grade("2.01")).not.toHaveProperty("early");
});

test("what the other thread left undone is graded here", async () => {
  const {early} = marking(undefined, 1);
  early.ask(PROBLEMS, samplesOf(["1/2"]));
  await early.catchUp();
  const [two, half] = PROBLEMS.map((problem) => early.grader(rulesOf(problem)));
  expect([two.group("1/2"), half.group("1/2"), half.grade("1/2").correct]).toEqual(["early 1/2", "1/2", true]);
});

test("nothing is sent for a few samples, or once there is no room for the results", () => {
  const {early, jobs} = marking(10_000);
  const answers = Array.from({length: 1000}, (_, i) => `${i}`);
  early.ask(PROBLEMS, samplesOf(answers, 100));
  expect(jobs).toEqual([]);
  early.ask(PROBLEMS, samplesOf(answers));
  early.ask(PROBLEMS, samplesOf(["-1"]));
  expect(jobs).toHaveLength(1);
  expect(jobs[0].flatMap(([, sent]) => sent).length).toBeLessThan(40);
});
