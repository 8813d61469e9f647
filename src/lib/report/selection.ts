import {Refusal} from "../refusal.js";
import {listed} from "../text/words.js";
import type {Summaries} from "./report.js";
import type {BenchmarkSummary} from "./schema.js";
import {verdictsName} from "./verdicts.js";

/** Which runs and benchmarks to report. A missing list means all. */
export interface Selection {
  runs?: string[];
  benchmarks?: string[];
}

/** The summaries of the selected benchmarks, each with only the selected runs. All must have the report's verdicts. */
export async function selected(report: Summaries, {runs, benchmarks}: Selection): Promise<BenchmarkSummary[]> {
  const summaries: BenchmarkSummary[] = [];
  for (const info of report.manifest.benchmarks.filter(({name}) => benchmarks?.includes(name) ?? true)) {
    const wanted = info.runs.filter((run) => runs?.includes(run) ?? true);
    if (wanted.length === 0) continue;
    const summary = await report.summary(info.name);
    checkVerdicts(summary, wanted);
    summaries.push({...summary, runs: summary.runs.filter(({run}) => wanted.includes(run))});
  }
  return summaries;
}

export function checkVerdicts(summary: BenchmarkSummary, runs: readonly string[]): void {
  const lacking = runs.filter((name) => !summary.runs.some(({run}) => run === name));
  if (lacking.length === 0) return;
  throw new Refusal(
    `On ${summary.name}, some samples of ${listed(lacking)} lack these verdicts: ${verdictsName(summary, summary.countedBy)}.`,
    "Choose other verdicts, or other runs."
  );
}
