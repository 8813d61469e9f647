// The figures that a paper would print, as Markdown or LaTeX.
import type {BenchmarkSummary, Manifest} from "../schema.js";
import {meanPass} from "../../stats/pass.js";
import {groupWords} from "../finding.js";
import {countsOf, sharedRows} from "../rows.js";
import {studyStats} from "../stats.js";
import type {ComparisonStats} from "../stats-json.js";
import {percent, signedPoints, whole} from "../../text/words.js";
import {verdictsNote} from "../verdicts.js";

export interface PrintedTable {
  caption: string;
  header: string[];
  rows: string[][];
  /** How many columns, from the left, hold words rather than numbers. */
  labels: number;
  /** Whether a row starts a block. */
  ruled?: (row: string[]) => boolean;
  /** Whether it should span both columns of a page that has two. */
  wide?: boolean;
}

export const UNKNOWN = "–";

/** @param ks By default 1, 8, 64… and the largest k that all the runs of each benchmark reach. */
export function headline(
  {runs: infos, simulated}: Manifest,
  summaries: BenchmarkSummary[],
  ks?: number[]
): PrintedTable[] {
  const {runs, comparisons} = studyStats(infos, summaries);
  const reach = summaries.map(({name}) =>
    Math.min(...runs.filter((run) => run.benchmark === name).map(({k}) => k.at(-1)!))
  );
  const eights = [1, 8, 64, 512, 4096].filter((k) => runs.some((run) => k <= run.k.at(-1)!));
  const shown = [...new Set(ks ?? [...eights, ...reach])].sort((a, b) => a - b);
  const verdicts = summaries.map((summary) => ` On ${summary.name}, ${verdictsNote(summary)}.`).join("");
  const start = simulated ? "Simulated data. " : "";
  const byRun: PrintedTable = {
    caption: `${start}pass@k by the unbiased estimator. n is the fewest samples of any problem.${verdicts}`,
    header: ["Benchmark", "Run", "Problems", "n", ...shown.map((k) => `pass@${k}`), "maj@n"],
    labels: 2,
    rows: runs.map(({benchmark, run, problems, k, maj}) => {
      const summary = summaries.find(({name}) => name === benchmark)!.runs.find((each) => each.run === run)!;
      const n = k.at(-1)!;
      const pass = meanPass(
        countsOf(summary, sharedRows([summary])),
        shown.filter((k) => k <= n)
      );
      const cells = shown.map((_, i) => (i < pass.length ? percent(pass[i]) : UNKNOWN));
      // Where sampling stopped early, only the first samples vote.
      const votes = maj && maj.length < k.length ? ` (maj@${k[maj.length - 1]})` : "";
      return [benchmark, run, whole(problems), whole(n), ...cells, maj ? percent(maj.at(-1)!) + votes : UNKNOWN];
    })
  };
  const warnings = comparisons.flatMap(({benchmark, warnings}) => warnings.map((text) => ` On ${benchmark}: ${text}`));
  const clusters = comparisons.flatMap(({benchmark, cluster}) =>
    cluster ? ` On ${benchmark} the band is over ${groupWords(cluster)}.` : []
  );
  const byPair: PrintedTable = {
    caption:
      `${start}Each run's lead over its parent in percentage points, with a paired 95% band that holds at every k at once. ` +
      `A crossover is established if the band supports first one model's lead and then the other's.${verdicts}${[...new Set([...clusters, ...warnings])].join("")}`,
    header: [
      "Benchmark",
      "Run",
      "Parent",
      "Crossover",
      "Problems",
      "n",
      "Lead at 1",
      "Lead at n",
      "Only run",
      "Only parent"
    ],
    labels: 4,
    rows: comparisons.map(comparisonRow)
  };
  return comparisons.length ? [byRun, byPair] : [byRun];
}

function comparisonRow(comparison: ComparisonStats): string[] {
  const {benchmark, run, parent, problems, k, difference, lower, upper, crossover, solved} = comparison;
  const lead = (i: number) =>
    signedPoints(difference[i]) + (lower && upper ? ` [${signedPoints(lower[i])}, ${signedPoints(upper[i])}]` : "");
  const crossing =
    crossover.observed === null
      ? "none"
      : `k = ${crossover.observed}, ${crossover.established ? "" : "not "}established`;
  const counts = [problems, k.at(-1)!].map(whole);
  return [
    benchmark,
    run,
    parent,
    crossing,
    ...counts,
    lead(0),
    lead(k.length - 1),
    whole(solved.runOnly),
    whole(solved.parentOnly)
  ];
}

export const PRINTERS = {markdown, latex};

function markdown({caption, header, rows, labels}: PrintedTable): string {
  const escape = (text: string) => oneLine(text).replace(/[\\`*_|<>&~$]|\](?=[([:])/g, "\\$&");
  const line = (cells: string[]) => `| ${cells.join(" | ")} |\n`;
  const [top, ...body] = [header, ...rows].map((cells) => line(cells.map(escape)));
  return `${top}${line(header.map((_, i) => (i < labels ? ":--" : "--:")))}${body.join("")}\n${escape(caption)}\n`;
}

const LATEX: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "|": "\\textbar{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "−": "$-$",
  "–": "--",
  "“": "``",
  "”": "''",
  "’": "'",
  "±": "$\\pm$",
  Δ: "$\\Delta$",
  "×": "$\\times$"
};

export function latexText(text: string): string {
  return oneLine(text).replace(/[\\~^|<>−–“”’±Δ×&%$#_{}]/g, (char) => LATEX[char] ?? `\\${char}`);
}

/** A table that is wider than the text is scaled down to fit. */
function latex({caption, header, rows, labels, ruled, wide}: PrintedTable): string {
  const float = wide ? "table*" : "table";
  // A row that starts with [ or * would be read as an argument of the line break before it.
  const line = (cells: string[]) => `${cells.map(latexText).join(" & ").replace(/^[[*]/, "{}$&")} \\\\`;
  return [
    "% Needs the packages booktabs and graphicx.",
    `\\begin{${float}}`,
    "\\centering",
    `\\caption{${latexText(caption)}}`,
    "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
    `\\begin{tabular}{${"l".repeat(labels)}${"r".repeat(header.length - labels)}}`,
    ...[
      "\\toprule",
      line(header),
      ...rows.flatMap((row, i) => (i === 0 || ruled?.(row) ? ["\\midrule", line(row)] : line(row))),
      "\\bottomrule"
    ],
    "\\end{tabular}}",
    `\\end{${float}}\n`
  ].join("\n");
}

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ");
}
