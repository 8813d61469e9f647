// The hash by which the same samples are known under another name or in another format. Studies store it, so it must
// never change.
import type {Sample} from "../model/sample.js";
import {DISTINCTIVE_LENGTH} from "./batch.js";
import type {Count, SampleRows} from "./sample-file.js";
import type {Platform} from "./storage.js";
import type {Part} from "./store-index.js";

export interface Content {
  rows: SampleRows;
  size: number;
  /** Whether the text alone tells one seed's samples from another's. */
  isDistinctive: boolean;
  problems: Iterable<string>;
  counts: (Count & {seed?: string})[];
}

/** A larger dump is gone through several times, for some of its problems each time. */
const HASHED_AT_ONCE = 500_000;
const FIELDS = ["trace", "dumpCorrect", "dumpAnswer", "tokens", "seed"] as const;

/** What `SampleBatch.isDistinctive` said of a stored part. */
export async function hasDistinctiveText({holds, size}: Part, rows: SampleRows): Promise<boolean> {
  if (holds !== "traces") return false;
  let total = 0;
  for await (const samples of rows(["length"])) for (const {length} of samples) total += length ?? 0;
  return total >= DISTINCTIVE_LENGTH * size;
}

export function seedInName(file: string): string | undefined {
  return /.*(?<![a-z])(?:seed|rs)[-_=]?(\d+)/i.exec(file)?.[1];
}

/**
 * The same for the same responses in any order. Where the text is too short to tell two seeds apart, so do the order
 * within a problem, the seeds in the rows, and a seed in the file's name. Gives the hash under any name and temperature.
 */
export async function contentHash(
  {sha256}: Platform,
  {rows, size, isDistinctive, problems, counts}: Content,
  atOnce = HASHED_AT_ONCE
): Promise<(file: string, temperature?: number) => string> {
  const [ids, passes] = [[...new Set(problems)], Math.ceil(size / atOnce) || 1];
  const lineOf = ({trace, dumpCorrect, dumpAnswer, tokens, seed}: Pick<Sample, (typeof FIELDS)[number]>): string =>
    isDistinctive ? `${trace}` : JSON.stringify([trace ?? [dumpCorrect, dumpAnswer, tokens], seed]);
  const hashes: string[] = [];
  for (let pass = 0; pass < passes; pass++) {
    const lines = new Map(ids.filter((_, i) => i % passes === pass).map((id) => [id, [] as string[]]));
    for await (const samples of rows(FIELDS.slice(0, isDistinctive ? 1 : undefined)))
      samples.forEach((sample) => lines.get(sample.problem)?.push(lineOf(sample)));
    for (const {problem, n, c, seed} of counts) lines.get(problem)?.push(JSON.stringify([c, n, seed]));
    for (const [id, own] of lines) hashes.push(sha256(`${id}\n${(isDistinctive ? own.sort() : own).join("\n")}`));
  }
  const all = hashes.sort().join("");
  return (file, temperature) =>
    sha256(`${temperature} ${isDistinctive ? undefined : seedInName(file)}\n${all}`).slice(0, 32);
}
