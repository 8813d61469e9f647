// One screen for a whole study: where each training ends, on each benchmark.
import type {RunInfo} from "../../src/lib/model/study.js";
import {narrowed, trainingsOf} from "../../src/lib/model/training.js";
import type {AverageStats, ComparisonStats, StudyStats} from "../../src/lib/report/stats-json.js";
import {counted, whole} from "../../src/lib/text/words.js";

interface Cell {
  k: number[];
  pass: number[];
  versus?: AverageStats | ComparisonStats;
}

export function summaryLines({runs, comparisons, averages}: StudyStats, infos: readonly RunInfo[]): string[] {
  const present = new Set([...runs.map(({run}) => run), ...averages.flatMap(({parent, run}) => [parent, run])]);
  const ends = narrowed(trainingsOf(infos), (run) => present.has(run)).flatMap(({checkpoints}) =>
    checkpoints[checkpoints.length - 1].runs.map(({name}) => name)
  );
  const columns = [...new Set(runs.map(({benchmark}) => benchmark))].map((name) => ({
    name,
    cells: ends.map((run): Cell | undefined => {
      const isHere = (each: {run: string; benchmark: string}): boolean => each.run === run && each.benchmark === name;
      const own = runs.find(isHere);
      return own && {k: own.k, pass: own.pass, versus: comparisons.find(isHere)};
    })
  }));
  // Only averages over every benchmark can share a column.
  const all = new Set(averages.flatMap(({benchmarks}) => benchmarks));
  const complete = averages.filter(({benchmarks}) => benchmarks.length === all.size);
  const averaged = ends.map((run): Cell | undefined => {
    const [own, child] = [complete.find((each) => each.run === run), complete.find(({parent}) => parent === run)];
    return own ? {k: own.k, pass: own.runPass, versus: own} : child && {k: child.k, pass: child.parentPass};
  });
  columns.push({name: `average of ${all.size}`, cells: averaged});

  const names = ["", "k", ...ends];
  const width = Math.max(...names.map(({length}) => length));
  const printed = columns.filter(({cells}) => cells.some(Boolean)).map(({name, cells}) => columnOf(name, cells));
  const established = comparisons.filter(({crossover}) => crossover.established).length;
  const warned = comparisons.filter(({warnings}) => warnings.length > 0).length;
  return [
    "Summary",
    "=======",
    `pass@k, in percent${ends.length < present.size ? ", at the last checkpoint of each training" : ""}.` +
      (comparisons.length + averages.length
        ? " + or − marks a lead or a lag that the 95% band supports, against the run's parent."
        : ""),
    ...names.map((name, row) => [name.padEnd(width), ...printed.map((column) => column[row])].join("   ").trimEnd()),
    ...(comparisons.length
      ? [
          `Of all ${counted(comparisons.length, "comparison")}, ${whole(established)} with an established crossover, and ${whole(warned)} with a warning.`
        ]
      : [])
  ];
}

/** k = 1, and the largest k that all its cells have. */
function columnOf(name: string, cells: (Cell | undefined)[]): string[] {
  const known = cells.filter((cell) => cell !== undefined);
  const sets = known.map(({k}) => new Set(k));
  const ks = [...new Set([1, known[0].k.findLast((k) => sets.every((set) => set.has(k))) ?? 1])];
  const rows = [
    ks.map((k) => `${whole(k)} `),
    ...cells.map((cell) =>
      ks.map((k) => (cell ? (100 * cell.pass[cell.k.indexOf(k)]).toFixed(1) + markOf(cell, k) : ""))
    )
  ];
  const lines = [`${name} `, ...rows.map((row) => row.map((text) => text.padStart(7)).join(""))];
  return lines.map((line) => line.padStart(Math.max(lines[0].length, lines[1].length)));
}

function markOf({versus}: Cell, k: number): string {
  const i = versus?.k.indexOf(k) ?? -1;
  return (versus?.lower?.[i] ?? 0) > 0 ? "+" : (versus?.upper?.[i] ?? 0) < 0 ? "−" : " ";
}
