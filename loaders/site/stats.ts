import type {VerdictSet} from "../../src/lib/model/study.js";
import {Refusal} from "../../src/lib/refusal.js";
import type {Summaries} from "../../src/lib/report/report.js";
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
}

/** What `passk stats --json` prints. It never samples. */
export function statsOf(dir: string, notify: Notify = toStderr, options: StatsOptions = {}): Promise<StudyStats> {
  return retryOnChange(dir, async () => {
    const study = await updateStudy(dir, {notify});
    (await looseEnds(study)).forEach(notify);
    const report = await studySummaries(study, study.view(), options.verdicts);
    return studyStats(report.manifest.runs, await namedSummaries(report, options));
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
