// Reduces a run's samples to the per-problem counts and curves that every figure is made from.
import {canVote, HOLDINGS, type GradingSettings, type Kind, type Settings, type VerdictSet} from "../../model/study.js";
import {GRADED_FIELDS} from "../../model/verdict.js";
import {reportedKs} from "../../stats/grid.js";
import {majCurves, meanMaj} from "../../stats/majority.js";
import type {Part} from "../../store/store-index.js";
import type {StoredRun, StoredTallies, Votes} from "../schema.js";
import {countRun, LONG_RESPONSE, type ProblemSamples} from "../tally.js";
import {samplesOf, type RunTable} from "./run-table.js";
import {smallestN} from "../../stats/count.js";
import {ruleInForce, type Asked} from "./stop-rule.js";

export const DIGEST_FIELDS = [...GRADED_FIELDS, "trace", "length", "tokens", "finish", "outcome"] as const;
type Table = RunTable<(typeof DIGEST_FIELDS)[number]>;

/** Its lists line up with the problems that it was made for. */
export interface RunDigest {
  summary: StoredRun;
  votes: Partial<Record<VerdictSet, Votes>>;
  tallies: Partial<Record<VerdictSet, StoredTallies>>;
}

export interface DigestInput {
  run: string;
  parts: Part[];
  regrade: boolean;
  kind: Kind;
  grading: GradingSettings;
  problems: string[];
  asked?: Asked;
}

export function digestRun(table: Table, {run, parts, regrade, kind, grading, problems, asked}: DigestInput): RunDigest {
  const stopAfter = ruleInForce(parts, table, asked);
  const holds = HOLDINGS[parts.reduce((least, part) => Math.max(least, HOLDINGS.indexOf(part.holds)), 0)];
  function* eachProblem(): Generator<ProblemSamples> {
    for (const id of problems) {
      const samples = samplesOf(table, id);
      const long = samples.slice(0, stopAfter?.atLeast).filter(({length}) => (length ?? 0) >= LONG_RESPONSE);
      yield {samples, bare: table.counts.get(id), repeated: long.length - new Set(long.map(({trace}) => trace)).size};
    }
  }
  const facts = {run, holds, regrade, settings: publicSettings(parts), ...(stopAfter && {stopAfter})};
  const {summary, tallies} = countRun(facts, {votes: canVote(kind), ...grading}, eachProblem());

  const digest: RunDigest = {summary, votes: {}, tallies: {}};
  const known = new Map<string, number[]>();
  for (const [set, each] of tallies) {
    const [curves, counts] = [majCurves(each, known), summary.counts[set]];
    const sizes = each.map(({n}) => n);
    if (counts) counts.maj = meanMaj(curves, sizes, reportedKs(smallestN(each.filter(({n}) => n > 0))));
    // The votes of the grader whose verdicts stand are kept once, as `standing`.
    if (set === summary.verdicts) continue;
    digest.votes[set] = curves;
    digest.tallies[set] = each.map(({n, c, wrong}) => [n, c, ...wrong]);
  }
  return digest;
}

function publicSettings(parts: Part[]): Settings {
  const known = parts.flatMap(({settings}) => Object.entries(settings)).filter(([, value]) => value != null);
  const {stopAfter, ...settings}: Settings = Object.fromEntries(known);
  return {...settings, ...(settings.model && {model: publicName(settings.model)})};
}

/** A checkpoint is often named by its path, of which only the end may be published. */
export function publicName(model: string): string {
  const name = /^([\w-]+\/)?([/~.]|[A-Za-z]:\\|\w+:\/\/)/.test(model) ? model.split(/[/\\]/).findLast(Boolean) : model;
  return name ?? model;
}
