// The tables that pages and the notebook query. docs/notebook.md lists them too, and a test keeps the two alike.
import type {Scalar} from "../../model/study.js";
import type {Paper} from "../../paper/types.js";
import type {Report} from "../report.js";
import * as rows from "./rows.js";

export type ColumnType = "VARCHAR" | "INTEGER" | "DOUBLE" | "BOOLEAN";
export type Column = [name: string, type: ColumnType, meaning: string];
export type Row = Record<string, Scalar | null | undefined>;

export interface Sources {
  report: Report;
  paper(): Promise<Paper>;
}

export interface Table {
  name: string;
  /** What one row is. */
  about: string;
  columns: Column[];
  /** In batches, so that a large table never stands in memory as objects. */
  rows(sources: Sources): AsyncIterable<Row[]>;
}

const BENCHMARK: Column = ["benchmark", "VARCHAR", "The benchmark’s name"];
const PROBLEM: Column = ["problem", "VARCHAR", "The problem’s id"];
const RUN: Column = ["run", "VARCHAR", "The run’s name"];
const TRACE: Column = ["trace", "VARCHAR", "The hash of the response, which joins samples to labels"];

export const TABLES: Table[] = [
  {
    name: "runs",
    about: "One row for each run.",
    columns: [
      RUN,
      ["role", "VARCHAR", "base, rl, distilled or instruct"],
      ["parent", "VARCHAR", "The run that it is compared against"],
      ["step", "INTEGER", "Its training step"],
      ["algorithm", "VARCHAR", "Its training algorithm"]
    ],
    rows: rows.runs
  },
  {
    name: "problems",
    about: "One row for each problem. The study’s own columns, such as subject or level, follow these.",
    columns: [
      BENCHMARK,
      PROBLEM,
      ["position", "INTEGER", "Its place in the benchmark, from 0"],
      ["question", "VARCHAR", "Its text"],
      ["gold", "VARCHAR", "The reference answer, as written in its source"]
    ],
    rows: rows.problems
  },
  {
    name: "problem_values",
    about: "The question and the study’s own columns again, one value a row. The problem filter reads this.",
    columns: [
      BENCHMARK,
      PROBLEM,
      ["name", "VARCHAR", "The column’s name"],
      ["text", "VARCHAR", "Its value as text"],
      ["number", "DOUBLE", "Its value, if that is a number"]
    ],
    rows: rows.problemValues
  },
  {
    name: "counts",
    about: "One row for each run and problem that has samples, by the verdicts that stand.",
    columns: [
      BENCHMARK,
      RUN,
      PROBLEM,
      ["n", "INTEGER", "Samples"],
      ["c", "INTEGER", "Correct samples"],
      ["blank", "INTEGER", "Wrong samples with no answer"],
      ["truncated", "INTEGER", "Samples that ended at the token limit"],
      ["tokens", "DOUBLE", "Tokens in all its samples"],
      ["entropy", "DOUBLE", "The entropy of its answers, in nats"]
    ],
    rows: rows.counts
  },
  {
    name: "curves",
    about: "One row for each run, benchmark and k, over all the run’s problems, as in passk stats.",
    columns: [
      BENCHMARK,
      RUN,
      ["k", "INTEGER", "Samples per problem"],
      ["pass_at_k", "DOUBLE", "The chance that one of k samples is correct"],
      ["maj_at_k", "DOUBLE", "The chance that a vote of k samples is correct"]
    ],
    rows: rows.curves
  },
  {
    name: "samples",
    about: "One row for each sample, without its text. A run that holds only counts has none.",
    columns: [
      BENCHMARK,
      RUN,
      PROBLEM,
      ["sample_index", "INTEGER", "Its number within its run and problem, from 0"],
      ["correct", "BOOLEAN", "The verdict that stands"],
      ["answer", "VARCHAR", "The answer that this grader read, or else the dump’s"],
      ["answer_group", "VARCHAR", "That answer’s canonical form"],
      ["outcome", "VARCHAR", "correct, wrong, no answer, undecided, error or timeout"],
      ["reason", "VARCHAR", "Why; for code, the first failing test"],
      ["dump_correct", "BOOLEAN", "The dump’s verdict"],
      ["dump_answer", "VARCHAR", "The dump’s answer"],
      ["passk_correct", "BOOLEAN", "This grader’s verdict"],
      ["tokens", "INTEGER", "The response’s length in tokens"],
      ["characters", "INTEGER", "Its length in UTF-16 units"],
      ["finish", "VARCHAR", "Why generation ended, such as stop or length"],
      TRACE
    ],
    rows: rows.samples
  },
  {
    name: "labels",
    about: "One row for each reviewer’s current label of a trace, of those saved in the study.",
    columns: [
      BENCHMARK,
      PROBLEM,
      TRACE,
      ["reviewer", "VARCHAR", "Who gave it"],
      ["reviewer_kind", "VARCHAR", "person or model"],
      ["reasoning", "VARCHAR", "valid, invalid or ambiguous"],
      ["correct", "BOOLEAN", "The reviewer’s own verdict on the answer, where it overrules the grader’s"],
      ["step", "INTEGER", "The first wrong step, from 1"],
      ["reason", "VARCHAR", "The kind of fault"],
      ["note", "VARCHAR", "Free text"],
      ["time", "VARCHAR", "When it was given, in ISO 8601"]
    ],
    rows: rows.labels
  },
  {
    name: "paper_curves",
    about: "One row for each plotted point of Yue et al. (2025), arXiv 2504.13837.",
    columns: [
      ["panel", "VARCHAR", "The panel’s id"],
      ["figure", "VARCHAR", "The paper’s figure"],
      ["domain", "VARCHAR", "math, code or visual"],
      BENCHMARK,
      ["problems", "INTEGER", "The benchmark’s size"],
      ["start_model", "VARCHAR", "The model that training started from"],
      ["run", "VARCHAR", "The curve’s model"],
      ["role", "VARCHAR", "base, rl, distilled or instruct"],
      ["temperature", "DOUBLE", "The sampling temperature"],
      ["k", "INTEGER", "Samples per problem"],
      ["pass_at_k", "DOUBLE", "The plotted value"]
    ],
    rows: rows.paperCurves
  }
];

/** `TABLES`, with this study's own columns in `problems`. */
export async function studyTables(report: Report): Promise<Table[]> {
  const own = [...(await rows.ownColumns(report))].map(([name, {as, type}]): Column => [
    as,
    type,
    `The study’s “${name}”`
  ]);
  return TABLES.map((table) => (table.name === "problems" ? {...table, columns: [...table.columns, ...own]} : table));
}
