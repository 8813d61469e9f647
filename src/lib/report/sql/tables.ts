// The tables of `passk sql` and of the pages. docs/sql.md lists them too, and a test keeps the two alike.
import type {Label} from "../../labels/label.js";
import {freeName, problemColumns} from "../../model/sample.js";
import type {Paper} from "../../paper/types.js";
import {smallestN} from "../../stats/count.js";
import {reportedKs} from "../../stats/grid.js";
import {meanPass} from "../../stats/pass.js";
import {compareRuns} from "../clusters.js";
import {COT_COLUMNS, cotRows} from "../export/cot.js";
import type {Summaries} from "../report.js";
import {comparedPairs, countsOf, firstSamples, largestKs, majOf, sharedRows} from "../rows.js";
import type {RouteTable} from "../routes/schema.js";
import type {BenchmarkSummary, ProblemRow} from "../schema.js";
import {column, ownValue, type Cell, type Column} from "./column.js";
import {ROUTE_TABLES} from "./routes.js";
import {BENCHMARK, RUN, sampleColumns} from "./samples.js";

export interface Sources {
  report: Summaries;
  paper(): Promise<Paper>;
  /** A pass over all of a benchmark's text, unless one was made before. Null where the text is not there. */
  routes(benchmark: string): Promise<RouteTable | null>;
}

export interface Table {
  name: string;
  /** What one row is. */
  about: string;
  columns: Column[];
  /** Absent for the two large tables, which each engine gets in its own way. */
  rows?(sources: Sources): Promise<object[]>;
}

const PROBLEM = column("problem", "VARCHAR", "The problem’s id");
const TRACE = column("trace", "VARCHAR", "The hash of the response");
const K = column("k", "INTEGER", "Samples per problem");
const ROLE = column("role", "VARCHAR", "base, rl, distilled or instruct");
const PARENT = column("parent", "VARCHAR", "The run that it is compared against");

export const TABLES: Table[] = [
  {
    name: "runs",
    about: "One row for each run.",
    columns: [
      RUN,
      ROLE,
      PARENT,
      column("step", "INTEGER", "Its training step"),
      column("algorithm", "VARCHAR", "Its training algorithm"),
      column("training_seed", "BIGINT", "The seed of its training")
    ],
    rows: async ({report}) =>
      report.manifest.runs.map(({name, trainingSeed, ...facts}) => ({run: name, ...facts, training_seed: trainingSeed}))
  },
  {
    name: "problems",
    about: "One row for each problem. The study’s own columns, such as subject or level, follow these.",
    columns: [
      BENCHMARK,
      PROBLEM,
      column("position", "INTEGER", "Its place in the benchmark, from 0"),
      column("question", "VARCHAR", "Its text"),
      column("gold", "VARCHAR", "The reference answer, as written in its source")
    ],
    rows: ({report}) => allProblems(report)
  },
  {
    name: "problem_values",
    about: "The question and the study’s own columns again, one value a row. The problem filter reads this.",
    columns: [
      BENCHMARK,
      PROBLEM,
      column("name", "VARCHAR", "The column’s name"),
      column("text", "VARCHAR", "Its value as text"),
      column("number", "DOUBLE", "Its value, if that is a number")
    ],
    rows: async ({report}) =>
      (await allProblems(report)).flatMap(({benchmark, problem, question, columns}) =>
        Object.entries({...columns, ...(question !== null && {question})}).map(([name, text]) => ({
          ...{benchmark, problem, name, text},
          number: typeof text === "number" ? text : null
        }))
      )
  },
  {
    name: "counts",
    about: "One row for each run and problem that has samples, by the verdicts that stand.",
    columns: [
      BENCHMARK,
      RUN,
      PROBLEM,
      column("n", "INTEGER", "Samples that count: all, unless sampling stopped early"),
      column("c", "INTEGER", "The correct ones among them"),
      column("blank", "INTEGER", "Wrong samples with no answer"),
      column("truncated", "INTEGER", "Samples that ended at the token limit"),
      column("tokens", "DOUBLE", "Tokens in its samples"),
      column("entropy", "DOUBLE", "The entropy of its answers, in nats"),
      column("reviewed_c", "INTEGER", "Correct samples after reviewers’ overrulings"),
      column("reviewed_n", "INTEGER", "The n that goes with reviewed_c"),
      column("max_k", "INTEGER", "The largest k: n, unless sampling stopped early"),
      column("first_n", "INTEGER", "The samples that blank, truncated, tokens and entropy cover")
    ],
    rows: fromSummaries(({problems, runs}) =>
      runs.flatMap((each) => {
        const {
          run,
          n,
          c,
          blank,
          truncated,
          tokens,
          entropy,
          counts: {reviewed}
        } = each;
        const lists = Object.entries({
          ...{n, c, blank, truncated, tokens, entropy, reviewed_c: reviewed?.c, reviewed_n: reviewed?.n ?? n},
          ...{max_k: largestKs(each), first_n: firstSamples(each).n}
        });
        const at = (row: number) => Object.fromEntries(lists.map(([name, list]) => [name, list?.[row]]));
        return problems.flatMap((problem, row) => (n[row] ? {run, problem, ...at(row)} : []));
      })
    )
  },
  {
    name: "curves",
    about: "One row for each run, benchmark and k, over all the run’s problems, as in passk stats.",
    columns: [
      BENCHMARK,
      RUN,
      K,
      column("pass_at_k", "DOUBLE", "The chance that one of k samples is correct"),
      column("maj_at_k", "DOUBLE", "The chance that a vote of k samples is correct")
    ],
    rows: fromSummaries(({runs}) =>
      runs.flatMap((each) => {
        const counts = countsOf(each, sharedRows([each]));
        const ks = reportedKs(smallestN(counts));
        const maj = majOf(each, ks);
        return meanPass(counts, ks).map((pass, i) => ({
          run: each.run,
          k: ks[i],
          pass_at_k: pass,
          maj_at_k: maj?.[i]
        }));
      })
    )
  },
  {
    name: "comparisons",
    about:
      "One row for each run that has a parent, benchmark and k, over the problems that both have, as in passk stats.",
    columns: [
      BENCHMARK,
      RUN,
      PARENT,
      K,
      column("problems", "INTEGER", "How many problems both have"),
      column("parent_pass", "DOUBLE", "The parent’s pass@k"),
      column("run_pass", "DOUBLE", "The run’s pass@k"),
      column("difference", "DOUBLE", "The run’s minus the parent’s"),
      column("lower", "DOUBLE", "The lower edge of its 95% band, which holds for all k at once"),
      column("upper", "DOUBLE", "The upper edge"),
      column("crossover", "INTEGER", "The first k at which the other model is ahead"),
      column("established", "BOOLEAN", "Whether the band supports first one model’s lead and then the other’s")
    ],
    rows: fromSummaries((summary, {manifest}) =>
      comparedPairs(manifest.runs, summary).flatMap(({parent, run}) => {
        const paired = compareRuns(summary, parent, run);
        const {observed: crossover, established} = paired.crossover;
        return paired.k.map((k, i) => ({
          ...{run: run.run, parent: parent.run, k, problems: paired.problems, crossover, established},
          ...{parent_pass: paired.parent[i], run_pass: paired.run[i], difference: paired.difference[i]},
          ...{lower: paired.band?.lower[i], upper: paired.band?.upper[i]}
        }));
      })
    )
  },
  {
    name: "cot_curves",
    about: "One row for each run whose CoT-pass@k has an estimate, benchmark and k, as in passk stats.",
    columns: COT_COLUMNS,
    rows: async ({report}) => cotRows(report, await allSummaries(report))
  },
  {
    name: "samples",
    about:
      "One row for each sample, without its text. The dumps’ own columns and the study’s tags follow these. A run that holds only counts has none.",
    columns: sampleColumns()
  },
  {
    name: "traces",
    about: "One row for each different response. It joins samples on trace.",
    columns: [TRACE, column("response", "VARCHAR", "Its text")]
  },
  {
    name: "labels",
    about: "One row for each reviewer’s current label of a trace.",
    columns: [
      BENCHMARK,
      PROBLEM,
      TRACE,
      column<Label>("reviewer", "VARCHAR", "Who gave it", ({reviewer}) => reviewer.name),
      column<Label>("reviewer_kind", "VARCHAR", "person or model", ({reviewer}) => reviewer.kind),
      column("reasoning", "VARCHAR", "valid, invalid or ambiguous"),
      column("correct", "BOOLEAN", "The reviewer’s own verdict on the answer, where it overrules the grader’s"),
      column("step", "INTEGER", "The first wrong step, from 1"),
      column("reason", "VARCHAR", "The kind of fault"),
      column("note", "VARCHAR", "Free text"),
      column("time", "VARCHAR", "When it was given, in ISO 8601"),
      column<Label>("settlement", "BOOLEAN", "Whether it is the decision on a conflict", ({settles}) =>
        Boolean(settles)
      )
    ],
    rows: async ({report}) => [...(await report.labels()).values()].flat()
  },
  ...ROUTE_TABLES,
  {
    name: "paper_curves",
    about: "One row for each plotted point of Yue et al. (2025), arXiv 2504.13837.",
    columns: [
      column("panel", "VARCHAR", "The panel’s id"),
      column("figure", "VARCHAR", "The paper’s figure"),
      column("domain", "VARCHAR", "math, code or visual"),
      BENCHMARK,
      column("problems", "INTEGER", "The benchmark’s size"),
      column("start_model", "VARCHAR", "The model that training started from"),
      column("run", "VARCHAR", "The curve’s model"),
      ROLE,
      column("temperature", "DOUBLE", "The sampling temperature"),
      K,
      column("pass_at_k", "DOUBLE", "The plotted value")
    ],
    rows: async ({paper}) =>
      (await paper()).panels.flatMap(({id, figure, domain, benchmark, problems, model, curves}) => {
        const panel = {panel: id, figure, domain, benchmark, problems, start_model: model};
        return curves.flatMap(({k, pass, ...curve}) => k.map((k, i) => ({...panel, ...curve, k, pass_at_k: pass[i]})));
      })
  }
];

/** `TABLES`, with this study's own columns of problems and of samples. */
export async function studyTables(report: Summaries): Promise<Table[]> {
  const own = report.manifest.problemColumns ?? problemColumns(await allProblems(report));
  return TABLES.map((table) => {
    if (table.name === "samples") return {...table, columns: sampleColumns(report.manifest.sampleColumns)};
    // A step may be an epoch and a half, or a count of tokens.
    if (table.name === "runs" && report.manifest.runs.some(({step}) => step !== null && step !== (step | 0)))
      return {
        ...table,
        columns: table.columns.map((each) => (each.name === "step" ? {...each, type: "DOUBLE"} : each))
      };
    if (table.name !== "problems") return table;
    const columns = [...table.columns];
    for (const {name, type} of own) {
      const get = (problem: ProblemRow): Cell => ownValue(problem.columns, name);
      columns.push(
        column(
          freeName(
            name,
            columns.map(({name}) => name)
          ),
          type,
          `The study’s “${name}”`,
          get
        )
      );
    }
    return {...table, columns};
  });
}

async function allProblems(report: Summaries) {
  const lists = report.manifest.benchmarks.map(async ({name: benchmark}) =>
    (await report.problems(benchmark)).map((row, position) => ({...row, benchmark, problem: row.id, position}))
  );
  return (await Promise.all(lists)).flat();
}

function allSummaries(report: Summaries): Promise<BenchmarkSummary[]> {
  return Promise.all(report.manifest.benchmarks.map(({name}) => report.summary(name)));
}

function fromSummaries(rowsOf: (summary: BenchmarkSummary, report: Summaries) => object[]): Table["rows"] {
  return async ({report}) => {
    const summaries = await allSummaries(report);
    return summaries.flatMap((summary) => rowsOf(summary, report).map((row) => ({benchmark: summary.name, ...row})));
  };
}
