// LiveCodeBench's Scenario.NAME_N_TEMPERATURE_eval_all.json: an array of problems, each with lists.
import type {Outcome} from "../../model/study.js";
import {at, find, findFilled} from "../columns.js";
import {has, knownSettings, type Format} from "../layout.js";
import {toText} from "../values.js";

/** The `error_code` of its test runner. */
const OUTCOMES: Record<string, Outcome> = {"-2": "wrong", "-3": "timeout"};

export const liveCodeBench: Format = {
  name: "LiveCodeBench",
  recognise: (input) => has(input, "question_id", "code_list"),
  layout: ({head, file}) => ({
    columns: {
      problem: find(head, "question_id"),
      question: findFilled(head, "question_content"),
      response: findFilled(head, "output_list", "code_list"),
      correct: findFilled(head, "graded_list")
    },
    kind: "code",
    settings: knownSettings(undefined, /Scenario\.[a-z]+_\d+_(\d+\.\d+)[^/\\]*$/.exec(file.name)?.[1]),
    ignored: ["metadata", "code_list"],
    isOwn: () => false,
    detail(sample, row, i) {
      const field = (name: string) => toText(at(row, `metadata.${i}.${name}`));
      const code = sample.correct === false && field("error_code");
      if (!code) return;
      sample.outcome = Object.hasOwn(OUTCOMES, code) ? OUTCOMES[code] : "error";
      const input = field("inputs");
      const message = field("error_message") ?? field("error") ?? sample.outcome;
      sample.reason = `${message.slice(0, 200)}${input ? `, on ${input.slice(0, 200)}` : ""}`;
    }
  })
};
