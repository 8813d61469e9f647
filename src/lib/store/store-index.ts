// `store/index.json`, which names every file of a study's store. Replacing it is the one step that changes a store.
import type {OwnColumn} from "../model/sample.js";
import type {Holding, Kind, Settings} from "../model/study.js";
import {Refusal} from "../refusal.js";
import {randomName} from "./storage.js";

/** Raise this, and add a migration and a fixture, whenever an older release could misread what is written. */
export const STUDY_FORMAT = 1;

export interface StoreIndex {
  format: number;
  id: string;
  benchmarks: StoredBenchmark[];
  /** In order of arrival. */
  parts: Part[];
  sources: DumpSource[];
}

export interface StoredBenchmark {
  name: string;
  /** As the data showed it, if it did. */
  kind: Kind | null;
  /** A JSON Lines file of every known problem. */
  problems: string | null;
  /** The declared problem set, whose problems come first in that file, and in order. */
  set: {file: string; stamp: string; size: number; missingImages: string[]} | null;
}

/** The samples of one run on one benchmark that arrived together. */
export interface Part {
  id: string;
  benchmark: string;
  run: string;
  /** For samples drawn from a server: a hash of the settings that they were drawn with. */
  origin: string | null;
  provenance: Record<string, unknown> | null;
  settings: Settings;
  step: number | null;
  holds: Holding;
  /** Whether the dump gave answers of its own. */
  dumpAnswers: boolean;
  /** For a dump: a hash of the samples, by which the same content is known under another name or in another format. */
  content: string;
  /** The kind that it was graded as. */
  kind: Kind;
  /** What the verdicts depend on; null once a gold has changed. */
  grading: string | null;
  size: number;
  /** Its problems as its dump gave them, so that what it said of them can be taken back with it. */
  problems: string | null;
  samples: string | null;
  /** The further columns of `samples`, under the names that the Parquet file gives them. */
  columns?: OwnColumn[];
  counts: string | null;
  /** Their rows line up with the rows of `samples` that have a trace. */
  traces: TraceFile[];
}

export interface TraceFile {
  file: string;
  bytes: number;
}

/** A dump file as it was when it was read for one run and benchmark. */
export interface DumpSource {
  run: string;
  benchmark: string;
  /** Relative to the study. */
  file: string;
  /** The paths in study.yaml that have matched it. It is shown while one of them is there, even if the file is not. */
  patterns: string[];
  /** Changes whenever the file or the options that it is read with may have. */
  stamp: string;
  /** A hash of all that was read from it, which tells a file that was rewritten from one that was only touched. */
  read: string;
  /** The benchmark that the file itself named. */
  stated: string | null;
  /** Null if it had no rows for this run and benchmark. */
  part: string | null;
}

export function emptyIndex(id = randomName()): StoreIndex {
  return {format: STUDY_FORMAT, id, benchmarks: [], parts: [], sources: []};
}

export function checkFormat(format: unknown, where: string): void {
  if (typeof format !== "number" || format <= STUDY_FORMAT) return;
  throw new Refusal(
    `This study has format version ${format}, and this release of passk reads up to version ${STUDY_FORMAT}.`,
    "Install a newer release. The study has not been touched.",
    where
  );
}

const STORE_FILE = /^(samples|counts|traces|problems)\/[0-9a-f]{16}\.(parquet|jsonl)$/;

export function parseIndex(text: string, where: string): StoreIndex {
  try {
    const index = JSON.parse(text) as StoreIndex;
    checkFormat(index.format, where);
    // A study may come from a stranger, and its index must not name files elsewhere.
    const named = filesOf(index).every((file) => STORE_FILE.test(file));
    if (index.format === STUDY_FORMAT && Array.isArray(index.sources) && named) return index;
  } catch (error) {
    if (error instanceof Refusal) throw error;
  }
  throw new Refusal(
    "The study's index is damaged.",
    "Restore it from a backup or from version control. If every dump is still there and nothing was sampled, deleting the store folder makes passk read them again.",
    where
  );
}

/** Every file that an index names. Images are named by the problems. */
export function filesOf({benchmarks, parts}: StoreIndex): string[] {
  return [
    ...benchmarks.map(({problems}) => problems),
    ...parts.flatMap(({problems, samples, counts, traces}) => [
      problems,
      samples,
      counts,
      ...traces.map(({file}) => file)
    ])
  ].filter((file) => file != null);
}
