import type {Report} from "../report.js";
import type {BenchmarkSummary} from "../schema.js";

/** Which runs and benchmarks to export. A missing list means all. */
export interface Selection {
  runs?: string[];
  benchmarks?: string[];
}

/** The summaries of the selected benchmarks, each with only the selected runs. */
export async function selected(report: Report, {runs, benchmarks}: Selection): Promise<BenchmarkSummary[]> {
  const chosen = report.manifest.benchmarks.filter(({name}) => benchmarks?.includes(name) ?? true);
  const summaries = await Promise.all(chosen.map(({name}) => report.summary(name)));
  return summaries
    .map((summary) => ({...summary, runs: summary.runs.filter(({run}) => runs?.includes(run) ?? true)}))
    .filter((summary) => summary.runs.length > 0);
}
