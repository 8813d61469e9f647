// Keeps the samples of different runs apart, where one file holds several.
import type {Settings} from "../model/study.js";
import {Refusal} from "../refusal.js";
import type {Column} from "./columns.js";
import type {Fields, Input} from "./containers/types.js";
import {CutOff, quote, quoteAll, SeveralRuns, shellWord, Unclear} from "./errors.js";
import {knownSettings} from "./layout.js";
import {normalName} from "./names.js";
import type {Notices} from "./notices.js";
import {toId} from "./values.js";

export class RunFilter {
  private values = new Set<string>();
  private matched = false;
  private firsts = new Map<number | undefined, (string | undefined)[]>();
  private varying = new Set<Column>();

  /**
   * @param picker The column in which rows must have the run's name.
   * @param others Columns that must then have one value for each step.
   */
  private constructor(
    private input: Input,
    private run: string | undefined,
    readonly picker: Column | undefined,
    private others: Column[]
  ) {}

  /** With no column named, one is used that has the run's name among its values. That takes a look ahead. */
  static async open(
    input: Input,
    run: string | undefined,
    mapped: Column | undefined,
    candidates: Column[]
  ): Promise<RunFilter> {
    let picker = mapped;
    const naming = (row: Fields) => candidates.find((column) => toId(column.get(row)) === run);
    if (!picker && run !== undefined && candidates.length) {
      for await (const batch of lookAhead(input, run)) {
        for (const fields of batch) picker ??= naming(fields);
        if (picker) break;
      }
    }
    const others = candidates.filter(({name}) => name !== picker?.name);
    return new RunFilter(input, run, picker, others);
  }

  get columns(): Column[] {
    return this.picker ? [this.picker, ...this.others] : this.others;
  }

  picks(row: Fields): boolean {
    if (!this.picker) return true;
    const value = toId(this.picker.get(row)) ?? "";
    if (this.values.size < MOST_VALUES) this.values.add(value);
    const picked = this.run === undefined ? this.values.size === 1 : value === toId(this.run);
    if (!picked && this.run !== undefined && loosely(value) === loosely(this.run)) {
      throw new Refusal(
        `${quote(this.picker.name)} has ${quote(value)} here, which is nearly the run's name, ${quote(this.run)}.`,
        "Spell the run in one way, in the file and after --run."
      );
    }
    this.matched ||= picked;
    return picked;
  }

  /** A look ahead at the rows of the run. */
  async *rows(): AsyncGenerator<Fields[]> {
    for await (const batch of lookAhead(this.input)) yield this.among(batch);
  }

  among(rows: Fields[]): Fields[] {
    const {picker, run} = this;
    return picker && run !== undefined ? rows.filter((row) => toId(picker.get(row)) === toId(run)) : rows;
  }

  /** The refusal for a row that differs from the first of its step. */
  async refusal(row: Fields, step: number | undefined, where: string): Promise<Refusal> {
    const column = this.differing(row, step)!;
    const prefix = this.picker ? `${this.run}+` : "";
    const values = new Set<string>();
    for await (const batch of lookAhead(this.input)) {
      for (const fields of batch) if (this.picks(fields)) values.add(prefix + (toId(column.get(fields)) ?? ""));
      if (values.size >= MOST_VALUES) break;
    }
    return new SeveralRuns(this.picker ? `${this.picker.name}+${column.name}` : column.name, [...values], where);
  }

  /** The column, if any, in which this row differs from the first of its step. */
  differing(row: Fields, step: number | undefined): Column | undefined {
    if (!this.others.length) return undefined;
    const values = this.others.map((column) => toId(column.get(row)));
    const first = this.firsts.get(step);
    if (!first) this.firsts.set(step, values);
    return this.others.find((column, i) => {
      if (values[i] === undefined) return false;
      if (values[i] !== (this.firsts.values().next().value![i] ?? values[i])) this.varying.add(column);
      // A token limit is often fitted to each prompt.
      return first && values[i] !== (first[i] ??= values[i]) && !TOKEN_LIMIT.test(normalName(column.name));
    });
  }

  /** The model and the sampling settings, where every row that was read has the same. */
  settings(): Settings {
    const [first = []] = this.firsts.values();
    const known = this.others.map((column, i) => [column, this.varying.has(column) ? undefined : first[i]] as const);
    if (this.picker) known.push([this.picker, this.run]);
    const value = (pattern: RegExp) => known.find(([{name}]) => pattern.test(normalName(name)))?.[1];
    // Checkpoints often share one model's name, and must still not be pooled.
    const model = [value(/^(responsebody)?model(name|id|path)?$/), value(/^(modelrevision|checkpoint|ckpt)$/)];
    return knownSettings(
      model.filter(Boolean).join("@"),
      value(/^temp(erature)?$/),
      value(/^topp$/),
      value(TOKEN_LIMIT)
    );
  }

  end(notices: Notices): void {
    const {picker, values, run} = this;
    if (!picker || (this.matched && values.size === 1)) return;
    if (this.matched && run !== undefined)
      return notices.say(
        `${quote(picker.name)} has the values ${quoteAll(values)}. Only the rows of ${quote(run)} were read.`
      );
    throw new Unclear(
      `${quote(picker.name)} has the values ${quoteAll(values)}${run === undefined ? "" : `, and never ${quote(run)}`}.`,
      `Name the run after one of them, as in --run ${shellWord([...values][0] ?? "NAME")}.`,
      undefined,
      [...values].slice(0, 1).map((run) => ({run}))
    );
  }
}

const MOST_VALUES = 100;
const TOKEN_LIMIT = /^max(new)?tokens$/;

function loosely(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/\.$/, "");
}

/** A cut is reported when the samples are read, not during a look ahead. */
export async function* lookAhead(input: Input, mentioning?: string): AsyncGenerator<Fields[]> {
  try {
    for await (const batch of input.rows(mentioning)) yield batch.map(({fields}) => fields);
  } catch (error) {
    if (!(error instanceof CutOff)) throw error;
  }
}
