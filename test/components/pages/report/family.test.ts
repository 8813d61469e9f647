// @vitest-environment jsdom
import {expect, test} from "vitest";
import {rlOutcomes} from "../../../../src/components/figures/family.js";

const run = (name, role, algorithm = null, step = null) => ({name, role, algorithm, step});
const late = run("late", "rl", "GRPO", 40);

test.each([
  ["a checkpoint", [run("early", "rl", "GRPO", 20), late], ["late"]],
  ["a distilled or instruct run", [late, run("taught", "distilled"), run("chat", "instruct")], ["late"]],
  ["another algorithm", [run("ppo", "rl", "PPO", 20), late], ["ppo", "late"]],
  ["another setting at the same step", [run("kl", "rl", "GRPO", 40), late], ["kl", "late"]],
  ["a run with no role", [run("other", null), late], ["other", "late"]]
])("counts separate RL trainings, given %s", (_, trained, names) => {
  expect(rlOutcomes({start: run("start", "base"), trained}).map(({name}) => name)).toEqual(names);
});
