// The paper's harness, a fork of Qwen2.5-Math's math_eval.py. A line is a problem, and a file is one seed.
import type {Settings} from "../../model/study.js";
import {find} from "../columns.js";
import {has, type Format} from "../layout.js";
import {goldOfSolution} from "../problem.js";
import {toText} from "../values.js";

export const mathEval: Format = {
  name: "math_eval (the paper's harness)",
  recognise: (input) => has(input, "idx", "gt", "code"),
  layout({head, file}) {
    const path = file.name.replaceAll("\\", "/");
    const [, template, seed, temperature] =
      /(?:^|\/)[^/_]+_([^/]+)_-?\d+_seed(\d+)_t([\d.]+)_s\d+_e-?\d+[^/]*$/.exec(path) ?? [];
    const [, step, benchmark] = /(?:^|\/)eval_results\/global_step_(\d+)\/([^/]+)\/[^/]+$/.exec(path) ?? [];
    const settings: Settings = template ? {template, temperature: Number(temperature)} : {};
    // `gt` has been through the harness's cleaning, which mangles some golds. `answer` is the data set's own.
    // With choices it is an index; and OlympiadBench's solutions, which come as lists, do not end on their answer.
    const raw = find(head, "choices") ? undefined : find(head, "answer", "final_answer");
    const solution = Array.isArray(head[0].solution) ? undefined : find(head, "solution");
    const gold = {
      name: (raw ?? solution)?.name ?? "gt",
      get: (row: Record<string, unknown>) => raw?.get(row) ?? goldOfSolution(solution?.get(row)) ?? toText(row.gt)
    };
    return {
      columns: {
        problem: find(head, "idx"),
        question: find(head, "question"),
        gold,
        response: find(head, "code"),
        answer: find(head, "pred"),
        correct: find(head, "score"),
        finish: find(head, "finish_reason"),
        step: step ? {name: "(its folder)", get: () => step} : undefined
      },
      ignored: ["gt", "gt_cot"],
      benchmark,
      settings,
      seed: seed ? Number(seed) : undefined
    };
  }
};
