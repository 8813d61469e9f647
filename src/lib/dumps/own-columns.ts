// The short values of a row that no field took, such as `rm_score`. Whatever is not kept is named.
import type {Scalar} from "../model/study.js";
import {find, revive, valuesOf, type Column} from "./columns.js";
import {isFields, type Fields} from "./containers/types.js";
import {quote, quoteAll} from "./errors.js";
import {LIMITS} from "./limits.js";
import type {Notices} from "./notices.js";
import type {DumpSample} from "./types.js";
import {isList, toScalar, toText} from "./values.js";

/** Records whose fields are columns in their own right. */
const HOLDERS = ["metadata", "extra_info", "metrics", "reward_extra_info"];
const ROW_NUMBER = /^(unnamed.*|__index_level_\d+__|__proto__)$/i;

type Fault = "too long" | "a path" | "nested" | "not one value for each sample" | "too many columns";

interface Candidate {
  column: Column;
  /** Its name among the samples' columns, once it has had a value. */
  name?: string;
}

export interface OwnOptions {
  /** The columns that were read as something else, or that the format has no use for. */
  taken: string[];
  /** The column of responses, or else of answers or verdicts. Its siblings are of the same samples. */
  lead: Column;
  /** Columns to keep although they are taken, or lie deeper. */
  further: Column[];
  /** Whether a row's one value is true of each of its samples, rather than of all together. */
  isShared(column: Column): boolean;
}

export class OwnColumns {
  private candidates: Candidate[] = [];
  private names = new Set<string>();
  private seen: Set<string>;
  private holders: Column[];
  private leftOut = new Map<Fault, string[]>();

  constructor(
    head: Fields[],
    private options: OwnOptions,
    private notices: Notices
  ) {
    const {taken, lead, further} = options;
    const parent = lead.name.split(".").slice(0, -1).join(".");
    const holders = new Set([parent, ...HOLDERS].flatMap((path) => (path && find(head, path)?.name) || []));
    this.holders = [...holders]
      .filter((path) => !taken.includes(path))
      .flatMap((path) => find(head, path) ?? [])
      .filter((holder) => recordsIn(head, holder).length > 0);
    const outer = taken.flatMap((path) => (path.includes("+") ? path.split("+") : path.split(/[.~]/)[0]));
    this.seen = new Set([...taken, ...outer, ...this.holders.map(({name}) => name)]);
    for (const column of further) this.consider(column, head);
    this.discover(head);
  }

  /** Gives each of a row's samples its values. */
  read(row: Fields, samples: DumpSample[], where: string): void {
    this.discover([row]);
    for (const candidate of this.candidates) {
      const cell = candidate.column.get(row);
      if (cell == null) continue;
      const values = this.spread(cell, row, samples.length);
      const fault = values ? faultOf(values) : "not one value for each sample";
      if (fault) this.notices.count(`Values of ${quote(candidate.column.name)} were left out as ${fault}`, where);
      else
        values?.forEach((value, i) => {
          const scalar = toOwnValue(value);
          const name = scalar === undefined ? undefined : (candidate.name ?? this.admit(candidate));
          if (scalar !== undefined && name !== undefined) (samples[i].columns ??= {})[name] = scalar;
        });
    }
  }

  end(): void {
    const groups = [...this.leftOut].map(([fault, names]) => `${quoteAll(names, 40)} (${fault})`);
    if (groups.length) this.notices.say(`These columns were left out: ${groups.join("; ")}.`);
  }

  /** In JSON, a column can first appear in any row. */
  private discover(rows: Fields[]): void {
    const look = (records: Fields[], prefix: string) => {
      for (const record of records) {
        for (const key in record) {
          const path = prefix + key;
          if (record[key] == null || this.seen.has(path)) continue;
          this.seen.add(path);
          const column = ROW_NUMBER.test(key) ? undefined : find(rows, path);
          if (column) this.consider(column, rows);
        }
      }
    };
    look(rows, "");
    for (const holder of this.holders) look(recordsIn(rows, holder), `${holder.name}.`);
  }

  private consider(column: Column, rows: Fields[]): void {
    for (const row of rows) {
      const [cell] = valuesOf([row], column);
      if (cell === undefined) continue;
      const [lead] = valuesOf([row], this.options.lead);
      const count = isList(lead) ? lead.length : 1;
      const values = this.spread(cell, row, count);
      const isWholeRow = count > 1 && values?.[0] === cell && !this.options.isShared(column);
      const fault = faultOf(values ?? [cell]) ?? (isWholeRow ? "not one value for each sample" : undefined);
      if (fault) return this.leaveOut(column, fault);
    }
    this.candidates.push({column});
  }

  /** A value for each sample: a list beside a list of samples is theirs in turn. Undefined for any other list. */
  private spread(cell: unknown, row: Fields, count: number): unknown[] | undefined {
    const mayBeList = Array.isArray(cell) || (typeof cell === "string" && cell.startsWith("["));
    const list = mayBeList && isList(this.options.lead.get(row)) ? listIn(cell) : cell;
    if (!Array.isArray(list)) return Array<unknown>(count).fill(cell);
    return list.length === count && isList(this.options.lead.get(row)) ? list : undefined;
  }

  /** A column is named by its last key, unless another has that name. */
  private admit(candidate: Candidate): string | undefined {
    const {column} = candidate;
    if (this.names.size >= LIMITS.ownColumns) {
      if (this.candidates.includes(candidate)) this.leaveOut(column, "too many columns");
      this.candidates = this.candidates.filter((other) => other !== candidate);
      return undefined;
    }
    const holder = this.holders.find(({name}) => column.name.startsWith(`${name}.`));
    const key = column.name.slice(holder ? holder.name.length + 1 : 0);
    const isClaimed = this.names.has(key) || this.candidates.some((other) => other.column.name === key);
    candidate.name = isClaimed ? column.name : key;
    this.names.add(candidate.name);
    return candidate.name;
  }

  private leaveOut({name}: Column, fault: Fault): void {
    this.leftOut.set(fault, [...(this.leftOut.get(fault) ?? []), name]);
  }
}

/** Whether a column holds lists, perhaps saved as text, with an item for each of the row's samples. */
export function isBeside(head: Fields[], column: Column, lead: Column): boolean {
  const pairs = head.map((row) => [listIn(valuesOf([row], column)[0]), valuesOf([row], lead)[0]]);
  const filled = pairs.filter(([list]) => list !== undefined);
  const fits = ([list, samples]: unknown[]) => Array.isArray(list) && isList(samples) && list.length === samples.length;
  return filled.length > 0 && filled.every(fits);
}

function recordsIn(rows: Fields[], holder: Column): Fields[] {
  return valuesOf(rows, holder).flatMap(listIn).filter(isFields);
}

/** A list that NumPy shortened is no reason to refuse a file that does not need it. */
function listIn(cell: unknown): unknown {
  try {
    return revive(cell);
  } catch {
    return cell;
  }
}

function faultOf(values: unknown[]): Fault | undefined {
  for (const value of values) {
    if (typeof value === "string" && toScalar(value.trim()) === undefined) return "too long";
    if (typeof value === "string" && /^(~?\/[\w.-]+\/|[A-Z]:\\)/.test(value)) return "a path";
    if (typeof value === "object" && value !== null && !(value instanceof Date)) return "nested";
  }
  return undefined;
}

/** Undefined for what stands for no value, and for an infinity, which JSON cannot hold. */
function toOwnValue(value: unknown): Scalar | undefined {
  if (typeof value === "number") return Number.isFinite(value) ? value : undefined;
  if (typeof value === "bigint" && !Number.isSafeInteger(Number(value))) return String(value);
  if (typeof value !== "string") return value instanceof Date ? toText(value) : toScalar(value);
  const text = value.trim();
  if (/^(|nan|NaN|n\/a|#?N\/A|<NA>|[+-]?(inf|Infinity))$/.test(text)) return undefined;
  return /^-?\d(\.\d+)?[eE][+-]\d{1,2}$/.test(text) ? Number(text) : toScalar(text);
}
