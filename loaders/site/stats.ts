import {AVERAGE, isAverage} from "../../src/lib/model/comparison.js";
import type {RunInfo, VerdictSet} from "../../src/lib/model/study.js";
import {Refusal} from "../../src/lib/refusal.js";
import {withRequests, type Requests} from "../../src/lib/report/pair-stats.js";
import type {Summaries} from "../../src/lib/report/report.js";
import {studyCot, withCot} from "../../src/lib/report/review/cot-stats.js";
import type {BenchmarkSummary} from "../../src/lib/report/schema.js";
import {selected, type Selection} from "../../src/lib/report/selection.js";
import {studyStats} from "../../src/lib/report/stats.js";
import type {StudyStats} from "../../src/lib/report/stats-json.js";
import {toStderr, type Notify} from "../notify.js";
import {retryOnChange} from "../study/reading.js";
import {looseEnds} from "../study/sync.js";
import {suggest} from "../suggest.js";
import {studySummaries} from "./summaries.js";
import {updateStudy} from "./update.js";

export interface StatsOptions extends Selection {
  verdicts?: VerdictSet;
  routes?: boolean;
}

/** What `passk stats --json` prints. It never samples. */
export async function statsOf(
  dir: string,
  notify: Notify = toStderr,
  options: StatsOptions & Requests = {}
): Promise<StudyStats> {
  return (await statsAndRuns(dir, notify, options)).stats;
}

/** Averages are over the selected benchmarks, or over all of them where the average itself is selected. */
export function statsAndRuns(
  dir: string,
  notify: Notify,
  options: StatsOptions & Requests
): Promise<{stats: StudyStats; runs: readonly RunInfo[]}> {
  return retryOnChange(dir, async () => {
    const study = await updateStudy(dir, {notify});
    (await looseEnds(study)).forEach(notify);
    const report = await studySummaries(study, study.view(), options.verdicts);
    const {runs} = report.manifest;
    const benchmarks = options.benchmarks?.filter((name) => !isAverage(report.manifest, name));
    const wantsAverage = benchmarks?.length !== options.benchmarks?.length;
    const summaries = await namedSummaries(report, {...options, benchmarks});
    const averaged = wantsAverage ? await selected(report, {runs: options.runs}) : summaries;
    const stats = withCot(studyStats(runs, summaries, averaged), await studyCot(report, summaries));
    if (wantsAverage && stats.averages.length === 0) {
      throw new Refusal(
        `There is no ${AVERAGE}: no selected run shares two benchmarks with its parent.`,
        "Name a benchmark, or select a run together with its parent."
      );
    }
    if (options.routes ?? study.config.routes)
      await (await import("./route-stats.js")).addRoutes(study, stats.comparisons, summaries, {...options, notify});
    return {stats: withRequests(stats, averaged, options), runs};
  });
}

/** `selected`, for names that a user typed. */
export function namedSummaries(report: Summaries, selection: Selection): Promise<BenchmarkSummary[]> {
  for (const what of ["run", "benchmark"] as const) {
    const names = report.manifest[`${what}s`].map(({name}) => name);
    const unknown = selection[`${what}s`]?.find((name) => !names.includes(name));
    if (unknown !== undefined) throw new Refusal(`The study has no ${what} ${unknown}.`, suggest(unknown, names));
  }
  return selected(report, selection);
}
