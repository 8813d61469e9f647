// What makes a comparison unfair, as sentences to stand beside its finding.
import type {Settings} from "../model/study.js";
import type {BenchmarkSummary, RunSummary, UnlikeFiles} from "./schema.js";
import {smallestN} from "../stats/count.js";
import {countsOf, firstSamples, largestKs, limitingRows, sharedRows, totalOf, unpairedProblems} from "./rows.js";
import {counted, listed, percent, whole} from "../text/words.js";

const LARGE_SHARE = 0.05;
const REPEATED_SHARE = 0.02;

const SETTINGS: [keyof Settings, string][] = [
  ["temperature", "temperatures"],
  ["topP", "top-p values"],
  ["maxTokens", "token limits"]
];

const GRADERS = {
  dump: "the dump's verdicts",
  passk: "passk's verdicts",
  mixed: "a mix of the dump's verdicts and passk's"
};

export function runWarnings(summary: BenchmarkSummary, run: RunSummary): string[] {
  const rows = sharedRows([run]);
  return [...limitWarnings(summary, [run], rows), ...sampleWarnings(summary, run, rows)];
}

export function comparisonWarnings(summary: BenchmarkSummary, parent: RunSummary, run: RunSummary): string[] {
  const rows = sharedRows([parent, run]);
  const warnings: string[] = [];
  for (const [key, name] of SETTINGS) {
    const [a, b] = [parent.settings[key], run.settings[key]];
    if (a != null && b != null && a !== b)
      warnings.push(`Different ${name}: ${a} for ${parent.run}, ${b} for ${run.run}.`);
  }
  if (
    parent.settings.template != null &&
    run.settings.template != null &&
    parent.settings.template !== run.settings.template
  ) {
    warnings.push(`Different prompts: ${parent.run} and ${run.run} were not sampled with the same template.`);
  }
  if (mayMixGraders(summary) && parent.verdicts !== run.verdicts) {
    warnings.push(
      `Different graders: ${parent.run} has ${GRADERS[parent.verdicts]}, and ${run.run} has ${GRADERS[run.verdicts]}.`
    );
  }
  if (rows.some((row) => largestKs(parent)[row] !== largestKs(run)[row])) {
    warnings.push(
      `Unequal n: ${parent.run} has ${budget(parent, rows)} samples a problem and ${run.run} has ${budget(run, rows)}. ` +
        "The curves compare equal k, but in the solved sets the larger budget has an unfair edge."
    );
  }
  const unpaired = unpairedProblems(summary, parent, run);
  if (unpaired.length) {
    warnings.push(
      `Left out, because only one run has them: ${counted(unpaired.length, "problem")} (${listed(unpaired)}).`
    );
  }
  return [
    ...warnings,
    ...limitWarnings(summary, [parent, run], rows),
    ...[parent, run].flatMap((each) => sampleWarnings(summary, each, rows))
  ];
}

/** Says which samples a share or a vote is taken from. Empty unless one of the runs stopped early. */
export function firstSamplesNote(runs: readonly RunSummary[], subject = "This counts"): string {
  const stopped = runs.flatMap(({run, stopAfter}) => (stopAfter ? {run, first: stopAfter.atLeast} : []));
  if (stopped.length === 0) return "";
  const [firsts, names] = [new Set(stopped.map(({first}) => whole(first))), new Set(stopped.map(({run}) => run))];
  return `${subject} only each problem’s first ${[...firsts].join(" or ")} samples of ${listed([...names])}, because later ones were drawn only for hard problems.`;
}

/** For a figure of each problem's accuracy. Empty unless one of the runs stopped early. */
export function accuracyNote(runs: readonly RunSummary[]): string {
  const stopped = runs.filter(({maxK}) => maxK);
  const fewest = Math.min(...stopped.map(({stopAfter}) => stopAfter?.atLeast ?? Infinity));
  return stopped.length
    ? ` Sampling of ${listed(stopped.map(({run}) => run))} stopped early. Each share is unbiased, but an easy problem’s rests on as few as ${counted(fewest, "sample")}, so more problems reach 100% than in a full run.`
    : "";
}

function limitWarnings({problems, countedBy}: BenchmarkSummary, runs: RunSummary[], rows: readonly number[]): string[] {
  const named = (some: number[]): string =>
    `${counted(some.length, "problem")} (${listed(some.map((row) => problems[row]))})`;
  const n = smallestN(runs.flatMap((run) => countsOf(run, rows)));
  const unsettled = runs.flatMap((run) => {
    const full = (run.maxK && run.stopAfter?.n) ?? 0;
    const open = rows.filter((row) => largestKs(run)[row] < full);
    if (!open.some((row) => largestKs(run)[row] === n)) return [];
    const fix = (run.counts.standing.maxK ?? []).some((maxK) => maxK > 0 && maxK < full)
      ? "passk sample draws what is missing."
      : `Sampling followed the verdicts that stand, and not the “${countedBy}” ones.`;
    return `k stops at ${whole(n)}, not ${whole(full)}: ${run.run} stops sampling early, and has too few samples to settle ${named(open)}. ${fix}`;
  });
  const limiting = limitingRows(runs, rows);
  if (unsettled.length || !limiting.length) return unsettled;
  return [`k stops at ${whole(n)}, the number of samples of ${named(limiting)}. The others have more.`];
}

function sampleWarnings(summary: BenchmarkSummary, run: RunSummary, rows: readonly number[]): string[] {
  const samples = totalOf(firstSamples(run).n, rows)!;
  const shares: [column: number[] | null, threshold: number, what: string][] = [
    [run.truncated, LARGE_SHARE, "were truncated at the token limit"],
    [run.blank, LARGE_SHARE, "have no answer, and count as wrong"],
    [run.repeated, REPEATED_SHARE, "repeat another long response word for word, which points to reused seeds"]
  ];
  const warnings = shares.flatMap(([column, threshold, what]) => {
    const share = (totalOf(column, rows) ?? 0) / samples;
    return share >= threshold ? [`${percent(share)} of the samples of ${run.run} ${what}.`] : [];
  });
  if (mayMixGraders(summary) && run.verdicts === "mixed")
    warnings.push(`Different graders: ${run.run} has ${GRADERS.mixed}.`);
  if (run.unlike) warnings.push(unlikeWarning(run.run, run.unlike));
  return warnings;
}

export function unlikeWarning(run: string, {files, differ}: UnlikeFiles): string {
  const how = differ === "level" ? "how often they are right" : "which problems they solve";
  return (
    `The ${whole(files)} files pooled into ${run} differ by more than chance allows, in ${how}. If they are of different ` +
    "models, such as training seeds, the pool's pass@k is too high: add each as a run of its own."
  );
}

function budget(run: RunSummary, rows: readonly number[]): string {
  const sorted = rows.map((row) => largestKs(run)[row]).sort((a, b) => a - b);
  return sorted[0] === sorted.at(-1) ? whole(sorted[0]) : `${whole(sorted[0])} to ${whole(sorted.at(-1)!)}`;
}

function mayMixGraders({countedBy}: BenchmarkSummary): boolean {
  return countedBy === "standing" || countedBy === "reviewed";
}
