// Samples and counts, with all that `passk add` needs to read them again: see dumps/formats/passk.ts.
import {EXPORT_MARK, EXPORT_PREFIX, EXPORT_VERSION} from "../../dumps/names.js";
import {standingGrader, type Scalar} from "../../model/study.js";
import type {Sample} from "../../model/sample.js";
import type {Report} from "../report.js";
import type {BenchmarkSummary, RunSummary} from "../schema.js";
import {standingAnswer} from "../answers.js";
import type {Cell, ColumnType, Table} from "./table.js";

export async function samplesTable(report: Report, summaries: BenchmarkSummary[]): Promise<Table> {
  async function* rows() {
    for (const summary of summaries) {
      const runs = new Map(summary.runs.map((run) => [run.run, run]));
      for await (const {problem, samples} of report.eachProblem(summary.name)) {
        const {id, question, gold, choices, precision, columns} = problem;
        const about = {problem: id, question, gold, choices: choices && JSON.stringify(choices), precision};
        for (const sample of samples) {
          const run = runs.get(sample.run);
          if (!run) continue;
          yield {
            ...aboutRun(report, summary, run),
            ...about,
            ...prefixed(columns),
            ...aboutSample(sample, run),
            response: await report.trace(sample)
          };
        }
      }
    }
  }
  return {
    columns: {
      ...KEYS,
      sample: "whole",
      correct: "boolean",
      answer: "text",
      gold: "text",
      question: "text",
      response: "text",
      tokens: "whole",
      finish: "text",
      seed: "whole",
      trace: "text",
      verdicts: "text",
      dump_correct: "boolean",
      dump_answer: "text",
      passk_correct: "boolean",
      passk_answer: "text",
      outcome: "text",
      reason: "text",
      choices: "text",
      precision: "whole",
      ...(await problemColumns(report, summaries)),
      holds: "text",
      ...RUN_COLUMNS
    },
    rows: rows()
  };
}

export async function countsTable(report: Report, summaries: BenchmarkSummary[]): Promise<Table> {
  async function* rows() {
    for (const summary of summaries) {
      const problems = await report.problems(summary.name);
      for (const run of summary.runs) {
        for (const [i, {id, question, gold, columns}] of problems.entries()) {
          const [n, c] = [run.n[i], run.counts.standing.c[i]];
          if (n) yield {...aboutRun(report, summary, run), problem: id, n, c, question, gold, ...prefixed(columns)};
        }
      }
    }
  }
  const own = await problemColumns(report, summaries);
  return {
    columns: {...KEYS, n: "whole", c: "whole", gold: "text", question: "text", ...own, ...RUN_COLUMNS},
    rows: rows()
  };
}

const KEYS: Table["columns"] = {benchmark: "text", run: "text", problem: "text"};

const RUN_COLUMNS: Table["columns"] = {
  kind: "text",
  model: "text",
  temperature: "number",
  top_p: "number",
  max_tokens: "whole",
  template: "text",
  simulated: "boolean",
  [EXPORT_MARK]: "whole"
};

function aboutRun({manifest}: Report, {name, kind}: BenchmarkSummary, {run, holds, settings}: RunSummary) {
  const {model, temperature, topP, maxTokens, template} = settings;
  const sampling = {model, temperature, top_p: topP, max_tokens: maxTokens, template};
  return {benchmark: name, run, kind, holds, ...sampling, simulated: manifest.simulated, [EXPORT_MARK]: EXPORT_VERSION};
}

/** `correct` is the verdict that stands, and `answer` the one that votes under it. */
function aboutSample(sample: Sample, run: RunSummary): Record<string, Cell> {
  const {correct, dumpCorrect, passkCorrect, dumpAnswer, answer, tokens, finish, seed, trace, outcome, reason} = sample;
  const vote = standingAnswer(sample, run.regrade);
  return {
    sample: sample.sample,
    correct,
    answer: vote.group === null ? null : vote.answer,
    ...{tokens, finish, seed, trace, outcome, reason},
    verdicts: standingGrader(run.regrade, dumpCorrect, passkCorrect),
    dump_correct: dumpCorrect,
    dump_answer: dumpAnswer,
    passk_correct: passkCorrect,
    passk_answer: answer
  };
}

function prefixed(columns: Record<string, Scalar>): Record<string, Scalar> {
  return Object.fromEntries(Object.entries(columns).map(([name, value]) => [EXPORT_PREFIX + name, value]));
}

/** A column whose values are of more than one type is text. */
async function problemColumns(report: Report, summaries: BenchmarkSummary[]): Promise<Table["columns"]> {
  const types: Table["columns"] = {};
  for (const {name} of summaries) {
    for (const {columns} of await report.problems(name)) {
      for (const [column, value] of Object.entries(prefixed(columns))) {
        const type: ColumnType = typeof value === "string" ? "text" : typeof value === "number" ? "number" : "boolean";
        types[column] = (types[column] ?? type) === type ? type : "text";
      }
    }
  }
  return types;
}
