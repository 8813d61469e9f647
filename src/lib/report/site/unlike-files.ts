// A run is one model. Files of several, such as training seeds, pool into a mixture that scores above each of them.
import {addCount, type Count} from "../../stats/count.js";
import {homogeneity} from "../../stats/homogeneity.js";
import {append} from "../../store/groups.js";
import {readCounts, readSampleColumns} from "../../store/sample-file.js";
import type {Source} from "../../store/source.js";
import type {Part} from "../../store/store-index.js";
import type {UnlikeFiles} from "../schema.js";

/** A sweep has hundreds of runs, and none should be accused by chance. */
export const UNLIKE_P = 1e-4;

/** Null unless the run's dumps differ, on the problems that they share, by more than chance allows. */
export async function unlikeFiles(source: Source, parts: readonly Part[]): Promise<UnlikeFiles | null> {
  const dumps = parts.filter(({origin}) => origin === null);
  if (dumps.length < 2) return null;
  const problems = new Map<string, (Count & {file: number})[]>();
  for (const [file, part] of dumps.entries()) {
    for (const [id, count] of await countsOf(source, part)) if (count.n > 0) append(problems, id, {...count, file});
  }
  const {level, pattern} = homogeneity(problems.values());
  if (Math.min(level, pattern) >= UNLIKE_P) return null;
  const shared = [...problems.values()].filter(({length}) => length > 1);
  return {files: new Set(shared.flat().map(({file}) => file)).size, differ: level < UNLIKE_P ? "level" : "pattern"};
}

async function countsOf(source: Source, part: Part): Promise<Map<string, Count>> {
  const counts = new Map<string, Count>();
  for (const {problem, n, c} of await readCounts(source, part.counts)) addCount(counts, problem, n, c);
  if (part.samples) {
    const {problem, correct} = await readSampleColumns(source, part.samples, ["problem", "correct"]);
    problem.forEach((id, row) => addCount(counts, id, 1, Number(correct[row])));
  }
  return counts;
}
