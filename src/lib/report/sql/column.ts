import type {ColumnType} from "../../model/sample.js";
import type {Scalar} from "../../model/study.js";

export type Cell = Scalar | null | undefined;

export interface Column<Row = never> {
  name: string;
  type: ColumnType;
  about: string;
  /** By default, the row's key of the same name. */
  get?(row: Row): Cell;
}

export function column<Row = never>(
  name: string,
  type: ColumnType,
  about: string,
  get?: (row: Row) => Cell
): Column<Row> {
  return {name, type, about, get};
}

/** A column of more than one type is text. */
export function cellOf({name, type, get}: Column, row: object): Scalar | null {
  const value = get ? get(row as never) : (row as Record<string, Cell>)[name];
  return value == null ? null : type === "VARCHAR" ? `${value}` : value;
}

/** A key that comes from a dump may be `constructor`. */
export function ownValue(values: Record<string, Scalar>, name: string): Cell {
  return Object.hasOwn(values, name) ? values[name] : null;
}

export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** Columns in the order that scripts know from a release, and then those that it did not have. */
export function inReleasedOrder<C extends {name: string}>(columns: readonly C[], released: string): C[] {
  const order = released.split(/\s+/);
  const place = ({name}: C): number => (order.includes(name) ? order.indexOf(name) : order.length);
  return columns.toSorted((a, b) => place(a) - place(b));
}
