import type {RunInfo} from "../../src/lib/model/study.js";
import {adviceWords, forecastWords, purchaseTable, RECORD_WORDS} from "../../src/lib/report/next-words.js";
import {intervalWords} from "../../src/lib/report/one-k.js";
import {distinctSentence, routesFinding} from "../../src/lib/report/routes/compare.js";
import {doublings} from "../../src/lib/stats/grid.js";
import type {Solved} from "../../src/lib/stats/solved.js";
import {basisSentence} from "../../src/lib/report/review/claim.js";
import type {AverageStats, ComparisonStats, CotStats, RunStats, StudyStats} from "../../src/lib/report/stats-json.js";
import {counted, listed, percent, signedPoints, whole} from "../../src/lib/text/words.js";
import {summaryLines} from "./stats-summary.js";

/** Above this many tables, the text opens with a summary. */
const FEW_TABLES = 12;

/** What `passk stats` prints: each benchmark's runs and comparisons, then the averages. It ends with a newline. */
export function statsText(stats: StudyStats, infos: readonly RunInfo[] = [], onlySummary = false): string {
  const {runs, comparisons, averages} = stats;
  if (runs.length + averages.length === 0)
    return "This study has no samples yet. Add some with `passk add` or `passk sample`.\n";
  const blocks = [...new Set(runs.map(({benchmark}) => benchmark))].flatMap((name) => {
    const own = runs.filter(({benchmark}) => benchmark === name);
    const compared = comparisons.filter(({benchmark}) => benchmark === name);
    const said = new Set(compared.flatMap(({warnings}) => warnings));
    const {unreadableGolds} = own[0];
    const golds = unreadableGolds.length ? [`The grader cannot read the gold of: ${listed(unreadableGolds)}.`] : [];
    return [
      [name, "=".repeat(name.length), ...golds],
      ...own.map((run) => runLines(run, said)),
      ...compared.map(comparisonLines)
    ];
  });
  if (averages.length)
    blocks.push(["Average over benchmarks", "======================="], ...averages.map(averageLines));
  if (onlySummary) blocks.splice(0, Infinity, summaryLines(stats, infos));
  else if (runs.length + comparisons.length + averages.length > FEW_TABLES) {
    blocks.unshift(summaryLines(stats, infos));
    blocks.push(["For less, pass --summary, or select with --run and --benchmark."]);
  }
  // Names and problem ids come from dumps, and must not drive the terminal.
  return `${blocks.map((lines) => lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n")).join("\n\n")}\n`;
}

function runLines(stats: RunStats, said: Set<string>): string[] {
  const {run, problems, samples, k, pass, maj, passAll, verdicts, fallback, warnings} = stats;
  const facts = (
    [
      [stats.noAnswer, "with no answer"],
      [stats.truncated, "truncated"],
      [stats.undecided, "undecided"],
      [stats.disagreements, "on which passk and the dump disagree"]
    ] as const
  ).flatMap(([count, what]) => (count ? [`${whole(count)} ${what}`] : []));
  const lines = table(k, [
    ["pass@k", pass.map((value) => percent(value))],
    ["maj@k", maj?.map((value) => percent(value))],
    ["pass^k", passAll.map((value) => percent(value))]
  ]);
  if (stats.stopAfter) {
    const {correct, atLeast, n} = stats.stopAfter;
    lines.push(
      `Sampling stopped at ${whole(correct)} correct of at least ${whole(atLeast)}, or else at ${whole(n)}. ` +
        `maj@k, pass^k, and samples with no answer or truncated count the first ${whole(atLeast)}.`
    );
  }
  if (facts.length) lines.push(`Samples: ${facts.join(", ")}.`);
  if (stats.overrulingsNotCounted)
    lines.push(
      `Not counted: ${counted(stats.overrulingsNotCounted, "overruling")} by reviewers. --verdicts reviewed counts them.`
    );
  if (fallback?.samples) {
    lines.push(
      `Turning the last-number fallback ${fallback.enabled ? "off" : "on"} would change passk's verdict on ` +
        `${counted(fallback.samples, "sample")}, and flip ${counted(fallback.problems, "problem")}.`
    );
  }
  lines.push(...cotLines(stats.cot, "CoT-pass@k", percent));
  lines.push(...warnings.filter((warning) => !said.has(warning)).map((warning) => `Warning: ${warning}`));
  return [
    `${run}: ${counted(problems, "problem")}, ${counted(samples, "sample")}, verdicts: ${verdicts}`,
    ...indent(lines)
  ];
}

function comparisonLines(stats: ComparisonStats): string[] {
  const {parent, run, solvedAtEqualK, solvedByHalves: halves} = stats;
  const solved = ({both, parentOnly, runOnly, neither}: Solved, digits: number): string =>
    `both ${both.toFixed(digits)}, only ${parent} ${parentOnly.toFixed(digits)}, ` +
    `only ${run} ${runOnly.toFixed(digits)}, neither ${neither.toFixed(digits)}`;
  const lines = [...findingLines(stats), `Solved: ${solved(stats.solved, 0)}.`];
  if (solved(solvedAtEqualK, 1) !== solved(stats.solved, 1)) {
    lines.push(`Expected with ${counted(solvedAtEqualK.k, "sample")} each: ${solved(solvedAtEqualK, 1)}.`);
  }
  if (halves) {
    lines.push(
      `For scale, each half of the samples of ${parent} solves ${halves.parentOnly.toFixed(1)} problems that the other half does not.`
    );
  }
  if (stats.routes) {
    const {headline, sentence, notes} = routesFinding(stats.routes, {parent, run});
    lines.push(
      `Routes: ${headline}.`,
      ...indent([sentence, `${distinctSentence(stats.routes.distinct, {parent, run})}.`, ...notes])
    );
  }
  lines.push(
    `Sampling efficiency gap: ${signedPoints(stats.samplingEfficiencyGap)} points ` +
      `(pass@${stats.samplingEfficiencyK} of ${parent} minus pass@1 of ${run}).`,
    ...cotLines(stats.cot, "points ahead in CoT-pass@k", signedPoints),
    ...closingLines(stats)
  );
  return [`${run} against ${parent}, on ${counted(stats.problems, "problem")}`, ...indent(lines)];
}

function averageLines(stats: AverageStats): string[] {
  const {parent, run, benchmarks, parentPass, runPass} = stats;
  const curves: Rows = [
    [parent, parentPass.map((value) => percent(value))],
    [run, runPass.map((value) => percent(value))]
  ];
  const lines = [...findingLines(stats, curves), ...closingLines(stats)];
  return [`${run} against ${parent}, on ${counted(benchmarks.length, "benchmark")}`, ...indent(lines)];
}

function findingLines(stats: AverageStats | ComparisonStats, curves: Rows = []): string[] {
  return [
    stats.verdict,
    ...stats.notes,
    ...table(stats.k, [
      ...curves,
      ["points ahead", stats.difference.map((value) => signedPoints(value))],
      ["95% band, from", stats.lower?.map((value) => signedPoints(value))],
      ["to", stats.upper?.map((value) => signedPoints(value))]
    ]),
    ...(stats.intervals ?? []).map((interval) => `${intervalWords(interval)} ${interval.warning ?? ""}`.trimEnd())
  ];
}

function closingLines({parent, run, warnings, next}: AverageStats | ComparisonStats): string[] {
  const lines = warnings.map((warning) => `Warning: ${warning}`);
  if (!next) return lines;
  const forecast = forecastWords(next, {parent, run});
  const purchases = purchaseTable(next).map(
    ([name, ...cells]) => name.padEnd(18) + cells.map((cell) => cell.padStart(21)).join("")
  );
  return [...lines, adviceWords(next).join(" "), ...purchases, ...(forecast ? [`${forecast}. ${RECORD_WORDS}`] : [])];
}

type Rows = [name: string, cells: string[] | undefined][];

function cotLines(cot: CotStats | null, name: string, format: (value: number) => string): string[] {
  if (!cot) return [];
  const {k, estimate, lower, upper, ambiguousAsValid: lenient, labelsToSettle} = cot;
  const cells = (values: number[] | null) => values?.map((value) => format(value));
  const differs = lenient.estimate.some((value, i) => value !== estimate[i]);
  const question = `who leads at k = ${whole(k[k.length - 1])}`;
  return [
    `With valid reasoning required. ${basisSentence(cot)}`,
    ...table(k, [
      [name, cells(estimate)],
      ["95% band, from", cells(lower)],
      ["to", cells(upper)],
      ["if ambiguous is valid", cells(differs ? lenient.estimate : null)]
    ]),
    ...(labelsToSettle ? [`About ${counted(labelsToSettle, "more label")} would settle ${question}.`] : [])
  ];
}

/** A column for each doubling of k. A row without values is left out. */
function table(k: number[], rows: Rows): string[] {
  const columns = doublings(k);
  const shown = [["k", k.map(whole)] as const, ...rows].filter(([, cells]) => cells);
  const width = Math.max(...shown.map(([name]) => name.length));
  return shown.map(
    ([name, cells]) =>
      name.padEnd(width) +
      columns
        .map((i) => (cells?.[i] ?? "").padStart(8))
        .join("")
        .trimEnd()
  );
}

function indent(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
