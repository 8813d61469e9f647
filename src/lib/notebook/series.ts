// Reshapes a query's result for a chart. Number columns are the values, and the other columns name the series.
import {table} from "arquero/src/table/index.js";
import {cellText} from "../text/csv.js";
import {Refusal} from "../refusal.js";
import {smallestN, type Count} from "../stats/count.js";
import {reportedKs} from "../stats/grid.js";
import {meanPass} from "../stats/pass.js";

type Row = Record<string, unknown>;

export interface Shape {
  rows: Row[];
  numbers: string[];
  names: string[];
}

export interface Series {
  name: string;
  /** Its `run`, if the result has that column. */
  run: string | null;
  /** Which of the value columns it shows. */
  measure: number;
  x: number[];
  y: number[];
}

export function shapeOf(columns: string[], rows: Row[]): Shape {
  const known = columns.filter((name) => rows.some((row) => row[name] != null));
  const isNumber = (name: string) => rows.every((row) => row[name] == null || typeof row[name] === "number");
  return {rows, numbers: known.filter(isNumber), names: known.filter((name) => !isNumber(name))};
}

/** One line for each value column and each combination of names, over the first number column. */
export function lineSeries(shape: Shape): Series[] {
  const [x, ...values] = shape.numbers;
  if (!values.length)
    throw new Refusal("Lines need two number columns.", "Select x first, and then one or more values.");
  return folded(shape, values, (row) => row[x]).map(({points, ...series}) => {
    if (new Set(points.map(({x}) => x)).size < points.length) {
      throw new Refusal(
        `“${series.name}” has several values at one ${x}.`,
        "Select a text column that tells them apart, or group the rows."
      );
    }
    return {...series, x: points.map(({x}) => x), y: points.map(({y}) => y)};
  });
}

/** One bar for each row and value column, in the result's order. */
export function barSeries(shape: Shape): Series[] {
  if (!shape.numbers.length)
    throw new Refusal("Bars need a number column.", "Select the names, and one or more values.");
  return folded(shape, shape.numbers, (_, i) => i).map(({points, ...series}) => {
    if (points.length > 1)
      throw new Refusal(
        `Several rows are named “${series.name}”.`,
        "Select a text column that tells them apart, or group the rows."
      );
    return {...series, x: [points[0].x], y: [points[0].y]};
  });
}

/** The mean pass@k of each combination of names but `problem`, from one row of `n`, `c` and any `max_k` for each problem. */
export function passSeries({rows, names}: Shape): Series[] {
  const isCount = ({n, c}: Row) =>
    [n, c].every(Number.isInteger) && (n as number) > 0 && (c as number) >= 0 && (c as number) <= (n as number);
  if (!rows.every(isCount)) {
    throw new Refusal(
      "pass@k needs whole numbers n and c in every row, with c from 0 to n.",
      "Select one row for each problem, as from the counts table."
    );
  }
  const byRow = table({
    ...keys(
      rows,
      names.filter((name) => name !== "problem")
    ),
    n: rows.map(({n}) => n),
    c: rows.map(({c}) => c),
    maxK: rows.map(({n, max_k}) => (Number.isInteger(max_k) ? max_k : n))
  });
  return groupsOf<Count & Key>(byRow).map((counts) => {
    const x = reportedKs(smallestN(counts));
    return {name: counts[0].name || "All rows", run: counts[0].run, measure: 0, x, y: meanPass(counts, x)};
  });
}

interface Key {
  name: string;
  run: string | null;
}

// Arquero compiles column names into code, so it is given only names made here, never those from a query.
function folded({rows, names}: Shape, values: string[], x: (row: Row, i: number) => unknown) {
  const columns = Object.fromEntries(values.map((name, i) => [`v${i}`, rows.map((row) => row[name])]));
  const long = table({...keys(rows, names), x: rows.map(x), ...columns})
    .fold(Object.keys(columns), {as: ["column", "y"]})
    .filter("d => op.is_finite(d.x) && op.is_finite(d.y)")
    .derive({key: "d => d.key + d.column"});
  return groupsOf<Key & {column: string; x: number; y: number}>(long).map((points) => {
    const {name, run, column} = points[0];
    const measure = +column.slice(1);
    const parts = [name, values.length > 1 || !name ? values[measure] : ""];
    return {name: parts.filter(Boolean).join(" · "), run, measure, points: points.sort((a, b) => a.x - b.x)};
  });
}

/** A column that is the same in every row tells no series apart, and is left out of their names. */
function keys(rows: Row[], names: string[]): Record<string, unknown[]> {
  const varying = names.filter(
    (name) => name === "run" || rows.some((row) => cellText(row[name]) !== cellText(rows[0][name]))
  );
  const parts = rows.map((row) => varying.map((name) => cellText(row[name])));
  return {
    key: parts.map((texts) => JSON.stringify(texts)),
    name: parts.map((texts) => texts.join(" · ")),
    run: rows.map(({run}) => (typeof run === "string" ? run : null))
  };
}

function groupsOf<T>(rows: ReturnType<typeof table>): T[][] {
  return (rows.groupby("key").objects({grouped: "entries"}) as unknown as [string, T[]][]).map(([, group]) => group);
}
