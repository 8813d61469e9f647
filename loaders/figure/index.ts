// `passk figure`: the pages' own charts, drawn without a browser and set on a sheet for a paper.
import {extname} from "node:path";
import {readComparison} from "../../src/lib/model/comparison.js";
import {Refusal} from "../../src/lib/refusal.js";
import {chosenMethods, warnOf} from "../export/methods.js";
import {save} from "../export/output.js";
import {toStderr, type Notify} from "../notify.js";
import {openReport} from "../site/report.js";
import type {StatsOptions} from "../site/stats.js";
import {retryOnChange} from "../study/reading.js";
import {latexFigure} from "./caption.js";
import {columnsOf, FIGURES, type FigureKind} from "./kinds.js";
import {printSheet} from "./sheet.js";

export interface FigureOptions extends StatsOptions {
  out: string;
  /** In inches. */
  width?: number;
  k?: number;
  /** Gives a LaTeX figure that includes the file, in place of the bare caption. */
  latex?: boolean;
  notify?: Notify;
}

/** Gives a caption. */
export function writeFigure(dir: string, kind: FigureKind, options: FigureOptions): Promise<string> {
  const {out, runs, width, k, latex, verdicts = "standing", notify = toStderr} = options;
  const format = extname(out).toLowerCase();
  if (format !== ".svg" && format !== ".pdf")
    throw new Refusal("A figure is written as SVG or PDF.", "Give --out a name that ends in .svg or .pdf.", out);
  if (latex && (format !== ".pdf" || /[%#{}\\"\p{Cc}]/u.test(out)))
    throw new Refusal(
      "LaTeX cannot include this file.",
      'Give --out a name that ends in .pdf, with none of % # { } \\ ".',
      out
    );
  if (k !== undefined && kind !== "training")
    throw new Refusal(`The ${kind} figure shows every k.`, "Leave out --k, which is for the training figure.");
  return retryOnChange(dir, async () => {
    const report = (await openReport(dir)).under(verdicts);
    let {benchmarks} = options;
    if (!benchmarks && kind !== "grid") {
      const all = (await chosenMethods(report, {runs})).summaries.map(({name}) => name);
      const leading = readComparison(report.manifest).benchmark;
      benchmarks = [all.includes(leading) ? leading : all[0]];
      if (all.length > 1) notify(`This is ${benchmarks[0]}. --benchmark chooses another, or average.`);
    }
    const {methods, summaries} = await chosenMethods(report, {runs, benchmarks});
    const columns = columnsOf(report.manifest, summaries, benchmarks);
    const sheet = await FIGURES[kind]({report, methods, columns, isNamed: runs !== undefined, k});
    const printed = printSheet(sheet, {width, simulated: report.manifest.simulated});
    const file = format === ".pdf" ? await (await import("./pdf.js")).toPdf(printed) : printed.svg;
    await save(dir, [file], {out});
    warnOf(methods, summaries, notify);
    return latex ? latexFigure(out, printed) : printed.caption;
  });
}
