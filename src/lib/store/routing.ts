// Decides which benchmark a draft belongs to, and checks that a run can be compared with the others.
import type {PairBy} from "../model/study.js";
import {Refusal} from "../refusal.js";
import {describe} from "./admit.js";
import {problemsOf, type Draft} from "./draft.js";
import {pairProblems} from "./pairing.js";
import type {Part} from "./store-index.js";
import type {Store} from "./store.js";

export const DEFAULT_BENCHMARK = "default";

/** The name that the format states; else that of the only benchmark, if the problems match it; else `default`. */
export async function benchmarkFor(store: Store, draft: Draft, names: string[], pairBy?: PairBy): Promise<string> {
  if (draft.benchmark !== undefined) return draft.benchmark;
  return names.length === 1 && (await matches(store, draft, names[0], pairBy)) ? names[0] : DEFAULT_BENCHMARK;
}

async function matches(store: Store, draft: Draft, benchmark: string, pairBy?: PairBy): Promise<boolean> {
  const [list, {problems}] = [await problemsOf(store.storage, draft), await store.catalogue(benchmark)];
  try {
    const {match, confirmed} = pairProblems(list, problems, {pairBy, listed: store.find(benchmark)?.set?.size});
    const paired = match.filter((j) => j >= 0).length;
    // Most benchmarks count from 0, so bare ids show a match only if they are all the same.
    const needed =
      confirmed || pairBy ? Math.min(list.length, problems.length) / 2 : Math.max(list.length, problems.length);
    return paired > 0 && paired >= needed;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/** Refuses a run that shares no problem with any other run of its benchmark. */
export async function checkOverlap(store: Store, ours: Part[], others: Part[], where: string): Promise<void> {
  if (ours.length === 0 || others.length === 0) return;
  const [{benchmark, run}] = ours;
  const [mine, theirs] = [await store.problemsIn(ours), await store.problemsIn(others)];
  if ([...mine].some((id) => theirs.has(id))) return;
  const catalogue = await store.catalogue(benchmark);
  const [first, their] = [mine, theirs].map(([id]) => describe(catalogue.get(id)!));
  throw new Refusal(
    `Run ${run} has no problem in common with the other runs on ${benchmark}. Its first is ${first}, and that of ${others[0].run} is ${their}.`,
    "If it is another benchmark, name it with --benchmark. If the ids are in another column, name it with --map problem=COLUMN.",
    where
  );
}
