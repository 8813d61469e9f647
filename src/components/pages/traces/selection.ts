// Which problems the traces page lists, and in what order. A row is a position in the summary's `problems`.
import type {BenchmarkSummary, ProblemRow, RunSummary} from "../../../lib/report/schema.js";
import type {Count} from "../../../lib/stats/count.js";
import {solvedSet, type SolvedSet} from "../../../lib/stats/solved.js";
import {allSamples} from "../../../lib/report/rows.js";
import {goldWords} from "../../../lib/text/gold.js";

export interface Selection {
  /** A problem must be among these ids. */
  within: readonly string[] | null;
  /** It must have a sample of one of these runs, with this verdict if there is one. */
  runs: readonly RunSummary[];
  verdict?: "correct" | "wrong";
  /** A solved set of the pair. */
  solved?: SolvedSet;
  /** To find in its id, question or gold. */
  text: string;
  /** `problem`, `question`, `gold`, `change` or `run:NAME`, with a minus in front to reverse it. */
  sort: string;
  /** The two runs whose accuracies `change` compares. */
  pair?: {parent: RunSummary; run: RunSummary};
}

function countAt({n, c}: Pick<RunSummary, "n" | "c">, row: number): Count {
  return {n: n[row], c: c[row]};
}

/** Null for a problem that the run lacks. */
function accuracyAt(run: RunSummary, row: number): number | null {
  const {n, c} = countAt(run, row);
  return n ? c / n : null;
}

export function changeAt({parent, run}: NonNullable<Selection["pair"]>, row: number): number | null {
  const [before, after] = [accuracyAt(parent, row), accuracyAt(run, row)];
  return before === null || after === null ? null : after - before;
}

/** How many of a problem's samples are selected. */
export function samplesAt({runs, verdict}: Pick<Selection, "runs" | "verdict">, row: number): number {
  const selected = ({n, c}: Count) => (verdict === "correct" ? c : verdict === "wrong" ? n - c : n);
  return runs.reduce((sum, run) => sum + selected(countAt(allSamples(run), row)), 0);
}

/** Whether `selectRows` will read the problems' text, which is a larger file than the summary. */
export function needsText({text, sort}: Selection): boolean {
  return text.trim() !== "" || /^-?(question|gold)$/.test(sort);
}

export function selectRows(summary: BenchmarkSummary, problems: readonly ProblemRow[], selection: Selection): number[] {
  const {within, solved, pair, text} = selection;
  const ids = within && new Set(within);
  const words = text.toLowerCase().match(/\S+/g) ?? [];
  const isSolvedSo = ({parent, run}: NonNullable<typeof pair>, row: number) =>
    parent.n[row] > 0 && run.n[row] > 0 && solvedSet(countAt(parent, row), countAt(run, row)) === solved;
  const hasWords = ({id, question, gold}: ProblemRow) => {
    const all = [id, question, gold && goldWords(gold)].join(" ").toLowerCase();
    return words.every((word) => all.includes(word));
  };
  const rows = [...summary.problems.keys()].filter(
    (row) =>
      (!ids || ids.has(summary.problems[row])) &&
      samplesAt(selection, row) > 0 &&
      (!solved || !pair || isSolvedSo(pair, row)) &&
      (!words.length || hasWords(problems[row]))
  );
  return sorted(rows, sortKey(summary, problems, selection), selection.sort.startsWith("-") ? -1 : 1);
}

type Key = (row: number) => string | number | null;

function sortKey(summary: BenchmarkSummary, problems: readonly ProblemRow[], {sort, pair}: Selection): Key {
  const column = sort.replace(/^-/, "");
  const run = summary.runs.find(({run}) => column === `run:${run}`);
  if (run) return (row) => accuracyAt(run, row);
  if (column === "change" && pair) return (row) => changeAt(pair, row);
  if (column === "question" || column === "gold") return (row) => problems[row][column];
  return (row) => (column === "problem" ? summary.problems[row] : row);
}

/** What is unknown comes last either way. */
export function sorted<Row>(rows: Row[], key: (row: Row) => string | number | null, direction: number): Row[] {
  const {compare} = new Intl.Collator("en", {numeric: true});
  return rows
    .map((row) => ({row, value: key(row)}))
    .sort(({value: a}, {value: b}) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return direction * (typeof a === "number" ? a - (b as number) : compare(a, b as string));
    })
    .map(({row}) => row);
}
