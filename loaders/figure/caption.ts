import {extent, group} from "d3-array";
import {latexText} from "../../src/lib/report/export/headline.js";
import {reachOf, type Shared} from "../../src/lib/report/training/shared.js";
import {leftOutNote} from "../../src/lib/report/training/sweep.js";
import {verdictsNote} from "../../src/lib/report/verdicts.js";
import {whole} from "../../src/lib/text/words.js";
import {INCHES, type Printed, type Sheet} from "./sheet.js";

/** "math500: 500 problems, n = 32 to 128, verdicts: passk’s.", for each benchmark behind some panels. */
export function sourcesOf(rows: Sheet["rows"]): string {
  const panels = rows.flatMap((row) => row.panels).filter((panel) => panel !== null);
  const byBenchmark = group(new Set(panels.flatMap(({parts}) => parts)), ({summary}) => summary.name);
  const sources = Array.from(byBenchmark, ([name, parts]) => {
    const ns = parts.flatMap((part) => part.summary.runs.map(({run}) => reachOf([part], run)));
    const verdicts = new Set(parts.map(({summary, rows}) => verdictsNote(summary, summary.runs, rows)));
    return `${name}: ${span(parts.map(({rows}) => rows.length))} problems, n = ${span(ns)}, ${[...verdicts].join(" or ")}.`;
  });
  const average = panels.some(({parts}) => parts.length > 1) ? "In the average, each benchmark counts the same." : "";
  const smallest = (parts: Shared[]): Shared => parts.reduce((a, b) => (b.rows.length < a.rows.length ? b : a));
  return [average, ...sources, leftOutNote([...byBenchmark.values()].map(smallest))].join(" ");
}

/** One that is wider than a column spans both, and one that is wider than the text is scaled down to fit. */
export function latexFigure(file: string, {size: [width], caption}: Printed): string {
  const float = width > 72 * INCHES.column + 1 ? "figure*" : "figure";
  return [
    "% Needs the package graphicx.",
    `\\begin{${float}}`,
    "\\centering",
    `\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{\\includegraphics{${file}}}`,
    `\\caption{${latexText(caption)}}`,
    `\\end{${float}}`
  ].join("\n");
}

function span(values: number[]): string {
  return [...new Set(extent(values))].map((value) => whole(value ?? 0)).join(" to ");
}
