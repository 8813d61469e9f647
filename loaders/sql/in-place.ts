// `samples` and `traces` as views of a study's Parquet files, so that neither is ever loaded.
import {join} from "node:path";
import {fieldInfo, SAMPLE_FIELDS, sqlName, storedName} from "../../src/lib/model/sample.js";
import type {Overruling} from "../../src/lib/report/overrulings.js";
import {nameIn} from "../../src/lib/report/site/run-table.js";
import type {StudyView} from "../../src/lib/report/site/summarise.js";
import {literal, quoted} from "../../src/lib/report/sql/column.js";
import {countedSql, standingGraderSql, type SampleColumn} from "../../src/lib/report/sql/samples.js";
import {append} from "../../src/lib/store/groups.js";
import type {Part} from "../../src/lib/store/store-index.js";

export function samplesView(
  store: string,
  view: StudyView,
  columns: SampleColumn[],
  overrulings: Overruling[]
): string {
  // Parts that read alike are read together, since a study may have thousands.
  const alike = new Map<string, string[]>();
  for (const {regrade, parts} of view.benchmarks.flatMap(({runs}) => runs)) {
    for (const part of parts) {
      const select = storedColumns(part, regrade, columns);
      if (part.samples) append(alike, select, part.samples);
    }
  }
  if (alike.size === 0)
    return `CREATE VIEW samples AS SELECT ${columns.map(({name, type}) => `NULL::${type} AS ${quoted(name)}`)} LIMIT 0;`;
  const stored = Array.from(alike, ([select, files]) => `SELECT ${select} FROM ${parquet(store, files)}`);
  const reversed = overrulings.flatMap(({benchmark, run, problem, traces}) =>
    traces.map(([trace, graded]) => `(${[benchmark, run, problem, trace].map(literal)}, ${graded})`)
  );
  const overruled = `EXISTS (FROM (VALUES ${reversed}) AS o(benchmark, run, problem, trace, correct) WHERE ${[
    ...["benchmark", "run", "problem", "trace", "correct"].map((name) => `o.${name} = stored.${name}`)
  ].join(" AND ")})`;
  const {answer, answer_group} = countedSql("standing");
  const derived = new Map(
    Object.entries({answer, answer_group, reviewed_correct: reversed.length ? `correct <> ${overruled}` : "correct"})
  );
  const select = columns.map(({name}) => `${derived.get(name) ?? quoted(name)} AS ${quoted(name)}`);
  return `CREATE VIEW samples AS SELECT ${select} FROM (${stored.join(" UNION ALL ")}) AS stored;`;
}

function storedColumns(part: Part, regrade: boolean, columns: SampleColumn[]): string {
  const fields = SAMPLE_FIELDS.map(
    (field) => `${quoted(storedName(field))}::${fieldInfo(field).type} AS ${sqlName(field)}`
  );
  const own = columns.flatMap(({name, type, own}) => {
    const stored = own && nameIn(part, own);
    const value = stored ? `${quoted(stored.name)}::${type}` : `NULL::${type}`;
    // A number among texts is written as a page writes it.
    const text = stored?.type === "DOUBLE" && type === "VARCHAR" ? `regexp_replace(${value}, '\\.0$', '')` : value;
    return own ? `${text} AS ${quoted(name)}` : [];
  });
  return ["benchmark", "run", ...fields, `${standingGraderSql(regrade)} AS verdicts`, ...own].join();
}

/** A text that several samples share is one row, so that a join counts no sample twice. Only hashes are compared. */
export function tracesView(store: string, view: StudyView): string {
  const parts = view.benchmarks.flatMap(({runs}) => runs.flatMap(({parts}) => parts));
  const files = parts.flatMap(({traces}) => traces.map(({file}) => file));
  if (files.length === 0) return "CREATE TABLE passk.traces (trace VARCHAR, response VARCHAR);";
  const numbered = (options?: string): string =>
    `(SELECT trace, response, file_index::BIGINT * 4294967296 + file_row_number AS place FROM ${parquet(store, files, options)})`;
  // A join holds the side that seems to have fewer rows in memory. That must never be the text.
  const streamed = numbered(", explicit_cardinality = 1000000000000");
  return `CREATE VIEW passk.traces AS SELECT trace, response FROM ${streamed} ANTI JOIN (
      SELECT place FROM ${numbered()} QUALIFY row_number() OVER (PARTITION BY trace ORDER BY place) > 1
    ) USING (place);`;
}

/** DuckDB takes every path for a pattern, and a folder such as `lr=0.1` for a column. */
function parquet(store: string, files: string[], options = ""): string {
  const paths = files.map((file) => literal(join(store, file).replace(/[*?[]/g, "[$&]")));
  return `read_parquet([${paths}], hive_partitioning = false${options})`;
}
