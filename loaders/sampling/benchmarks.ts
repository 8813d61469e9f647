import {join} from "node:path";
import {Refusal} from "../../src/lib/refusal.js";
import {benchmarkNames} from "../study/config.js";
import type {Study} from "../study/study.js";

/** The benchmarks named, or else all of the study's. */
export function benchmarksOf(study: Study, named: string[] | null | undefined, who: string): string[] {
  const known = benchmarkNames(study.config);
  const unknown = named?.find((name) => !known.includes(name));
  if (unknown === undefined && known.length) return named ?? known;
  throw new Refusal(
    unknown === undefined ? "There is no benchmark to sample." : `There is no benchmark named “${unknown}”.`,
    "Declare it under `benchmarks`, such as `aime24: {problems: aime24.jsonl}`.",
    `${join(study.dir, "study.yaml")}, ${who}`
  );
}
