// The files of a site's `data` folder. Pages read them through `Report`. Browsers keep such files for dropped dumps,
// so a key can only be added, and a reader must do without it.
import type {OwnColumn, OwnValues, Sample} from "../model/sample.js";
import type {
  Grader,
  GradingSettings,
  Holding,
  Kind,
  Problem,
  RunInfo,
  Scalar,
  Settings,
  StopRule,
  VerdictSet
} from "../model/study.js";
import type {MissingTag} from "../model/tag.js";
import type {Counted} from "../model/verdict.js";
import type {Extent} from "../store/source.js";

export const LABELS_FILE = "labels.json";
export const OVERRULINGS_FILE = "overrulings.json";

/** With more, reading every question or sample takes megabytes, and no page does so until it is asked to. */
export const MANY_PROBLEMS = 20_000;

/** `manifest.json`, through which pages find everything else. */
export interface Manifest {
  /** The same for every build of one study, so that a browser can keep its labels and notebook apart. */
  id: string;
  title: string;
  description: string | null;
  /** Whether this is the study that ships with the program. */
  bundled: boolean;
  /** Whether the samples are made up. Every figure must then say so. */
  simulated: boolean;
  /** Which traces were published: all, those of the audit queue, or none. */
  traces: "all" | "audit" | "none";
  /** In a fixed order, which gives each run its colour. Both lists are empty for a study with no samples. */
  runs: RunInfo[];
  benchmarks: BenchmarkInfo[];
  /** The one that pages open on, if the study names one. */
  defaultBenchmark?: string;
  /** The names of the further files that this site has: labels and measurements. */
  attachments: string[];
  /** The samples' own columns, of all runs together. */
  sampleColumns?: OwnColumn[];
  /** The same of the problems, so that SQL's tables can be made without reading every question. */
  problemColumns?: OwnColumn[];
  missingTags?: MissingTag[];
  /** Whether some run may have a `stopAfter`. */
  stopsEarly?: boolean;
}

export interface BenchmarkInfo {
  name: string;
  kind: Kind;
  /** The folder of its files. */
  folder: string;
  problems: number;
  runs: string[];
  /** Whether its folder has tallies beside the votes. */
  tallies?: boolean;
  /** Whether it has so many problems that its JSON files are gzipped, under `packedName`, and its index is `PackIndex`. */
  packed?: boolean;
  /** Whether it has so many runs that their tokens and entropies are in files of their own. */
  split?: boolean;
  /** Whether its folder has the route of every sample. */
  routes?: boolean;
}

/** Not `.gz`, which some hosts would unpack on the way. */
export function packedName(file: string): string {
  return `${file}.bin`;
}

/** `FOLDER/blocks.json` of a packed benchmark: each file of blocks, with their lengths. Otherwise it lists extents. */
export type PackIndex = [file: string, lengths: number[]][];

/** `FOLDER/summary.json`: enough for the first chart. Every list here and in its runs lines up with `problems`. */
export interface StoredSummary {
  name: string;
  kind: Kind;
  grading: GradingSettings;
  problems: string[];
  /** The number of options of each multiple-choice problem, and 0 for the others. */
  choices: number[];
  /** The problems whose gold the grader cannot read. */
  unreadableGolds: string[];
  /** The column by which problems come in groups that are alike, and the number of each problem's group. */
  cluster?: {column: string; groups: number[]};
  runs: StoredRun[];
}

/** A benchmark under one set of verdicts. */
export interface BenchmarkSummary extends StoredSummary {
  countedBy: VerdictSet;
  runs: RunSummary[];
}

/** A run with the counts of its summary's verdicts. */
export interface RunSummary extends StoredRun, Counts {
  n: number[];
  /** Samples whose verdict reviewers have reversed, whether or not that is counted. */
  overruled: number[];
}

export interface StoredRun {
  run: string;
  holds: Holding;
  settings: Settings;
  /** Whose verdicts stand. */
  verdicts: Grader | "mixed";
  /** Whether this program's verdict stands where a sample has both. */
  regrade: boolean;
  /**
   * The rule by which its sampling stopped early, if it did. `n` and `c` are then those of `stoppedCount`. Votes,
   * `blank`, `entropy`, `tokens`, `truncated` and `repeated` are of the samples of `firstSamples`, in rows.ts.
   */
  stopAfter?: StopRule;
  /** With `stopAfter`: all its samples, counted or not. */
  drawn?: number[];
  /** Set where the files that were pooled into it differ by more than chance allows. */
  unlike?: UnlikeFiles;
  /** 0 for a problem that the run lacks. */
  n: number[];
  /** A set is there only if every sample has such a verdict. */
  counts: {standing: Counts} & Partial<Record<VerdictSet, Counts>>;
  /** The sum over a problem's samples; null unless every sample has a count. */
  tokens: number[] | null;
  /** Samples that ended at the token limit; null unless every sample has a finish reason. */
  truncated: number[] | null;
  /** Long responses that repeat an earlier one word for word; null without traces. */
  repeated: number[] | null;
  /** Samples that the grader could not decide, and samples on which it and the dump differ; null if unknown. */
  undecided: number[] | null;
  disagreements: number[] | null;
}

export interface UnlikeFiles {
  /** Those that share a problem with another. */
  files: number;
  /** In how often they are right, or else in which problems they solve. */
  differ: "level" | "pattern";
}

export interface Counts {
  c: number[];
  /** Only with `stopAfter`, like the next three. The samples that count, which depends on the verdicts. */
  n?: number[];
  maxK?: number[];
  /** The correct ones among the first `atLeast` samples, and among all that were drawn. */
  firstC?: number[];
  drawnC?: number[];
  /** Wrong samples with no answer; null, like the next two, where answers are unknown or cannot vote. */
  blank: number[] | null;
  /** The entropy of each problem's answers, in nats. */
  entropy: number[] | null;
  /** The benchmark's maj@k over all the run's problems, at each k of `reportedKs` of its smallest n. Null under a filter. */
  maj: number[] | null;
}

/** `FOLDER/votes-RUN-SET.json`: each problem's maj@k at each k of `voteGrid(n)`; empty where n is 0. */
export type Votes = number[][];

/** `FOLDER/tallies-RUN-SET.json`: for each problem, the n, the c and the wrong groups behind its votes. */
export type StoredTallies = number[][];

/** The votes and tallies of the grader whose verdicts stand are stored once, as `standing`. */
export function runFile(what: "votes" | "tallies", run: number, standing: string, verdicts: VerdictSet): string {
  return `${what}-${run}-${verdicts === standing ? "standing" : verdicts}.json`;
}

/** An entry of `FOLDER/problems.json`, which lines up with the summary's `problems`. */
export interface ProblemRow {
  id: string;
  question: string | null;
  gold: string | null;
  columns: Record<string, Scalar>;
}

/** A sample as a report's verdicts and filters see it. `correct` is by those verdicts, where it has one of them. */
export interface SiteSample extends Sample {
  benchmark: string;
  run: string;
  /** A block, and the text's row in it. Null where the site has no text for it. */
  text: {block: Extent; row: number} | null;
  columns: OwnValues;
  /** Whether reviewers have reversed the verdict that stands. */
  overruled: boolean;
  reviewedCorrect: boolean;
  counted: Counted;
  /** Whether it has a verdict, and passes the filters. */
  kept: boolean;
}

/** One problem with all its samples, by run and in order of `sample`. A run that holds only counts has none. */
export interface ProblemDetail {
  benchmark: string;
  /** Of the images that could not be read, only the number is published. */
  problem: Omit<Problem, "tests"> & {absentImages?: number};
  samples: SiteSample[];
}
