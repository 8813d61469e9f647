// Writes the files that schema.ts describes.
import {IMAGE_NAME} from "../../store/images.js";
import {writeFile} from "../../store/storage.js";
import type {Store} from "../../store/store.js";
import type {VerdictSet} from "../../model/study.js";
import {runFile, type BenchmarkInfo, type Manifest} from "../schema.js";
import {stopsEarly} from "./stop-rule.js";
import {problemRow, sampleColumnsOf, summarise, type Digester, type StudyView} from "./summarise.js";
import {BlockWriter, type SiteStorage} from "./write-blocks.js";

export type {StudyView};

export interface SiteOptions {
  traces?: Manifest["traces"];
  /** The hashes of traces to publish beside those of the audit queue. */
  pinned?: readonly string[];
  /** The names of further files, which the caller writes. */
  attachments?: string[];
  digester?: Digester;
}

export async function writeSite(
  store: Store,
  view: StudyView,
  site: SiteStorage,
  options: SiteOptions = {}
): Promise<void> {
  const {traces = "all", pinned = [], attachments = [], digester} = options;
  const json = (name: string, value: unknown): Promise<void> =>
    writeFile(site, name, new TextEncoder().encode(JSON.stringify(value)));
  const sampleColumns = sampleColumnsOf(view);
  const images = new Set<string>();
  const benchmarks: BenchmarkInfo[] = [];

  for (const benchmark of view.benchmarks) {
    const {name, kind, runs} = benchmark;
    const {summary, digests, problems} = await summarise(store, benchmark, digester);
    // Named by its content, so that a page that is still open never reads new blocks at old offsets.
    const version = JSON.stringify([benchmark, summary, store.find(name)!.problems, traces, sampleColumns, ...pinned]);
    const folder = `benchmark-${store.platform.sha256(version).slice(0, 12)}`;

    const blocks = new BlockWriter(store, site, problems, traces, sampleColumns, new Set(pinned));
    for (const [i, {summary: run, votes, tallies}] of digests.entries()) {
      await blocks.addRun(run, runs[i].parts);
      for (const [set, curves] of Object.entries(votes)) {
        const rounded = curves?.map((curve) => curve.map((value) => Math.round(value * 1e6) / 1e6));
        if (rounded) await json(`${folder}/${runFile("votes", i, run.verdicts, set as VerdictSet)}`, rounded);
      }
      for (const [set, lists] of Object.entries(tallies))
        await json(`${folder}/${runFile("tallies", i, run.verdicts, set as VerdictSet)}`, lists);
    }
    await json(`${folder}/blocks.json`, await blocks.write(folder));
    await json(`${folder}/summary.json`, summary);
    await json(`${folder}/problems.json`, problems.map(problemRow));
    for (const image of problems.flatMap((problem) => problem.images ?? []))
      if (IMAGE_NAME.test(image)) images.add(image);
    benchmarks.push({name, kind, folder, problems: problems.length, runs: runs.map(({run}) => run), tallies: true});
  }
  for (const image of images) await site.adopt(`images/${image}`);
  await json("manifest.json", {
    ...view,
    traces,
    benchmarks,
    attachments,
    sampleColumns,
    stopsEarly: stopsEarly(view.benchmarks)
  } satisfies Manifest);
}
