// What stopping early can be expected to save, for a dry run.
import {withParents} from "../../src/lib/model/lineage.js";
import type {StopRule} from "../../src/lib/model/study.js";
import {summarise} from "../../src/lib/report/site/summarise.js";
import {sum, type Count} from "../../src/lib/stats/count.js";
import {settledAt} from "../../src/lib/stats/stopping.js";
import {percent, whole} from "../../src/lib/text/words.js";
import type {Study} from "../study/study.js";
import {expectedSamples} from "./need.js";

/** With fewer samples of a problem, the forecast would be mostly the prior's. */
const ENOUGH = 4;

/** Another run's counts, by problem. */
export interface Guide {
  run: string;
  counts: Map<string, Count>;
}

/**
 * A sentence. It goes by the run's own samples, or else by the first of the guides that has enough of every problem.
 * @param outcomes Each problem's verdicts so far.
 */
export async function forecast(
  outcomes: Map<string, boolean[]>,
  rule: StopRule,
  guides: AsyncIterable<Guide>
): Promise<string> {
  const own = new Map(Array.from(outcomes, ([id, each]) => [id, {n: each.length, c: each.filter(Boolean).length}]));
  const open = [...own].filter(([id]) => settledAt(outcomes.get(id) ?? [], rule) === null);
  const byCounts = (counts: Guide["counts"], whose: string): string | null => {
    const known = new Map<string, number>();
    let expected = 0;
    for (const [id, held] of open) {
      const like = counts.get(id);
      if (!like || like.n < Math.min(ENOUGH, rule.atLeast)) return null;
      const key = `${held.n} ${held.c} ${like.n} ${like.c}`;
      const more = known.get(key) ?? expectedSamples(held, like, rule);
      known.set(key, more);
      expected += more;
    }
    const full = sum(Array.from(own.values(), ({n}) => Math.max(0, rule.n - n)));
    const about = whole(Number(expected.toPrecision(2)));
    return `Going by ${whose}, expect about ${about}, which is ${percent(expected / full, 0)} of the ${whole(full)} that full sampling needs.`;
  };
  let sentence = byCounts(own, "its samples so far");
  if (sentence) return sentence;
  for await (const {run, counts} of guides) if ((sentence = byCounts(counts, `the samples of ${run}`))) return sentence;
  return "There are no samples yet by which to forecast the saving.";
}

/** The counts of the other runs on a benchmark, the run's parent first. */
export async function* guides(study: Study, benchmark: string, run: string): AsyncGenerator<Guide> {
  const view = study.view().benchmarks.find(({name}) => name === benchmark);
  if (!view) return;
  const {summary} = await summarise(study.store, view);
  const declared = withParents(Object.entries(study.config.runs).map(([name, each]) => ({...each, name})));
  const parent = declared.find(({name}) => name === run)?.parent;
  for (const other of summary.runs.toSorted((a, b) => Number(b.run === parent) - Number(a.run === parent))) {
    const {c} = other.counts.standing;
    yield {run: other.run, counts: new Map(summary.problems.map((id, row) => [id, {n: other.n[row], c: c[row]}]))};
  }
}
