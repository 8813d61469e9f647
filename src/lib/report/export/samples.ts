// Samples and counts, with all that `passk add` needs to read them again: see dumps/formats/passk.ts.
import {EXPORT_MARK, EXPORT_PREFIX, EXPORT_VERSION} from "../../dumps/names.js";
import {stopCells, STOP_COLUMNS} from "../../dumps/stop-columns.js";
import {problemColumns} from "../../model/sample.js";
import type {Scalar} from "../../model/study.js";
import {smallestN} from "../../stats/count.js";
import type {Report} from "../report.js";
import {countsOf, sharedRows} from "../rows.js";
import type {BenchmarkSummary, RunSummary} from "../schema.js";
import {cellOf, inReleasedOrder} from "../sql/column.js";
import {sampleColumns} from "../sql/samples.js";
import {overrulingsNotCounted, verdictsOf} from "../verdicts.js";
import {VERDICT_COLUMNS, type Table} from "./table.js";

const RELEASED = `benchmark run problem sample correct answer gold question response tokens finish seed trace verdicts
  dump_correct dump_answer passk_correct passk_answer outcome reason choices precision`;

/** The columns of SQL's `samples`, with each sample's problem, text and run. */
export async function samplesTable(report: Report, summaries: BenchmarkSummary[]): Promise<Table> {
  const beside: Table["columns"] = {
    ...{gold: "VARCHAR", question: "VARCHAR", response: "VARCHAR", choices: "VARCHAR", precision: "INTEGER"},
    ...(await prefixedColumns(report, summaries)),
    ...{holds: "VARCHAR", ...RUN_COLUMNS, ...stopColumns(summaries)}
  };
  const columns = sampleColumns(report.manifest.sampleColumns, [
    ...Object.keys(beside),
    ...Object.keys(VERDICT_COLUMNS)
  ]).map((column) => ({...column, name: column.name === "sample_index" ? "sample" : column.name}));
  async function* rows() {
    for (const summary of summaries) {
      const runs = new Map(summary.runs.map((run) => [run.run, aboutRun(report, summary, run)]));
      for await (const {problem, samples} of report.eachProblem(summary.name)) {
        const {question, gold, choices, precision} = problem;
        const about = {
          question,
          gold,
          choices: choices && JSON.stringify(choices),
          precision,
          ...prefixed(problem.columns)
        };
        for (const sample of samples.filter(({run}) => runs.has(run))) {
          const cells = Object.fromEntries(columns.map((column) => [column.name, cellOf(column, sample)]));
          yield {...runs.get(sample.run), ...about, ...cells, response: await report.trace(sample)};
        }
      }
    }
  }
  const all = inReleasedOrder([...Object.entries(beside).map(([name, type]) => ({name, type})), ...columns], RELEASED);
  return {columns: Object.fromEntries(all.map(({name, type}) => [name, type])), rows: rows()};
}

export async function countsTable(report: Report, summaries: BenchmarkSummary[]): Promise<Table> {
  async function* rows() {
    for (const summary of summaries) {
      const problems = await report.problems(summary.name);
      for (const run of summary.runs) {
        // Counts cannot say which problems are settled, so theirs is the n that every problem answers for.
        const reach = run.stopAfter && {stop_n: smallestN(countsOf(run, sharedRows([run])))};
        for (const [i, {id, question, gold, columns}] of problems.entries()) {
          const counts = {problem: id, n: run.n[i], c: run.c[i], question, gold, ...prefixed(columns)};
          const verdicts = {
            verdicts: verdictsOf(summary, run),
            overrulings_not_counted: overrulingsNotCounted(summary, [run], [i])
          };
          if (counts.n) yield {...aboutRun(report, summary, run), ...reach, ...counts, ...verdicts};
        }
      }
    }
  }
  const own = await prefixedColumns(report, summaries);
  return {
    columns: {
      ...KEYS,
      n: "INTEGER",
      c: "INTEGER",
      gold: "VARCHAR",
      question: "VARCHAR",
      ...own,
      ...RUN_COLUMNS,
      ...VERDICT_COLUMNS,
      ...stopColumns(summaries)
    },
    rows: rows()
  };
}

const KEYS: Table["columns"] = {benchmark: "VARCHAR", run: "VARCHAR", problem: "VARCHAR"};

const RUN_COLUMNS: Table["columns"] = {
  kind: "VARCHAR",
  model: "VARCHAR",
  temperature: "DOUBLE",
  top_p: "DOUBLE",
  max_tokens: "INTEGER",
  template: "VARCHAR",
  simulated: "BOOLEAN",
  [EXPORT_MARK]: "INTEGER"
};

function stopColumns(summaries: BenchmarkSummary[]): Table["columns"] {
  const needed = summaries.some(({runs}) => runs.some(({stopAfter}) => stopAfter));
  return Object.fromEntries(needed ? Object.values(STOP_COLUMNS).map((name) => [name, "INTEGER"]) : []);
}

function aboutRun({manifest}: Report, {name, kind}: BenchmarkSummary, {run, holds, settings, stopAfter}: RunSummary) {
  const {model, temperature, topP, maxTokens, template} = settings;
  const sampling = {model, temperature, top_p: topP, max_tokens: maxTokens, template, ...stopCells(stopAfter)};
  return {benchmark: name, run, kind, holds, ...sampling, simulated: manifest.simulated, [EXPORT_MARK]: EXPORT_VERSION};
}

function prefixed(columns: Record<string, Scalar>): Record<string, Scalar> {
  return Object.fromEntries(Object.entries(columns).map(([name, value]) => [EXPORT_PREFIX + name, value]));
}

async function prefixedColumns(report: Report, summaries: BenchmarkSummary[]): Promise<Table["columns"]> {
  const problems = await Promise.all(summaries.map(({name}) => report.problems(name)));
  return Object.fromEntries(problemColumns(problems.flat()).map(({name, type}) => [EXPORT_PREFIX + name, type]));
}
