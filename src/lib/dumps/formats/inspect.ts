// Inspect's logs, as .eval or .json. A record is one epoch of one sample.
import {at, find, keysOf, valuesOf, type Column} from "../columns.js";
import {isFields, type Fields, type Input} from "../containers/types.js";
import {turnsText} from "../conversation.js";
import {quote, quoteAll, shellWord, Unclear} from "../errors.js";
import {knownSettings, pickedScorer, type Format} from "../layout.js";
import type {Notices} from "../notices.js";
import {toImage} from "../problem.js";
import {isChat, toId, toNumber, toText} from "../values.js";

/** Correct, incorrect, partial and no answer, as in Inspect's `value_to_float`. */
const MARKS = new Map<unknown, number>(Object.entries({C: 1, I: 0, P: 0.5, N: 0}));

/** The limits that cut a sample short for running on. */
const BUDGETS: unknown[] = ["context", "message", "token", "turn", "time", "working", "cost"];

export const inspect: Format = {
  name: "Inspect log",
  recognise: ({header}) => typeof at(header, "eval.task") === "string",
  layout(input, {scorer}, notices) {
    const {head, header} = input;
    const task = at(header, "eval.task") as string;
    const score = findScore(input, scorer, notices);
    const isCode =
      /humaneval|mbpp|bigcodebench|livecodebench/i.test(task) ||
      !!find(head, "metadata.test_list", "metadata.entry_point");
    const config = (key: string) => at(header, `plan.config.${key}`) ?? at(header, `eval.model_generate_config.${key}`);
    if (header.status !== "success")
      notices.say(`The log's status is ${quote(header.status ?? "started")}, so it may lack samples.`);
    const epochs = new Map<string | undefined, number>();

    return {
      columns: {
        problem: find(head, "id"),
        question: find(head, "input"),
        gold: isCode ? undefined : find(head, "target"),
        response: {
          name: "output.choices.0.message",
          get: (row) => turnsOf(row) ?? at(row, "output.choices.0.message") ?? null
        },
        answer: isCode ? undefined : score?.answer,
        correct: score?.verdict,
        // The count is of the last turn alone.
        tokens: {
          name: "output.usage.output_tokens",
          get: (row) => (turnsOf(row) ? null : at(row, "output.usage.output_tokens"))
        },
        finish: {
          name: "output.choices.0.stop_reason",
          get: (row) =>
            BUDGETS.includes(at(row, "limit.type"))
              ? "length"
              : toText(at(row, "output.choices.0.stop_reason"))?.replace(/^unknown$/, "")
        }
      },
      kind: isCode ? "code" : undefined,
      benchmark: task.split("/").at(-1),
      settings: knownSettings(at(header, "eval.model"), config("temperature"), config("top_p"), config("max_tokens")),
      ignored: [
        "error",
        "messages",
        "output",
        "events",
        "events_data",
        "limit",
        "scores",
        "attachments",
        "store",
        "model_usage",
        "role_usage",
        "uuid",
        "target",
        "error_retries",
        "started_at",
        "completed_at"
      ],
      runs: [],
      isOwn: ({name}) => name.startsWith("metadata."),
      keep(row, where) {
        if (row.error && score?.verdict.get(row) == null) {
          notices.count("Samples that ended in an error were left out, as Inspect leaves them out", where);
          return false;
        }
        if (at(row, "output.choices.1")) notices.say("Only each sample's first choice was read: no other is scored.");
        epochs.set(toId(row.id), (epochs.get(toId(row.id)) ?? 0) + 1);
        return true;
      },
      describe(problem, row) {
        const parts = isChat(row.input) ? row.input.flatMap(({content}) => content).filter(isFields) : [];
        const images = parts.flatMap(({image}) => toImage(attached(row, image)));
        if (images.length) problem.images = images;
      },
      end() {
        const declared = toNumber(at(header, "eval.config.epochs")) ?? 1;
        const fewest = [...epochs.values()].reduce((a, b) => Math.min(a, b), declared);
        if (fewest < declared)
          notices.say(`The log declares ${declared} epochs, but holds only ${fewest} for some problems.`);
      }
    };
  }
};

/** The log's headline scorer, unless another is named. A scorer with several values needs `SCORER.KEY`. */
function findScore({head, header}: Input, wanted: string | undefined, notices: Notices) {
  const scores = head.map((row) => row.scores).filter(isFields);
  // The first samples may all have ended in an error.
  const declared = [at(header, "eval.scorers") ?? []].flat().flatMap((scorer) => toText(at(scorer, "name")) ?? []);
  const failed = head.every(({error}) => error);
  const choices = (failed && !scores.length ? declared : keysOf(scores)).flatMap(
    (scorer): {name: string; scorer: string; key?: string}[] => {
      const keys = keysOf(scores.map((score) => (score[scorer] as Fields | undefined)?.value));
      return keys.length ? keys.map((key) => ({name: `${scorer}.${key}`, scorer, key})) : [{name: scorer, scorer}];
    }
  );
  if (!choices.length) return undefined;
  const names = choices.map(({name}) => name);
  const headline = choices.find(({name}) => name === at(header, "results.headline.scorer")) ?? choices[0];
  const choice = wanted ? choices.find(({name}) => name === wanted) : headline;
  if (!choice || (!wanted && choices.filter(({scorer}) => scorer === choice.scorer).length > 1)) {
    throw new Unclear(
      `${wanted ? `There is no scorer ${quote(wanted)}. ` : ""}The log's scores are ${quoteAll(names)}.`,
      `Say which means correct, as in --scorer ${shellWord(names[0])}.`,
      undefined,
      names.map((scorer) => ({scorer}))
    );
  }
  if (!wanted && names.length > 1) notices.say(pickedScorer(choice.name, "scorers", names));

  const scoreOf = (row: Fields) => (row.scores as Record<string, Fields | undefined> | undefined)?.[choice.scorer];
  const verdict: Column = {
    name: `scores.${choice.name}`,
    get(row) {
      const value = choice.key ? (scoreOf(row)?.value as Fields | undefined)?.[choice.key] : scoreOf(row)?.value;
      return MARKS.get(value) ?? value ?? null;
    }
  };
  // Several scorers give the whole response as its answer, and answers like that cannot vote.
  const answer: Column = {name: `scores.${choice.scorer}.answer`, get: (row) => scoreOf(row)?.answer ?? null};
  const answers = valuesOf(head, answer);
  const extracts = answers.length && answers.every((text) => !/\n|.{100}|\p{L}{2} \p{L}{2}/u.test(toText(text)!));
  return {verdict, answer: extracts ? answer : undefined};
}

/** All that follows the prompt, if that is more than one reply. A prompt's own worked examples come from `input`. */
function turnsOf(row: Fields): string | undefined {
  if (!isChat(row.messages)) return undefined;
  const generated = row.messages.findIndex(({role, source}) => role === "assistant" && source === "generate");
  const turns = generated < 0 ? [] : row.messages.slice(generated);
  if (turns.filter(({role}) => role === "assistant" || role === "tool").length < 2) return undefined;
  return turnsText(turns.map((turn) => ({...turn, content: attached(row, turn.content)})));
}

function attached(row: Fields, value: unknown): unknown {
  const [, hash] = (typeof value === "string" && /^attachment:\/\/(\w+)$/.exec(value)) || [];
  return hash ? at(row, `attachments.${hash}`) : value;
}
