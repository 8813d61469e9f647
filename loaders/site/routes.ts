// A study's routes, from one pass over the text in its store.
import {join} from "node:path";
import {ROUTE_FIELDS} from "../../src/lib/grading/routes/index.js";
import type {RouteTable} from "../../src/lib/report/routes/schema.js";
import {RouteFinder} from "../../src/lib/report/routes/table.js";
import {readRunTable} from "../../src/lib/report/site/run-table.js";
import type {BenchmarkView} from "../../src/lib/report/site/summarise.js";
import {readTraces} from "../../src/lib/store/trace-file.js";
import {readText, replaceFile} from "../files.js";
import {sha256} from "../sha256.js";
import type {Study} from "../study/study.js";
import {cacheFolder, cacheKey} from "./cache.js";

/** One file for each benchmark, replaced when its samples change. */
export async function studyRoutes(study: Study, benchmark: string): Promise<RouteTable> {
  const [view] = study.view().benchmarks.filter(({name}) => name === benchmark);
  const path = join(await cacheFolder(study, "routes"), `${sha256(benchmark).slice(0, 24)}.json`);
  const [key, text] = [await cacheKey(view, study.store.find(benchmark)?.problems), await readText(path)];
  if (text?.startsWith(key)) return JSON.parse(text.slice(key.length)) as RouteTable;
  const table = await findRoutes(study, view);
  await replaceFile(path, key + JSON.stringify(table));
  return table;
}

async function findRoutes({store}: Study, {name, kind, runs}: BenchmarkView): Promise<RouteTable> {
  const finder = new RouteFinder(kind);
  for (const problem of (await store.catalogue(name)).problems) finder.expect(problem);
  for (const {run, parts} of runs) {
    for (const part of parts.filter(({traces}) => traces.length > 0)) {
      const {columns} = await readRunTable(store.storage, [part], [...ROUTE_FIELDS, "correct", "trace"]);
      const fields = Object.entries<unknown[]>(columns);
      let row = -1;
      for await (const text of readTraces(store.storage, store.platform, part.traces)) {
        while (columns.trace[++row] === null);
        const sample = Object.fromEntries(fields.map(([field, values]) => [field, values[row]]));
        finder.add(text, run, sample as Parameters<RouteFinder["add"]>[2]);
      }
    }
  }
  return finder.finish();
}
