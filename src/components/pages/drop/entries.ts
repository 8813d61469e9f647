// What the visitor has dropped, and what they have said about it.
import type {Preview} from "../../../lib/dumps/preview.js";
import type {ReadOptions} from "../../../lib/dumps/types.js";

/** The report is made in memory, which a tab has little of. */
export const MOST_BYTES = 500e6;

/** One run's samples in one file. A file of several runs has several entries. */
export interface Entry {
  path: string;
  run: string;
  benchmark?: string;
  options: ReadOptions;
  /** Absent while the file is being read. */
  preview?: Preview;
}

/** A run's first name: its file's path without what tells seeds apart, so that one run's seed files are pooled. */
export function runName(path: string, others: string[]): string {
  const parts = (path: string) =>
    path
      .replace(/(\.(jsonl?|ndjson|csv|tsv|parquet|eval|gz|zstd?))+(?=$| \(\d+\)$)/i, "")
      .replace(/[_-]?(seed|-rs)[_-]?\d+/gi, "")
      .split("/");
  const own = parts(path);
  const rivals = others.map(parts).filter((other) => other.join("/") !== own.join("/"));
  // Drop the folders that all the files share, and then keep as little as tells this one from the rest.
  let from = 0;
  while (from < own.length - 1 && rivals.length && rivals.every((other) => other[from] === own[from])) from++;
  let to = from + 1;
  const clashes = (other: string[]) => own.slice(from, to).every((part, i) => other[from + i] === part);
  while (to < own.length && rivals.some(clashes)) to++;
  return own.slice(from, to).join("/") || path;
}

/** The run that is most likely the one that training started from. */
export function likelyBase(runs: string[]): string | undefined {
  return runs.find((run) => /(^|[^a-z])(base|sft)([^a-z]|$)/i.test(run)) ?? runs[0];
}
