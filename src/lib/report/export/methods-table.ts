// A paper's main table: a row for each method, and a column for each benchmark and for their average.
import {Refusal} from "../../refusal.js";
import {spreadOf} from "../../stats/seeds.js";
import {counted, listed, signedPoints, whole} from "../../text/words.js";
import type {BenchmarkSummary} from "../schema.js";
import type {Method} from "../training/methods.js";
import {gapIn, hasRun, mustShare, passIn, reachOf, type Shared} from "../training/shared.js";
import {leftOutNote} from "../training/sweep.js";
import {verdictsNote} from "../verdicts.js";
import {UNKNOWN, type PrintedTable} from "./headline.js";

interface Metric {
  name: string;
  /** One seed's figure on some benchmarks, all of which have it. Null if it cannot be given. */
  value(parts: Shared[], run: string, method: Method): number | null;
}

/** @param ks By default 1, and the largest k that every run has, leaving aside those with a single sample. */
export function methodsTable(
  methods: readonly Method[],
  summaries: readonly BenchmarkSummary[],
  {ks, simulated}: {ks?: number[]; simulated: boolean}
): PrintedTable {
  const all = [...new Set(methods.flatMap(({runs}) => runs))];
  const parts = summaries.flatMap((summary) => {
    const runs = all.filter((run) => hasRun(summary, run));
    return runs.length > 0 ? mustShare(summary, runs) : [];
  });
  const columns = parts.map((part) => ({name: part.summary.name, parts: [part]}));
  if (parts.length > 1) columns.push({name: "Average", parts});

  const metrics = [...shownKs(parts, ks).map(passMetric), GAP];
  const blocks = metrics.map((metric) =>
    methods
      .map((method) => ({metric, method, cells: columns.map((column) => cellOf(column.parts, method, metric))}))
      .filter(({cells}) => cells.some((cell) => cell !== UNKNOWN))
  );
  const seeded = methods.some(({runs}) => runs.length > 1);
  const header = ["Metric", "Method", "Step", "Seeds", ...columns.map(({name}) => name)];
  const rows = blocks.flatMap((block) =>
    block.map(({metric, method: {name, step, runs}, cells}, i) => [
      i === 0 ? metric.name : "",
      name,
      step === null ? UNKNOWN : whole(step),
      seeded ? whole(runs.length) : UNKNOWN,
      ...cells
    ])
  );
  const filled = (_: string, i: number): boolean => rows.some((row) => row[i] !== UNKNOWN);
  const ceilings = methods.flatMap(({start}) =>
    parts.flatMap((part) => (canGap([part], start) ? gapIn([part], start, start).ks : []))
  );
  const verdicts = new Set(parts.map(({summary, rows}) => verdictsNote(summary, summary.runs, rows)));
  const sizes = parts.map(
    ({summary, rows}) =>
      `${whole(rows.length)} of ${summary.name}${verdicts.size > 1 ? ` (${verdictsNote(summary, summary.runs, rows)})` : ""}`
  );
  const caption = [
    simulated && "Simulated data.",
    `pass@k in percent, by the unbiased estimator${seeded ? ": the mean ± the standard deviation over training seeds" : ""}.`,
    ceilings.length > 0 &&
      `ΔSE is the starting model’s pass@K minus the method’s pass@1, in points, with K = ${[...new Set(ceilings)].join(" or ")}${new Set(ceilings).size > 1 ? " as its samples allow" : ""}. Lower is better.`,
    parts.length > 1 && filled("", header.length - 1) && "In the average, each benchmark counts the same.",
    `Problems: ${listed(sizes, Infinity)}${verdicts.size > 1 ? "" : `; ${[...verdicts][0]}`}.`,
    leftOutNote(parts)
  ];
  return {
    caption: caption.filter(Boolean).join(" "),
    header: header.filter(filled),
    rows: rows.map((row) => row.filter(filled)),
    labels: 2,
    wide: parts.length > 1,
    ruled: (row) => row[0] !== ""
  };
}

function shownKs(parts: Shared[], asked?: number[]): number[] {
  const reaches = parts.flatMap((part) => part.summary.runs.map(({run}) => reachOf([part], run)));
  const most = Math.max(...reaches);
  const beyond = asked?.find((k) => k > most);
  if (beyond)
    throw new Refusal(`No run has ${whole(beyond)} samples of each problem.`, `Give --k numbers up to ${most}.`);
  return [...new Set(asked ?? [1, Math.min(most, ...reaches.filter((reach) => reach > 1))])].sort((a, b) => a - b);
}

function passMetric(k: number): Metric {
  return {name: `pass@${k}`, value: (parts, run) => (k <= reachOf(parts, run) ? passIn(parts, run, [k])[0] : null)};
}

const GAP: Metric = {
  name: "ΔSE",
  value: (parts, run, {start}) => (canGap(parts, start) ? gapIn(parts, start, run).gap : null)
};

function canGap(parts: Shared[], start: string | null): start is string {
  return start !== null && parts.every(({summary}) => hasRun(summary, start)) && reachOf(parts, start) > 1;
}

/** A cell that rests on fewer seeds than its row says how many. */
function cellOf(parts: Shared[], method: Method, metric: Metric): string {
  const runs = method.runs.filter((run) => parts.every(({summary}) => hasRun(summary, run)));
  const values = runs.flatMap((run) => metric.value(parts, run, method) ?? []);
  if (values.length === 0) return UNKNOWN;
  const {mean, sd} = spreadOf(values);
  const fewer = values.length < method.runs.length ? ` (${counted(values.length, "seed")})` : "";
  return `${inPoints(mean)}${sd === null ? "" : ` ± ${inPoints(sd)}`}${fewer}`;
}

function inPoints(share: number): string {
  return signedPoints(share).replace("+", "");
}
