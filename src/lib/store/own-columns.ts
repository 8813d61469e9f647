// The columns that only a dump has, such as `rm_score`.
import {freeName, ownType, RESERVED_NAMES, type OwnColumn, type OwnValues} from "../model/sample.js";
import type {Scalar} from "../model/study.js";

/** A file whose keys are data, such as one for each token, would otherwise make a column of each. */
export const MOST_COLUMNS = 64;

/** A sample's values, in the order of its part's own columns. */
export type OwnRow = (Scalar | null | undefined)[];

/** The own columns of one file's samples, as they come to light. */
export class OwnColumns {
  readonly list: OwnColumn[] = [];
  private places = new Map<string, number>();
  private firstLeftOut?: string;

  rowOf(values: OwnValues, copy: (text: string) => string): OwnRow {
    const row: OwnRow = [];
    for (const key of Object.keys(values)) {
      const value = values[key];
      if (typeof value === "number" && !Number.isFinite(value)) continue;
      const place = this.places.get(key) ?? this.open(key, value);
      if (place === undefined) continue;
      const column = this.list[place];
      column.type = ownType(value, column.type);
      row[place] = typeof value === "string" ? copy(value) : value;
    }
    return row;
  }

  get notices(): string[] {
    if (this.firstLeftOut === undefined) return [];
    const first = JSON.stringify(this.firstLeftOut);
    return [`Only the first ${MOST_COLUMNS} of its samples' own columns are kept. The first left out is ${first}.`];
  }

  private open(key: string, value: Scalar): number | undefined {
    const {list} = this;
    if (list.length >= MOST_COLUMNS) {
      this.firstLeftOut ??= key;
      return undefined;
    }
    const name = freeName(key.replace(/\p{Cs}/gu, "\ufffd"), [...RESERVED_NAMES, ...list.map((column) => column.name)]);
    this.places.set(key, list.length);
    return list.push({name, type: ownType(value)}) - 1;
  }
}

/** A column that holds values of several types holds them all as text. */
export function asStored(value: OwnRow[number], {type}: OwnColumn): Scalar | null {
  return value == null ? null : type === "VARCHAR" ? `${value}` : value;
}
