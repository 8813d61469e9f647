// A benchmark's routes, from the site if it came with them, or else from all its text.
import type {Filter} from "../../model/filter.js";
import type {Report} from "../report.js";
import {locateTraces, scanBlocks, taskTexts} from "../review/scan.js";
import type {SiteSample} from "../schema.js";
import type {Source} from "../../store/source.js";
import {routesFile, type RouteTable} from "./schema.js";

export interface Watch {
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}

const found = new WeakMap<Source, Map<string, RouteTable>>();

/** A page goes on answering while it reads. */
const BUSY_MS = 40;

function keep(source: Source, benchmark: string, table: RouteTable): RouteTable {
  found.set(source, (found.get(source) ?? new Map()).set(benchmark, table));
  return table;
}

/** Null until they have been worked out, by the command or in this page. */
export async function knownRoutes({source, manifest}: Report, benchmark: string): Promise<RouteTable | null> {
  const known = found.get(source)?.get(benchmark);
  const info = manifest.benchmarks.find(({name}) => name === benchmark);
  if (known || !info?.routes) return known ?? null;
  const table = JSON.parse(new TextDecoder().decode(await source.read(routesFile(info)))) as RouteTable | null;
  return table && keep(source, benchmark, table);
}

/** Reads all of the benchmark's text if it must. Null where the site has neither the routes nor all the text. */
export async function routesOf(report: Report, benchmark: string, watch: Watch = {}): Promise<RouteTable | null> {
  const known = await knownRoutes(report, benchmark);
  if (known || report.manifest.traces !== "all") return known;
  return keep(report.source, benchmark, await scan(report.under("standing"), benchmark, watch));
}

async function scan(report: Report, benchmark: string, {signal, onProgress}: Watch): Promise<RouteTable> {
  const [{RouteFinder}, {kind}] = await Promise.all([import("./table.js"), report.summary(benchmark, [])]);
  const finder = new RouteFinder(kind);
  const graded = new Map<string, SiteSample>();
  for await (const {problem, samples} of report.eachProblem(benchmark)) {
    finder.expect(problem);
    for (const sample of samples) if (sample.text) graded.set(keyOf(sample), sample);
  }
  const {blocks} = await locateTraces(report, {benchmark}, {signal});
  let [done, rested] = [0, performance.now()];
  for await (const batch of scanBlocks(report, blocks, taskTexts)) {
    for (const [located, text] of batch) {
      const sample = graded.get(keyOf(located));
      if (sample) finder.add(text, sample.run, sample);
      done++;
      if (performance.now() - rested < BUSY_MS) continue;
      onProgress?.(done, graded.size);
      await new Promise((resume) => setTimeout(resume));
      signal?.throwIfAborted();
      rested = performance.now();
    }
  }
  return finder.finish();
}

/** The same routes, with the report's verdicts and its filter on samples in place of the verdicts that stand. */
export async function routesUnder(
  table: RouteTable,
  report: Report,
  {benchmark, samples}: {benchmark: string; samples?: Filter}
): Promise<RouteTable> {
  if (report.verdicts === "standing" && !samples?.size) return table;
  const byProblem = new Map(table.map(({problem, runs}) => [problem, runs]));
  const counted: RouteTable = [];
  for await (const {problem, samples} of report.eachProblem(benchmark)) {
    const verdicts = new Map(samples.map((each) => [keyOf(each), each.kept ? Number(each.correct) : -1]));
    const runs = (byProblem.get(problem.id) ?? []).map((own) => ({
      ...own,
      correct: own.sample.map((sample) => verdicts.get(keyOf({problem: problem.id, run: own.run, sample})) ?? -1)
    }));
    counted.push({problem: problem.id, runs});
  }
  return counted;
}

function keyOf({problem, run, sample}: Pick<SiteSample, "problem" | "run" | "sample">): string {
  return `${sample} ${run.length} ${run}${problem}`;
}
