// A study's routes, from one pass over the text in its store.
import {readFile, stat} from "node:fs/promises";
import {dirname, join} from "node:path";
import {routesFile, type RouteTable} from "../../src/lib/report/routes/schema.js";
import type {BenchmarkInfo, Manifest} from "../../src/lib/report/schema.js";
import {readRunTable} from "../../src/lib/report/site/run-table.js";
import type {BenchmarkView} from "../../src/lib/report/site/summarise.js";
import {sum} from "../../src/lib/stats/count.js";
import {readBlock, traceBlocks} from "../../src/lib/store/trace-file.js";
import {replaceFile} from "../files.js";
import {toStderr, type Notify} from "../notify.js";
import type {Study} from "../study/study.js";
import {cacheFile, cacheFolder} from "./cache.js";

/** So many bytes of compressed text take some seconds. */
const MUCH_TEXT = 2 ** 22;

interface Pass {
  /** Waited for before each piece of work. */
  turn?: () => Promise<void>;
  notify?: Notify;
}

/** The cache has one file for each benchmark, replaced when its samples change. */
async function cached(study: Study, benchmark: string) {
  const [view] = study.view().benchmarks.filter(({name}) => name === benchmark);
  const file = await cacheFile(
    await cacheFolder(study, "routes"),
    benchmark,
    view,
    study.store.find(benchmark)?.problems
  );
  async function make(pass: Pass): Promise<string> {
    const json = JSON.stringify(await findRoutes(study, view, pass));
    await file.keep(json);
    return json;
  }
  return {json: file.json, make};
}

export async function studyRoutes(study: Study, benchmark: string, pass: Pass = {}): Promise<RouteTable> {
  const {json, make} = await cached(study, benchmark);
  return JSON.parse(json ?? (await make(pass))) as RouteTable;
}

/** The benchmarks of a site whose routes are still to come. */
export async function lackingRoutes(folder: string): Promise<BenchmarkInfo[]> {
  const {benchmarks} = JSON.parse(await readFile(join(folder, "manifest.json"), "utf8")) as Manifest;
  const lacking = [];
  for (const info of benchmarks.filter(({routes}) => routes))
    if ((await stat(join(folder, routesFile(info)))).size === "null".length) lacking.push(info);
  return lacking;
}

/** Writes them into the site's folder. With `ready`, only those that are in the cache. */
export async function fillRoutes(study: Study, folder: string, options: Pass & {routes?: string}): Promise<void> {
  for (const info of await lackingRoutes(folder)) {
    const {json, make} = await cached(study, info.name);
    if (json === null && options.routes === "ready") continue;
    await replaceFile(join(folder, routesFile(info)), json ?? (await make(options)), dirname(folder));
  }
}

async function findRoutes(
  {store}: Study,
  {name, kind, runs}: BenchmarkView,
  {turn, notify = toStderr}: Pass
): Promise<RouteTable> {
  const [{ROUTE_FIELDS}, {RouteFinder}] = await Promise.all([
    import("../../src/lib/grading/routes/index.js"),
    import("../../src/lib/report/routes/table.js")
  ]);
  const files = runs.flatMap(({parts}) => parts.flatMap(({traces}) => traces));
  if (sum(files.map(({bytes}) => bytes)) > MUCH_TEXT)
    notify(`Reading every trace of ${name} for its routes. The result is kept.`);
  const finder = new RouteFinder(kind);
  for (const problem of (await store.catalogue(name)).problems) finder.expect(problem);
  for (const {run, parts} of runs) {
    for (const part of parts.filter(({traces}) => traces.length > 0)) {
      const {columns} = await readRunTable(store.storage, [part], [...ROUTE_FIELDS, "correct", "trace"]);
      const fields = Object.entries<unknown[]>(columns);
      let row = -1;
      for (const {extent} of await traceBlocks(store.storage, part.traces)) {
        await turn?.();
        for (const text of await readBlock(store.storage, store.platform, extent)) {
          while (columns.trace[++row] === null);
          const sample = Object.fromEntries(fields.map(([field, values]) => [field, values[row]]));
          finder.add(text, run, sample as Parameters<typeof finder.add>[2]);
        }
      }
    }
  }
  return finder.finish();
}
