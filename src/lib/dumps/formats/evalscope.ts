// EvalScope's reviews/MODEL/BENCHMARK_SUBSET.jsonl: a row for each sample, and a `group_id` for each problem.
import {at, find, findFilled, keysOf} from "../columns.js";
import {quote, quoteAll, Unclear} from "../errors.js";
import {has, pickedScorer, type Format} from "../layout.js";
import {toText} from "../values.js";

const SCORE = "sample_score.score";

export const evalScope: Format = {
  name: "EvalScope reviews",
  recognise: (input) => has(input, "sample_score"),
  layout({head, file}, {scorer}, notices) {
    const metrics = keysOf(head.map((row) => at(row, `${SCORE}.value`)));
    const metric = scorer ?? toText(at(head[0], `${SCORE}.main_score_name`)) ?? metrics[0];
    if (!metrics.includes(metric)) {
      const fix = `Give --scorer one of ${quoteAll(metrics)}.`;
      throw new Unclear(`There is no metric ${quote(metric)}.`, fix, undefined, [{scorer: metrics[0]}]);
    }
    if (!scorer && metrics.length > 1) notices.say(pickedScorer(metric, "metrics", metrics));
    const messages = head.some((row) => at(row, "messages.1.role")) ? find(head, "messages") : undefined;
    const isReplied = head.some(
      (row) => Array.isArray(row.messages) && at(row.messages.at(-1), "role") === "assistant"
    );
    const isCode = /humaneval|mbpp|code_?bench/i.test(file.name.replace(/.*[/\\]/, ""));
    return {
      columns: {
        problem: findFilled(head, "sample_score.group_id", "index"),
        question: findFilled(head, "messages", "input"),
        gold: isCode ? undefined : findFilled(head, "target"),
        response: (isReplied && messages) || find(head, `${SCORE}.prediction`),
        answer: isCode ? undefined : findFilled(head, `${SCORE}.extracted_prediction`),
        correct: find(head, `${SCORE}.value.${metric}`)
      },
      kind: isCode ? "code" : undefined,
      // Each subset numbers its problems from 0.
      benchmark: /reviews[/\\][^/\\]+[/\\]([^/\\]+?)(_default|_main)?\.jsonl$/.exec(file.name)?.[1],
      about: null,
      ignored: ["index", "sample_score", `${SCORE}.value`]
    };
  }
};
