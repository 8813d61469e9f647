// EvalPlus's eval_results.json. A task lists its samples or, in earlier versions, their statuses alone.
import {Refusal} from "../../refusal.js";
import {find} from "../columns.js";
import type {Fields} from "../containers/types.js";
import {jsonText, quote} from "../errors.js";
import {has, type Format} from "../layout.js";

export const evalPlus: Format = {
  name: "EvalPlus",
  recognise: (input) => has(input, "task_id", "base_status") || has(input, "key", "nfiles", "base"),
  layout({head}, {scorer}, notices) {
    const statuses = (row: Fields, set: string): unknown[] =>
      Array.isArray(row[set]) ? row[set].map((result) => result?.[0]) : [row[`${set}_status`] ?? []].flat();
    const hasPlus = head.some((row) => statuses(row, "plus").length);
    if (scorer && scorer !== "base" && !(scorer === "plus" && hasPlus))
      throw new Refusal(
        `There are no results for ${quote(scorer)}.`,
        `Pass --scorer base${hasPlus ? " or plus" : ""}.`
      );
    const sets = hasPlus && scorer !== "base" ? ["base", "plus"] : ["base"];
    if (!scorer && hasPlus)
      notices.say("A sample is correct if it passes the base and the plus tests. See --scorer base.");
    if (!hasPlus) notices.say("Only the base tests were run.");
    const failedSet = (row: Fields, i: number) =>
      sets.find((set) => statuses(row, set)[i] !== "pass" && statuses(row, set)[i] !== "success");

    return {
      columns: {
        problem: find(head, "task_id", "key"),
        response: find(head, "solution"),
        correct: {name: sets.join(" and "), get: (row) => statuses(row, "base").map((_, i) => !failedSet(row, i))}
      },
      kind: "code",
      ignored: ["base", "plus", "base_status", "plus_status", "base_fail_tests", "plus_fail_tests", "nfiles"],
      about: null,
      detail(sample, row, i) {
        const set = failedSet(row, i);
        if (!set || sample.correct) return;
        sample.outcome = /^"time/.test(jsonText(statuses(row, set)[i])) ? "timeout" : "wrong";
        const [input] = [row[`${set}_fail_tests`] ?? []].flat();
        sample.reason = `fails the ${set} tests${input === undefined ? "" : `, on ${jsonText(input).slice(0, 200)}`}`;
      }
    };
  }
};
