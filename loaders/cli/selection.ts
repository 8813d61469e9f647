import {Option, type Command} from "commander";
import {VERDICT_SETS, type VerdictSet} from "../../src/lib/model/study.js";
import type {StatsOptions} from "../site/stats.js";

export interface SelectionFlags {
  run?: string[];
  benchmark?: string[];
  verdicts?: VerdictSet;
}

/** The flags that say which runs, benchmarks and verdicts a command reports. */
export function withSelection(command: Command): Command {
  const repeated = (value: string, values: string[] = []): string[] => [...values, value];
  return command
    .option("--run <name>", "only this run; may be repeated", repeated)
    .option("--benchmark <name>", "only this benchmark; may be repeated", repeated)
    .addOption(new Option("--verdicts <set>", "which verdicts to count (default: standing)").choices(VERDICT_SETS));
}

export function selectionOf({run, benchmark, verdicts}: SelectionFlags): StatsOptions {
  return {runs: run, benchmarks: benchmark, verdicts};
}
