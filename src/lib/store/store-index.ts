// `store/index.json`, which names every file of a study's store. Replacing it is the one step that changes a store.
import type {OwnColumn} from "../model/sample.js";
import type {Holding, Kind, Settings} from "../model/study.js";
import {Refusal} from "../refusal.js";
import {randomName} from "./storage.js";

/** Raise this, and add a migration and a fixture, whenever an older release could misread what is written. */
export const STUDY_FORMAT = 2;

export interface StoreIndex {
  format: number;
  id: string;
  benchmarks: StoredBenchmark[];
  /** In order of arrival. */
  parts: Part[];
  sources: DumpSource[];
  /** Parts that no file holds any longer, such as those of a dump that was overwritten. They count for nothing. */
  setAside: Part[];
  /** The size and hash of each file. An index of format 1 has none. */
  checksums: Record<string, string>;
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
  /** The dump that first gave it. */
  from?: Pick<DumpSource, "file" | "patterns" | "read" | "stated">;
  /** The seeds that its counts name. */
  seeds?: string[];
  /** Declared to be other draws than those of the run's other files, however alike they look. */
  independent?: true;
  /** It was hidden when other parts of its run arrived, so it is compared with them once it is shown again. */
  unchecked?: true;
}

export function emptyPart({benchmark, run}: Pick<Part, "benchmark" | "run">, kind: Kind): Part {
  return {
    id: randomName(),
    benchmark,
    run,
    origin: null,
    provenance: null,
    settings: {},
    step: null,
    holds: "traces",
    dumpAnswers: false,
    content: "",
    kind,
    grading: null,
    size: 0,
    problems: null,
    samples: null,
    counts: null,
    traces: []
  };
}

export function totalSize(parts: readonly {size: number}[]): number {
  return parts.reduce((sum, {size}) => sum + size, 0);
}

/** The content of a part that was rebuilt from files of format 1, which do not say its dump's name or temperature. */
export function recoveredContent(hash: string): string {
  return `recovered ${hash}`;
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
  return {format: STUDY_FORMAT, id, benchmarks: [], parts: [], sources: [], setAside: [], checksums: {}};
}

export function checkFormat(format: unknown, where: string): void {
  if (typeof format !== "number" || format <= STUDY_FORMAT) return;
  throw new Refusal(
    `This study has format version ${format}, and this release of passk reads up to version ${STUDY_FORMAT}.`,
    "Install a newer release. The study has not been touched.",
    where
  );
}

export const STORE_FILE = /^(samples|counts|traces|problems)\/[0-9a-f]{16}\.(parquet|jsonl)$/;

export class DamagedIndex extends Refusal {}

/** An index of format 1 becomes one of this format, and is written as such once the study changes. */
export function parseIndex(text: string, where: string): StoreIndex {
  try {
    const given = JSON.parse(text) as StoreIndex;
    checkFormat(given.format, where);
    const index = given.format === 1 ? fromFormat1(given) : given;
    // A study may come from a stranger, and its index must not name files elsewhere.
    const named = filesOf(index).every((file) => STORE_FILE.test(file));
    if (index.format === STUDY_FORMAT && Array.isArray(index.sources) && index.checksums && named) return index;
  } catch (error) {
    if (error instanceof Refusal) throw error;
  }
  throw new DamagedIndex(
    "The study's index is damaged.",
    "Run passk repair, which rebuilds it from the store's files.",
    where
  );
}

function fromFormat1(index: StoreIndex): StoreIndex {
  const sources = new Map(index.sources.toReversed().map((source) => [source.part, source]));
  const parts = index.parts.map((part) => {
    const source = sources.get(part.id);
    if (!source) return part;
    const {file, patterns, read, stated} = source;
    return {...part, from: {file, patterns, read, stated}};
  });
  return {...index, format: STUDY_FORMAT, parts, setAside: [], checksums: {}};
}

/** Every file that an index names. Images are named by the problems. */
export function filesOf({benchmarks, parts, setAside}: StoreIndex): string[] {
  return [...benchmarks.flatMap(({problems}) => problems ?? []), ...[...parts, ...setAside].flatMap(filesOfPart)];
}

export function filesOfPart({problems, samples, counts, traces}: Part): string[] {
  return [problems, samples, counts, ...traces.map(({file}) => file)].filter((file) => file != null);
}
