// lighteval's details. A row is a document with all its responses, and one value of each metric for the whole row.
import {Refusal} from "../../refusal.js";
import {at, find, findFilled, keysOf, revive, type Column} from "../columns.js";
import type {Fields} from "../containers/types.js";
import {quote, quoteAll} from "../errors.js";
import {has, noKnownMetric, pickedScorer, type Format} from "../layout.js";
import {toNumber, toText, withReasoning} from "../values.js";

/** Metrics that are 1 for a correct response and 0 otherwise, when there is one response. */
const VERDICT = /^(extractive_match|q?em|exact_match|acc|(\w+_)?(pass|avg|maj)@)/;

export const lighteval: Format = {
  name: "lighteval",
  recognise: (input) => has(input, "doc", "model_response") || has(input, "full_prompt", "predictions", "metrics"),
  layout({head}, {scorer}, notices) {
    // Earlier versions have flat columns, and some save their lists as text.
    const [doc, texts, scores] = head[0].doc
      ? ["doc.", "model_response.text", "metric"]
      : ["", "predictions", "metrics"];
    const list = (row: Fields, path: string) => [revive(at(row, path)) ?? []].flat(2) as unknown[];
    if (
      !head.some((row) => typeof list(row, texts)[0] === "string" && !/^-[\d.]+$/.test(list(row, texts)[0] as string))
    )
      throw new Refusal("This task has no sampled responses.", "Add the details of a generative task.");

    const metrics = keysOf(head.map((row) => revive(row[scores])));
    const metric = scorer ?? metrics.find((name) => VERDICT.test(name));
    if (scorer && !metrics.includes(scorer))
      throw new Refusal(`There is no metric ${quote(scorer)}.`, `Give --scorer one of ${quoteAll(metrics)}.`);
    const repeats = head.some((row) => list(row, texts).length > 1);
    if (repeats)
      notices.say("The harness gives one score for all of a problem's responses, so its scores were not used.");
    else if (!metric) notices.say(noKnownMetric(metrics));
    else if (!scorer && metrics.length > 1) notices.say(pickedScorer(metric, "metrics", metrics));

    const gold: Column = {
      name: `${doc}choices`,
      get(row) {
        const stated = doc ? [] : list(row, "gold");
        const golds = stated.length
          ? stated
          : list(row, `${doc}gold_index`).map((i) => list(row, `${doc}choices`)[toNumber(i)!]);
        return golds.map((text) =>
          toText(text)
            ?.replace(/^\s*ANSWER:/, "")
            .trim()
        );
      }
    };
    const response: Column = {
      name: texts,
      get: (row) =>
        list(row, texts).map((text, i) => withReasoning(at(row, `model_response.reasonings.${i}`), toText(text) ?? ""))
    };
    const question = findFilled(head, "doc.original_query", "doc.query", "example", "full_prompt");
    const task = find(head, "doc.task_name");
    const isCode = metrics.some((name) => name.startsWith("codegen"));
    return {
      columns: {
        problem: findFilled(head, "doc.id"),
        question: question && {...question, isPrompt: true},
        gold: isCode ? undefined : gold,
        response,
        correct:
          repeats || !metric
            ? undefined
            : {name: `${scores}.${metric}`, get: (row) => (revive(row[scores]) as Fields)?.[metric]},
        // A task is named SUITE|TASK|SHOTS, or TASK|SHOTS.
        benchmark: task && {
          ...task,
          get: (row) =>
            toText(task.get(row))
              ?.replace(/\|\d+$/, "")
              .split("|")
              .at(-1)
        }
      },
      kind: isCode ? "code" : undefined,
      runs: [],
      ignored: [
        "doc",
        "model_response",
        scores,
        "example",
        "full_prompt",
        "instruction",
        "choices",
        "gold",
        "gold_index",
        "specifics",
        "input_tokens",
        "cont_tokens",
        "pred_logits",
        "num_asked_few_shots",
        "num_effective_few_shots",
        "padded",
        "truncated"
      ],
      about: null,
      detail(sample, row, i) {
        const tokens = at(row, `model_response.output_tokens.${i}`);
        if (Array.isArray(tokens) && tokens.length) sample.tokens = tokens.length;
      }
    };
  }
};
