// `passk export`: writes a table of a study to a file or to standard output.
import {realpath} from "node:fs/promises";
import {extname, resolve} from "node:path";
import {pipeline} from "node:stream/promises";
import {curvesTable} from "../../src/lib/report/export/curves.js";
import {headline, PRINTERS} from "../../src/lib/report/export/headline.js";
import {labelsTable} from "../../src/lib/report/export/labels.js";
import {countsTable, samplesTable} from "../../src/lib/report/export/samples.js";
import {selected, type Selection} from "../../src/lib/report/export/selection.js";
import {TABLE_WRITERS} from "../../src/lib/report/export/table.js";
import {Refusal} from "../../src/lib/refusal.js";
import type {Report} from "../../src/lib/report/report.js";
import type {BenchmarkSummary} from "../../src/lib/report/schema.js";
import {listed} from "../../src/lib/text/words.js";
import {ifThere, streamToFile, type Chunks} from "../files.js";
import {readLabels} from "../labels/index.js";
import {toStderr, type Notify} from "../notify.js";
import {openReport} from "../site/report.js";
import {Study} from "../study/study.js";
import {suggest} from "../suggest.js";

export type Subject = "samples" | "counts" | "curves" | "labels" | "table";

export interface ExportOptions extends Selection {
  /** Standard output if absent. */
  out?: string;
  format?: string;
  /** The k of the headline table. */
  k?: number[];
  notify?: Notify;
}

const BY_EXTENSION: Record<string, string> = {md: "markdown", tex: "latex", ndjson: "jsonl"};

export async function exportStudy(dir: string, subject: Subject, options: ExportOptions = {}): Promise<void> {
  const {out, notify = toStderr} = options;
  const format = chooseFormat(subject, options);
  const report = await openReport(dir);
  if (out) await checkNotSource(dir, out);
  checkNames("run", options.runs, report.manifest.runs);
  checkNames("benchmark", options.benchmarks, report.manifest.benchmarks);
  const summaries = await selected(report, options);
  if (!summaries.length) throw new Refusal("There are no samples to export.", "Add some, or select other runs.", dir);

  if (subject === "table") {
    const tables = headline(report.manifest, summaries, options.k);
    return save([tables.map(PRINTERS[format as keyof typeof PRINTERS]).join("\n")], out);
  }
  if (subject === "samples") checkHoldings(summaries, notify);
  const table = await tableOf(subject, dir, report, summaries);
  await save(TABLE_WRITERS[format as keyof typeof TABLE_WRITERS](table), out);
}

/** A dump that was overwritten would replace the study's samples at the next update. */
async function checkNotSource(dir: string, out: string): Promise<void> {
  const {dir: root, store} = await Study.open(dir);
  const files = [...store.index.sources, ...store.index.benchmarks.flatMap(({set}) => set ?? [])];
  const real = (path: string): Promise<string | null> => ifThere(realpath(path));
  const target = await real(out);
  if (target && (await Promise.all(files.map(({file}) => real(resolve(root, file))))).includes(target)) {
    throw new Refusal("The study reads this file, so it is not overwritten.", "Give another file to --out.", out);
  }
}

async function tableOf(subject: Subject, dir: string, report: Report, summaries: BenchmarkSummary[]) {
  if (subject === "labels") return labelsTable(report, summaries, await readLabels(dir));
  return (subject === "samples" ? samplesTable : subject === "counts" ? countsTable : curvesTable)(report, summaries);
}

function chooseFormat(subject: Subject, {out, format}: ExportOptions): string {
  const formats = Object.keys(subject === "table" ? PRINTERS : TABLE_WRITERS);
  const extension = extname(out ?? "")
    .slice(1)
    .toLowerCase();
  const chosen = format ?? (extension ? (BY_EXTENSION[extension] ?? extension) : formats[0]);
  if (!formats.includes(chosen))
    throw new Refusal(
      `The ${subject} cannot be written as ${chosen}.`,
      `Pass --format with one of ${listed(formats)}.`
    );
  if (chosen === "parquet" && !out && process.stdout.isTTY)
    throw new Refusal("Parquet is not text.", "Name a file with --out.");
  return chosen;
}

function checkNames(what: string, asked: string[] = [], known: {name: string}[]): void {
  const names = known.map(({name}) => name);
  const unknown = asked.find((name) => !names.includes(name));
  if (unknown !== undefined) throw new Refusal(`The study has no ${what} ${unknown}.`, suggest(unknown, names));
}

function checkHoldings(summaries: BenchmarkSummary[], notify: Notify): void {
  const all = summaries.flatMap(({name, runs}) => runs.map(({run, holds}) => ({holds, what: `${run} on ${name}`})));
  const counted = all.filter(({holds}) => holds === "counts").map(({what}) => what);
  if (counted.length === all.length)
    throw new Refusal("These runs hold counts, not samples.", "Export their counts in place of their samples.");
  if (counted.length) notify(`Samples that are only counted are left out (${listed(counted)}). Export their counts.`);
}

function save(chunks: Chunks, out?: string): Promise<void> {
  return out ? streamToFile(out, chunks) : pipeline(chunks, process.stdout, {end: false});
}
