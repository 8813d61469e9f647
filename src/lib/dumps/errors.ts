import {Refusal} from "../refusal.js";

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

/** Nothing in the file looks like samples. Among a folder's dumps, it is a side file. */
export class NoSamples extends Refusal {}

/** The file holds the samples of several runs, and none was picked. */
export class SeveralRuns extends Refusal {
  constructor(
    readonly column: string,
    readonly values: string[],
    where: string
  ) {
    super(
      `The file holds several runs: ${quote(column)} has the values ${quoteAll(values)}.`,
      `Add each in turn, as in --map ${shellWord(`run=${column}`)} --run ${shellWord(values[0])}. If they are all one run, pass --map run=none.`,
      where
    );
  }
}

/** Gives a place to a refusal that has none, so that code which sees only a value need not know where it is. */
export function placed(error: unknown, where: string): unknown {
  if (!(error instanceof Refusal) || error.where) return error;
  return new (error instanceof NoSamples ? NoSamples : Refusal)(error.problem, error.fix, where);
}

/** A value as it appears in a message: short, on one line, and with nothing that a terminal would act on. */
export function quote(value: unknown): string {
  const text = (typeof value === "string" ? value : jsonText(value)).slice(0, 200).replace(/[\s\p{Cc}]+/gu, " ");
  return `“${text.length > 60 ? `${text.slice(0, 59)}…` : text}”`;
}

export function quoteAll(values: Iterable<string>, most = 12): string {
  const all = [...values];
  return all.slice(0, most).map(quote).join(", ") + (all.length > most ? ` and ${all.length - most} more` : "");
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
