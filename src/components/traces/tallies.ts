import {table} from "arquero/src/table/index.js";

/** Adds up rows that arrive in batches, as a scan's do. Each call gives the totals so far, one for each value of the keys. */
export function runningTotals<Row extends object>(
  keys: (keyof Row & string)[],
  sums: (keyof Row & string)[]
): (rows: Row[]) => Row[] {
  let totals: Row[] = [];
  return (rows) => {
    const all = [...totals, ...rows];
    return (totals = table(Object.fromEntries([...keys, ...sums].map((name) => [name, all.map((row) => row[name])])))
      .groupby(keys)
      .rollup(Object.fromEntries(sums.map((name) => [name, `d => op.sum(d.${name})`])))
      .objects() as Row[]);
  };
}
