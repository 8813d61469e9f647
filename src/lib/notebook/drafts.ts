// The notebooks that the program writes for a reader to go on from. Every name from a study enters as a JSON value.
import type {Comparison} from "../model/comparison.js";
import {queryCell} from "./cells.js";
import {formatNotebook, newCell, type Cell} from "./document.js";
import {examplesFor} from "./examples.js";

export interface Pin {
  trace: string;
  benchmark?: string;
  problem?: string;
  run?: string;
  mark?: string;
}

const prose = (source: string): Cell => newCell("md", source);
const script = (source: string): Cell => newCell("js", source);
const notebook = (...cells: (Cell | false | null)[]): string =>
  formatNotebook({head: "", cells: cells.filter((cell) => !!cell)});

export function blankDraft(): string {
  return notebook(prose("# Untitled"), newCell("sql", "FROM runs"));
}

/** A first notebook, which shows each kind of cell. Its query reads every question, so a very large study has none. */
export function starterDraft(benchmark: string | undefined, isVeryLarge = false): string {
  const examples = examplesFor(benchmark ?? "").map(({sql, view}) => queryCell(sql, view));
  const opening = prose(
    "# Your own question\n\nCells hold prose, SQL or JavaScript, and each follows the ones that it reads. Change any of them."
  );
  if (benchmark === undefined) return notebook(opening, examples[examples.length - 1]);
  return notebook(
    opening,
    script("const comparison = view(comparisonInput());"),
    script('const k = view(Inputs.range([1, comparison.n], {step: 1, value: 1, label: "Samples, k"}));'),
    prose("With ${k} of its samples, ${comparison.run} solves ${percent(comparison.pass(k))} of the problems."),
    script("curvesFigure(comparison, {k})"),
    !isVeryLarge && examples[1]
  );
}

/** One figure of the kit, with the arguments that follow the comparison. */
export function figureDraft(comparison: Comparison, figure: string, args: readonly unknown[]): string {
  return notebook(
    prose("# From a figure"),
    script(`const comparison = view(comparisonInput(${comparisonCode(comparison)}));`),
    script(`${figure}(${["comparison", ...args.map(literal).filter((code) => code !== "{}")].join(", ")})`)
  );
}

export function pinCell({trace, ...options}: Pin): Cell {
  return script(`pinnedTrace(${literal(trace)}, ${literal(options)})`);
}

export function reportDraft(comparison: Comparison, example: Pin | null): string {
  const paired = comparison.parent !== null;
  const [run, parent] = [comparison.run, comparison.parent ?? ""].map(plainText);
  return notebook(
    prose(`# ${paired ? `${run} against ${parent}` : run} on ${plainText(comparison.benchmark)}`),
    script(`const comparison = await study.comparison(${comparisonCode(comparison)});`),
    script("finding(comparison)"),
    prose(
      "## The curves\n\nWith one sample, ${comparison.run} solves ${percent(comparison.pass(1))} of the " +
        "${count(comparison.problems.length)} problems, and with ${count(comparison.n)} it solves " +
        "${percent(comparison.pass(comparison.n))}."
    ),
    script("curvesFigure(comparison)"),
    paired && script("differenceFigure(comparison)"),
    prose(
      paired
        ? "## Lost and gained\n\nA problem is lost if only ${comparison.parent} ever solves it, and gained if only " +
            "${comparison.run} does. Lost: ${count(comparison.lost.length)}. Gained: ${count(comparison.gained.length)}."
        : "## Problem by problem"
    ),
    script(paired ? "solvedFigure(comparison)" : "histogramFigure(comparison)"),
    paired && script("resultTable([...comparison.lost, ...comparison.gained])"),
    example && prose("## An example"),
    example && pinCell(example)
  );
}

export function averageDraft(comparison: Comparison): string {
  return notebook(
    prose(`# ${plainText(comparison.run)} on the average of the benchmarks`),
    script(`const comparison = await study.comparison(${comparisonCode(comparison)});`),
    script("finding(comparison)"),
    script("curvesFigure(comparison)"),
    comparison.parent !== null && script("differenceFigure(comparison)"),
    script("benchmarksFigure(comparison)")
  );
}

function comparisonCode({benchmark, run, parent, verdicts, problems, samples, open}: Comparison): string {
  return literal({
    benchmark,
    run,
    parent,
    verdicts: verdicts === "standing" ? undefined : verdicts,
    where: problems.size ? Object.fromEntries(problems) : undefined,
    samples: samples.size ? Object.fromEntries(samples) : undefined,
    open: open || undefined
  });
}

/** JSON, as a person would write it in JavaScript. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const key = (name: string): string => (/^[a-z]\w*$/i.test(name) ? name : `[${JSON.stringify(name)}]`);
  const entries = Object.entries(value).filter(([, part]) => part !== undefined);
  return `{${entries.map(([name, part]) => `${key(name)}: ${literal(part)}`).join(", ")}}`;
}

/** A name in prose. One that Markdown could read anything into goes in as a value. */
function plainText(name: string): string {
  return /^[a-z\d]+([ ._-][a-z\d]+)*$/i.test(name) ? name : `\${${JSON.stringify(name)}}`;
}
