// `passk export`: writes a table of a study to a file or to standard output.
import {Refusal} from "../../src/lib/refusal.js";
import {cotTable} from "../../src/lib/report/export/cot.js";
import {curvesTable} from "../../src/lib/report/export/curves.js";
import {headline, PRINTERS} from "../../src/lib/report/export/headline.js";
import {labelsTable} from "../../src/lib/report/export/labels.js";
import {methodsTable} from "../../src/lib/report/export/methods-table.js";
import {countsTable, samplesTable} from "../../src/lib/report/export/samples.js";
import {TABLE_WRITERS} from "../../src/lib/report/export/table.js";
import type {Report} from "../../src/lib/report/report.js";
import type {BenchmarkSummary} from "../../src/lib/report/schema.js";
import {overrulingsNotCounted} from "../../src/lib/report/verdicts.js";
import {sum} from "../../src/lib/stats/count.js";
import {counted, listed} from "../../src/lib/text/words.js";
import {toStderr, type Notify} from "../notify.js";
import {openReport} from "../site/report.js";
import {namedSummaries, type StatsOptions} from "../site/stats.js";
import {retryOnChange} from "../study/reading.js";
import {chosenMethods, warnOf} from "./methods.js";
import {chooseWriter, save, type Output} from "./output.js";

const TABLES = {samples: samplesTable, counts: countsTable, curves: curvesTable, cot: cotTable, labels: labelsTable};

export type Subject = keyof typeof TABLES | "table";

export interface ExportOptions extends StatsOptions, Output {
  /** The k of the headline table. */
  k?: number[];
  /** Of the headline table: a row for each run and benchmark, or for each method. */
  layout?: "runs" | "methods";
  notify?: Notify;
}

export function exportStudy(dir: string, subject: Subject, options: ExportOptions = {}): Promise<void> {
  if (options.layout && subject !== "table")
    throw new Refusal(
      `The ${subject === "cot" ? "estimates" : subject} have one layout.`,
      "Leave out --layout, which is for the table."
    );
  const write = (): Promise<void> =>
    options.layout === "methods" ? exportMethods(dir, options) : exportOnce(dir, subject, options);
  // What has gone to standard output cannot be taken back.
  return options.out ? retryOnChange(dir, write) : write();
}

async function exportOnce(dir: string, subject: Subject, options: ExportOptions): Promise<void> {
  const {verdicts = "standing", notify = toStderr} = options;
  const write = writerOf(subject, options);
  const report = (await openReport(dir, {notify, tags: subject === "samples" ? "all" : "none"})).under(verdicts);
  const summaries = await namedSummaries(report, options);
  if (!summaries.length) throw new Refusal("There are no samples to export.", "Add some, or select other runs.", dir);
  if (subject === "samples") checkHoldings(summaries, notify);
  const ignored = sum(summaries.map((summary) => overrulingsNotCounted(summary, summary.runs)));
  if (ignored > 0 && subject !== "labels" && subject !== "cot")
    notify(`This does not count ${counted(ignored, "overruling")} by reviewers. --verdicts reviewed does.`);
  await save(dir, await write(report, summaries), options);
}

async function exportMethods(dir: string, options: ExportOptions): Promise<void> {
  const {verdicts = "standing", notify = toStderr, k: ks} = options;
  const print = chooseWriter("table", PRINTERS, options);
  const report = (await openReport(dir)).under(verdicts);
  const {methods, summaries} = await chosenMethods(report, options);
  await save(dir, [print(methodsTable(methods, summaries, {ks, simulated: report.manifest.simulated}))], options);
  warnOf(methods, summaries, notify);
}

function writerOf(subject: Subject, options: ExportOptions) {
  if (subject === "table") {
    const print = chooseWriter(subject, PRINTERS, options);
    return ({manifest}: Report, summaries: BenchmarkSummary[]) => [
      headline(manifest, summaries, options.k).map(print).join("\n")
    ];
  }
  const write = chooseWriter(subject, TABLE_WRITERS, options);
  return async (report: Report, summaries: BenchmarkSummary[]) => write(await TABLES[subject](report, summaries));
}

function checkHoldings(summaries: BenchmarkSummary[], notify: Notify): void {
  const all = summaries.flatMap(({name, runs}) => runs.map(({run, holds}) => ({holds, what: `${run} on ${name}`})));
  const bare = all.filter(({holds}) => holds === "counts").map(({what}) => what);
  if (bare.length === all.length)
    throw new Refusal("These runs hold counts, not samples.", "Export their counts in place of their samples.");
  if (bare.length) notify(`Samples that are only counted are left out (${listed(bare)}). Export their counts.`);
}
