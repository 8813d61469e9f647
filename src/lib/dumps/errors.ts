import {Refusal} from "../refusal.js";
import type {ReadOptions} from "./types.js";

/** The file ends in the middle of a record. Every record before it has been given. */
export class CutOff extends Refusal {
  constructor(where: string) {
    super(
      "The file ends in the middle of a record, as if the program that wrote it had stopped.",
      "Use a complete copy, or pass --keep-whole-records to keep the records before this one.",
      where
    );
  }
}

/** Options that may settle a refusal. */
export type Remedy = Pick<ReadOptions, "map" | "run" | "scorer">;

/** The file can be read in several ways, or in none without flags. The likeliest remedy comes first. */
export class Unclear extends Refusal {
  constructor(
    problem: string,
    fix: string,
    where?: string,
    readonly remedies: Remedy[] = []
  ) {
    super(problem, fix, where);
  }
}

/** Nothing in the file looks like samples. Among a folder's dumps, it is a side file. */
export class NoSamples extends Unclear {}

/** The file holds the samples of several runs, and none was picked. */
export class SeveralRuns extends Unclear {
  constructor(
    readonly column: string,
    readonly values: string[],
    where: string
  ) {
    super(
      `The file holds several runs: ${quote(column)} has the values ${quoteAll(values)}.`,
      `Add each in turn, as in --map ${shellWord(`run=${column}`)} --run ${shellWord(values[0])}. If they are all one run, pass --map run=none, or --map ${shellWord(`benchmark=${column}`)} for its benchmarks.`,
      where,
      [{map: {run: column}, run: values[0]}]
    );
  }
}

/** Gives a place to a refusal that has none, so that code which sees only a value need not know where it is. */
export function placed(error: unknown, where: string): unknown {
  if (!(error instanceof Refusal) || error.where) return error;
  if (!(error instanceof Unclear)) return new Refusal(error.problem, error.fix, where);
  return new (error instanceof NoSamples ? NoSamples : Unclear)(error.problem, error.fix, where, error.remedies);
}

/** A value as it appears in a message: short, on one line, and with nothing that a terminal would act on. */
export function quote(value: unknown, most = 60): string {
  const text = (typeof value === "string" ? value : jsonText(value)).slice(0, 200).replace(/[\s\p{Cc}]+/gu, " ");
  return `“${text.length > most ? `${text.slice(0, most - 1)}…` : text}”`;
}

export function quoteAll(values: Iterable<string>, most = 12): string {
  const all = [...values];
  const shown = all.slice(0, most).map((value) => quote(value));
  return shown.join(", ") + (all.length > most ? ` and ${all.length - most} more` : "");
}

/** A word of a suggested command. It may come from a dump, so a shell must find nothing in it to run. */
export function shellWord(word: string): string {
  return /^[\w./=:+@-]+$/.test(word) ? word : `'${word.replace(/\p{Cc}/gu, " ").replaceAll("'", "'\\''")}'`;
}

/** JSON that also takes Parquet's 64-bit integers. */
export function jsonText(value: unknown): string {
  const plain = (_: string, item: unknown) =>
    typeof item !== "bigint" ? item : Number.isSafeInteger(Number(item)) ? Number(item) : String(item);
  return JSON.stringify(value, plain) ?? "";
}
