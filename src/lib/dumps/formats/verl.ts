// verl's two outputs: the Parquet of main_generation, and the JSON Lines that its trainer writes at each step.
import {find, findFilled} from "../columns.js";
import type {Fields} from "../containers/types.js";
import {has, type Format} from "../layout.js";
import {toId, toText} from "../values.js";
import {hasSessions, joinSessions, pictureIds} from "./verl-sessions.js";

export const verlGeneration: Format = {
  name: "verl generation",
  recognise: (input) => has(input, "prompt", "responses", "reward_model"),
  layout({head, isWhole}, {scorer}) {
    const inExtra = ["original_question", "question", "raw_problem"].map((name) => `extra_info.${name}`);
    const question = findFilled(head, "question", "problem", ...inExtra, "prompt");
    // A data set is often repeated to get more samples, each copy with an index of its own, and some number every row 0.
    const index = findFilled(head, "extra_info.index");
    const distinct = (key: (row: Fields) => unknown) => new Set(head.map(key)).size;
    const id = (row: Fields) => toId(index?.get(row));
    const text = (row: Fields) => toText(question?.get(row));
    const pairs = distinct((row) => `${id(row)} ${text(row)}`);
    const isId = (isWhole && distinct(text) === pairs) || !!findFilled(head, "images");
    const isCode = head.every(({ability}) => /^(code|coding|codegen)$/i.test(toText(ability) ?? ""));
    return {
      columns: {
        problem: isId && distinct(id) === pairs ? index : undefined,
        question,
        gold: isCode ? undefined : find(head, "reward_model.ground_truth"),
        response: find(head, "responses"),
        correct: findFilled(head, ...(scorer ? [scorer] : ["acc", "correctness", "scores", "score"])),
        benchmark: findFilled(head, "data_source")
      },
      ignored: ["prompt", "reward_model", "extra_info.index"],
      kind: isCode ? "code" : undefined
    };
  }
};

export const verlRollouts: Format = {
  name: "verl rollouts",
  recognise: (input) => has(input, "input", "output", "step") && (has(input, "score") || has(input, "acc")),
  reshape: (input) => (hasSessions(input) ? joinSessions(input) : input),
  async layout(input, {scorer, map = {}}, notices) {
    const {head} = input;
    return {
      columns: {
        problem: hasSessions(input) && !map.problem ? await pictureIds(input, notices) : undefined,
        question: find(head, "input"),
        gold: findFilled(head, "gts", "ground_truth"),
        response: find(head, "output"),
        answer: findFilled(head, "pred"),
        // `score` is the reward, with any penalty for length or format in it.
        correct: findFilled(head, ...(scorer ? [scorer] : ["acc", "score"])),
        step: find(head, "step"),
        benchmark: findFilled(head, "data_source")
      },
      about: null,
      ignored: ["uid", "request_id"]
    };
  }
};
