// lm-evaluation-harness's samples_TASK_DATE.jsonl. A row holds every repeat of a document, and is written again for
// each filter, with one verdict for the whole row.
import {Refusal} from "../../refusal.js";
import {at, find, findFilled, valuesOf, type Column} from "../columns.js";
import {crc32} from "../containers/compression.js";
import {parseJson} from "../containers/json-value.js";
import {decode} from "../containers/text.js";
import type {Fields} from "../containers/types.js";
import {jsonText, quote, quoteAll} from "../errors.js";
import {has, knownSettings, noKnownMetric, pickedScorer, type Format} from "../layout.js";
import {goldOfSolution} from "../problem.js";
import type {DumpFile} from "../types.js";

/** Metrics that are 1 for a correct response and 0 otherwise. */
const VERDICT = /^(exact_match|em|acc|accuracy|math_verify|pass(@|_at_)1|prompt_level_strict_acc)$/;

export const lmEval: Format = {
  name: "lm-evaluation-harness",
  recognise: (input) => has(input, "doc_id", "resps"),
  async layout({head, file}, {scorer}, notices) {
    if (typeof at(head[0], "resps.0.0") !== "string" || at(head[0], "resps.1") !== undefined) {
      throw new Refusal(
        "This task was scored by log-likelihood, so it has no sampled responses.",
        "Add the samples of a task whose output_type is generate_until."
      );
    }
    const metrics = Object.keys(head[0]).filter(
      (key) => key !== "doc_id" && /^(number|boolean)$/.test(typeof head[0][key])
    );
    const asked = scorer?.split(",") ?? [];
    const metric = asked.find((name) => metrics.includes(name)) ?? metrics.find((name) => VERDICT.test(name));
    const filter = asked.find((name) => name !== metric) ?? head[0].filter;
    const repeats = head.some((row) => at(row, "resps.0.1") !== undefined);
    const isCode = !!find(head, "doc.entry_point", "doc.test_list");
    const {task, model} = await readResults(file);
    if (repeats)
      notices.say("The harness gives one verdict for all of a problem's repeats, so its verdicts were not used.");
    else if (!metric) notices.say(noKnownMetric(metrics));
    else if (!asked.includes(metric) && metrics.filter((name) => VERDICT.test(name)).length > 1)
      notices.say(pickedScorer(metric, "metrics", metrics));

    const filtered: Column = {
      name: "filtered_resps",
      get: (row) => [at(row, "filtered_resps.0")].flat().map((text) => (text === "[invalid]" ? null : text))
    };
    const extracts = head.some((row) => at(row, "filtered_resps.0") !== at(row, "resps.0.0"));
    const isShort = valuesOf(head, filtered).every((answers) => jsonText(answers).length < 200);
    // These tasks clean the gold that they put in `target`.
    const gold: Column | undefined = /^(minerva|leaderboard)_math/.test(task ?? "")
      ? {name: "doc.solution", get: (row) => goldOfSolution(at(row, "doc.solution")) ?? row.target}
      : find(head, "target");
    const request = (at(head[0], "arguments.gen_args_0.arg_1") ?? at(head[0], "arguments.0.1") ?? {}) as Fields;
    const prompt = find(head, "arguments.gen_args_0.arg_0", "arguments.0.0");
    const filters = new Set<string>();
    const seen = new Set<string>();

    return {
      columns: {
        problem: findFilled(head, ...(isCode ? ["doc.task_id"] : []), "doc_id"),
        question:
          findFilled(head, "doc.problem", "doc.question", ...(isCode ? ["doc.prompt", "doc.text"] : [])) ??
          (prompt && {...prompt, isPrompt: true}),
        gold: isCode ? undefined : gold,
        response: find(head, "resps.0"),
        answer: !repeats && !isCode && extracts && isShort && filter === head[0].filter ? filtered : undefined,
        correct: repeats || !metric ? undefined : find(head, metric)
      },
      kind: isCode ? "code" : undefined,
      benchmark: task,
      settings: knownSettings(model, request.temperature, request.top_p, request.max_gen_toks),
      runs: [],
      ignored: [
        "doc",
        "arguments",
        "target",
        "filtered_resps",
        "filter",
        "metrics",
        "doc_hash",
        "prompt_hash",
        "target_hash"
      ],
      about: "doc.",
      isOwn: () => true,
      keep(row) {
        if (typeof row.filter === "string") {
          filters.add(row.filter);
          return row.filter === filter;
        }
        // In earlier versions a row does not name its filter.
        const key = `${jsonText(row.doc_id)} ${crc32(new TextEncoder().encode(jsonText(row.resps)))}`;
        if (seen.has(key)) notices.say("Rows are written once for each filter. Those of the first filter were read.");
        return !seen.has(key) && !!seen.add(key);
      },
      end() {
        if (filter !== undefined && !filters.has(filter as string)) {
          const names = quoteAll([...filters, ...metrics]);
          throw new Refusal(`There is no filter or metric ${quote(filter)}.`, `Give --scorer one of ${names}.`);
        }
        if (filters.size < 2) return;
        const picks = repeats || scorer ? "" : " --scorer picks another.";
        notices.say(`Of the filters ${quoteAll(filters)}, only the rows of ${quote(filter)} were read.${picks}`);
      }
    };
  }
};

/** The task and the model, from the results file that the harness writes beside its samples. */
async function readResults(file: DumpFile): Promise<{task?: string; model?: unknown}> {
  const [, task, date] = /samples_([^/\\]+)_(\d{4}-\d\d-\d\dT[\d.-]+)\.jsonl[.\w]*$/.exec(file.name) ?? [];
  const results = task && (await file.beside?.(`results_${date}.json`));
  if (!results || results.size > 2 ** 26) return {};
  try {
    const {results: tasks, model_name: model} = parseJson(decode(await results.slice(0, results.size))) as Fields;
    return Object.hasOwn(tasks as object, task) ? {task, model} : {};
  } catch {
    return {};
  }
}
