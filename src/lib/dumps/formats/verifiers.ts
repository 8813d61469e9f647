// The traces.jsonl of verifiers 0.4: an episode a row, whose trace has a node for each message and named rewards.
import {Refusal} from "../../refusal.js";
import {at, find, findFilled, keysOf, type Column} from "../columns.js";
import {isFields, type Fields} from "../containers/types.js";
import {quoteAll, Unclear} from "../errors.js";
import {has, pickedScorer, type Format} from "../layout.js";
import {toText} from "../values.js";

const REWARDS = "traces.0.rewards";

export const verifiers: Format = {
  name: "verifiers traces",
  recognise: (input) => has(input, "env", "task", "traces"),
  layout({head}, {scorer}, notices) {
    const names = keysOf(head.map((row) => at(row, REWARDS)));
    const named = names.length > 1 ? names.filter((name) => /correct|accura|match|pass|solved/i.test(name)) : names;
    const reward = scorer ?? (named.length === 1 ? named[0] : undefined);
    if (names.length && (reward === undefined || !names.includes(reward))) {
      const remedies = [...named, ...names].map((name) => ({scorer: name}));
      throw new Unclear(
        `The rewards are ${quoteAll(names)}.`,
        "Say which means correct with --scorer.",
        undefined,
        remedies
      );
    }
    if (!scorer && names.length > 1) notices.say(pickedScorer(reward, "rewards", names));
    const scoreOf = (name: string): Column => ({
      name: `rewards.${name}`,
      get: (row) => at((at(row, REWARDS) as Fields | undefined)?.[name], "score") ?? null
    });
    const messages: Column = {
      name: "traces.0.nodes.message",
      get: (row) =>
        [at(row, "traces.0.nodes") ?? []]
          .flat()
          .map((node) => at(node, "message"))
          .filter(isFields)
    };
    return {
      columns: {
        problem: findFilled(head, "task.data.idx"),
        question: findFilled(head, "task.data.question", "task.data.prompt") ?? messages,
        gold: findFilled(head, "task.data.answer"),
        response: messages,
        correct: reward === undefined ? undefined : scoreOf(reward),
        benchmark: find(head, "env.id")
      },
      about: null,
      runs: [],
      ignored: ["id", "task", "traces", "errors", "ok"],
      further: names.map(scoreOf),
      keep(row, where) {
        if (at(row, "traces.1"))
          throw new Refusal(
            "This episode has several traces, so it is not one sample.",
            "Save one agent's traces as a file of their own."
          );
        const isScored = reward === undefined || scoreOf(reward).get(row) !== null;
        if (row.ok === false && !isScored)
          notices.count("Episodes that ended in an error with no reward were left out", where);
        return row.ok !== false || isScored;
      },
      detail(sample, row) {
        const finish = toText(at([at(row, "traces.0.calls")].flat().at(-1), "finish_reason"));
        if (finish) sample.finish ??= finish;
      }
    };
  }
};
