// What makes a comparison unfair, as sentences to stand beside its finding.
import type {Settings} from "../model/study.js";
import type {BenchmarkSummary, RunSummary} from "./schema.js";
import {limitingRows, sharedRows, totalOf, unpairedProblems} from "./rows.js";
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
  if (rows.some((row) => parent.n[row] !== run.n[row])) {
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

function limitWarnings({problems}: BenchmarkSummary, runs: RunSummary[], rows: readonly number[]): string[] {
  const limiting = limitingRows(runs, rows);
  if (!limiting.length) return [];
  const n = Math.min(...runs.map((run) => run.n[limiting[0]]));
  const ids = listed(limiting.map((row) => problems[row]));
  return [
    `k stops at ${whole(n)}, the number of samples of ${counted(limiting.length, "problem")} (${ids}). The others have more.`
  ];
}

function sampleWarnings(summary: BenchmarkSummary, run: RunSummary, rows: readonly number[]): string[] {
  const samples = totalOf(run.n, rows)!;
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
  return warnings;
}

function budget({n}: RunSummary, rows: readonly number[]): string {
  const sorted = rows.map((row) => n[row]).sort((a, b) => a - b);
  return sorted[0] === sorted.at(-1) ? whole(sorted[0]) : `${whole(sorted[0])} to ${whole(sorted.at(-1)!)}`;
}

function mayMixGraders({countedBy}: BenchmarkSummary): boolean {
  return countedBy === "standing" || countedBy === "reviewed";
}
