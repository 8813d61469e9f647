// The package's library. docs/library.md describes it. Programs depend on every name here: add, but never change.
import {gradeResponse, graderFor} from "../src/lib/grading/index.js";
import type {Kind, Outcome, PairBy, Role, Tally, VerdictSet} from "../src/lib/model/study.js";
import type {StudyStats} from "../src/lib/report/stats-json.js";
import type {PairedCurves} from "../src/lib/stats/compare.js";
import type {Count} from "../src/lib/stats/count.js";

export {Refusal} from "../src/lib/refusal.js";
export {passAtK} from "../src/lib/stats/pass.js";
export {compare, majAtK} from "../src/lib/stats/public.js";
export type {ComparisonStats, RunStats} from "../src/lib/report/stats-json.js";
export type {Count, PairedCurves, StudyStats, Tally, VerdictSet};

export interface Study {
  /** DuckDB's SQL over the study's tables, with a `?` for each parameter. */
  sql<Row = Record<string, unknown>>(
    query: string,
    params?: readonly (string | number | boolean | null)[]
  ): Promise<Row[]>;
  /** What `passk stats --json` prints. */
  stats(options?: {
    runs?: string[];
    benchmarks?: string[];
    verdicts?: VerdictSet;
    k?: number[];
    next?: boolean;
    routes?: boolean;
  }): Promise<StudyStats>;
  /** As `passk add`: files, folders or globs. After a refusal the study is as it was. */
  add(paths: string | string[], options: AddOptions): Promise<void>;
}

/** As the flags of `passk add`. */
export interface AddOptions {
  run: string;
  benchmark?: string;
  role?: Role;
  parent?: string;
  step?: number;
  algorithm?: string;
  trainingSeed?: number;
  kind?: Kind;
  problems?: string;
  map?: Record<string, string>;
  scorer?: string;
  pairBy?: PairBy;
  regrade?: boolean;
}

export interface OpenOptions {
  /** Whether a folder with no study may be opened, to `add` to it. */
  create?: boolean;
  /** Gets what the command would write to standard error. */
  notify?: (message: string) => void;
}

/** Each call on the study sees it as it then is, and none samples. There is nothing to close. */
export async function openStudy(dir: string, {create, notify}: OpenOptions = {}): Promise<Study> {
  const folder = (await (await import("./study/study.js")).Study.open(dir, {create})).dir;
  return {
    async sql<Row>(sql: string, params?: readonly unknown[]) {
      return (await (await import("./sql/database.js")).studyRows(folder, {sql, params, notify})) as Row[];
    },
    stats: async (options) => (await import("./site/stats.js")).statsOf(folder, notify, options),
    async add(paths, options) {
      await (await import("./study/add.js")).addDumps(folder, [paths].flat(), {...options, notify});
    }
  };
}

export interface Grade {
  correct: boolean;
  outcome: Outcome;
  reason: string;
  /** The final answer that was found in the response. */
  answer: string | null;
}

export interface GradeOptions {
  choices?: string[];
  tolerance?: number;
  lastNumber?: boolean;
  /** Whether the response was cut off at the token limit. */
  truncated?: boolean;
}

/** Finds a response's final answer, and compares it with the gold. */
export function grade(response: string, gold: string, {choices, tolerance, ...options}: GradeOptions = {}): Grade {
  return gradeResponse(graderFor({gold, choices}, {tolerance}), response, options);
}
