// The output of OpenAI's Batch API and of vLLM's run-batch: a row for each request, in any order.
import {at, type Column} from "../columns.js";
import {isFields, type Fields} from "../containers/types.js";
import {quote} from "../errors.js";
import {has, type Format} from "../layout.js";
import {messageText, toText, withReasoning} from "../values.js";

/** An id such as `aime-7-sample-3`, which numbers a request among those of one problem. */
const NUMBERED = /^(.*\d.*?)[-_:#/.]+(?:sample|samp|s|repeat|rep|seed|attempt|rollout|trial|epoch)[-_=]?\d+$/i;

export const batch: Format = {
  name: "OpenAI or vLLM batch output",
  recognise: (input) =>
    has(input, "custom_id", "response") && !input.head.some((row) => typeof row.response === "string"),
  layout({head}, {map = {}}, notices) {
    const idOf = (row: Fields) => toText(row.custom_id)?.slice(0, 500) ?? "";
    const numbered = !map.problem && head.every((row) => NUMBERED.test(idOf(row)));
    if (numbered) {
      const id = idOf(head[0]);
      notices.say(`Ids such as ${quote(id)} were read as samples of the problem ${quote(NUMBERED.exec(id)![1])}.`);
    }
    const each = (name: string, get: (choice: Fields) => unknown): Column => ({
      name: `response.body.choices.${name}`,
      get: (row) => choicesOf(row).map(get)
    });
    return {
      columns: {
        problem: {name: "custom_id", get: (row) => (numbered && NUMBERED.exec(idOf(row))?.[1]) || row.custom_id},
        response: each("message", (choice) => (isFields(choice.message) ? messageText(choice.message) : choice.text)),
        finish: each("finish_reason", (choice) => choice.finish_reason)
      },
      runs: [{name: "response.body.model", get: (row) => bodyOf(row)?.model}],
      ignored: ["id", "response.body.choices", "error"],
      about: null,
      keep(row, where) {
        if (choicesOf(row).length) return true;
        notices.count("Requests that failed were left out", where);
        return false;
      },
      detail(sample, row) {
        const tokens = at(bodyOf(row), "usage.completion_tokens") ?? at(bodyOf(row), "usage.output_tokens");
        // The count is of all the request's choices together.
        if (typeof tokens === "number" && choicesOf(row).length === 1) sample.tokens ??= tokens;
      }
    };
  }
};

/** Early vLLM puts the completion itself in `response`. */
function bodyOf({response}: Fields): Fields | undefined {
  return [at(response, "body"), response].find(isFields);
}

/** The output of the Responses API is one choice. */
function choicesOf(row: Fields): Fields[] {
  const body = bodyOf(row);
  if (Array.isArray(body?.choices)) return body.choices.filter(isFields);
  if (!Array.isArray(body?.output) || body.error) return [];
  const items = body.output.filter(isFields);
  const text = (type: string) =>
    items
      .filter((item) => item.type === type)
      .map((item) => messageText({content: item.content ?? item.summary}))
      .join("\n");
  const finish = at(body, "incomplete_details.reason") ?? "stop";
  return [{text: withReasoning(text("reasoning"), text("message")), finish_reason: finish}];
}
