// How an export says that a run's sampling stopped early.
import type {StopRule} from "../model/study.js";
import {Refusal} from "../refusal.js";
import type {Fields} from "./containers/types.js";
import {toNumber} from "./values.js";

export const STOP_COLUMNS = {correct: "stop_correct", atLeast: "stop_at_least", n: "stop_n"} as const;

export function stopCells(rule: StopRule | undefined): Record<string, number> {
  return rule ? {stop_correct: rule.correct, stop_at_least: rule.atLeast, stop_n: rule.n} : {};
}

export function stopRuleOf(row: Fields): StopRule | undefined {
  const given = Object.values(STOP_COLUMNS).map((name) => toNumber(row[name]));
  if (given.every((value) => value === undefined)) return undefined;
  const [correct = 0, atLeast = 0, n = 0] = given;
  if (correct >= 2 && [correct, atLeast, n].every((value) => Number.isInteger(value) && value > 0))
    return {correct, atLeast, n};
  throw new Refusal("Its stop_correct, stop_at_least and stop_n are not a rule for stopping.", "Export the run again.");
}

/** Gives a check for each row in turn. Which samples of such a run count depends on their order. */
export function orderCheck(): (row: Fields) => void {
  const next = new Map<string, number>();
  return (row) => {
    if (toNumber(row.stop_n) === undefined) return;
    const key = JSON.stringify([row.benchmark, row.problem]);
    const expected = next.get(key) ?? 0;
    next.set(key, expected + 1);
    if (toNumber(row.sample) === expected) return;
    throw new Refusal(
      `This run's sampling stopped early, so it needs each problem's samples in order, and sample ${expected} should be here.`,
      "Sort the rows by `sample`, and leave none out."
    );
  };
}
