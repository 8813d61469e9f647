// Writes the files that schema.ts describes.
import {rollups} from "d3-array";
import {IMAGE_NAME} from "../../store/images.js";
import type {Extent} from "../../store/source.js";
import {writeFile} from "../../store/storage.js";
import type {Store} from "../../store/store.js";
import {problemColumns} from "../../model/sample.js";
import type {Problem, VerdictSet} from "../../model/study.js";
import {routesFile} from "../routes/schema.js";
import {packedName, runFile, type BenchmarkInfo, type Manifest, type PackIndex} from "../schema.js";
import {entropiesOf, ENTROPY_FILE, SPLIT_ABOVE, tokensFile, withDetails} from "../run-details.js";
import {stopsEarly} from "./stop-rule.js";
import {problemRow} from "./blocks.js";
import {sampleColumnsOf, summarise, type Digester, type StudyView} from "./summarise.js";
import {BlockWriter, type SiteStorage} from "./write-blocks.js";

export type {StudyView};

/** With more problems, a benchmark's JSON runs to megabytes, and not every host compresses it. */
export const PACKED_ABOVE = 2000;

export interface SiteOptions {
  traces?: Manifest["traces"];
  /** The hashes of traces to publish beside those of the audit queue. */
  pinned?: readonly string[];
  /** The names of further files, which the caller writes. */
  attachments?: string[];
  digester?: Digester;
  /** Whether each benchmark gets a file for its routes, which the caller fills. */
  routes?: boolean;
}

export async function writeSite(
  store: Store,
  view: StudyView,
  site: SiteStorage,
  options: SiteOptions = {}
): Promise<void> {
  const {traces = "all", pinned = [], attachments = [], digester, routes} = options;
  const sampleColumns = sampleColumnsOf(view);
  const images = new Set<string>();
  const benchmarks: BenchmarkInfo[] = [];
  const described: Pick<Problem, "columns">[] = [];

  for (const benchmark of view.benchmarks) {
    const {name, kind, runs} = benchmark;
    const {summary, digests, problems} = await summarise(store, benchmark, digester);
    // Named by its content, so that a page that is still open never reads new blocks at old offsets.
    const version = JSON.stringify([benchmark, summary, store.find(name)!.problems, traces, sampleColumns, ...pinned]);
    const folder = `benchmark-${store.platform.sha256(version).slice(0, 12)}`;
    const packed = problems.length > PACKED_ABOVE;
    const json = async (file: string, value: unknown): Promise<void> =>
      packed
        ? writeFile(site, packedName(`${folder}/${file}`), await store.platform.gzip(jsonBytes(value), 6))
        : writeFile(site, `${folder}/${file}`, jsonBytes(value));

    const blocks = new BlockWriter(store, site, problems, traces, sampleColumns, new Set(pinned));
    for (const [i, {summary: run, votes, tallies}] of digests.entries()) {
      await blocks.addRun(run, runs[i].parts);
      for (const [set, curves] of Object.entries(votes)) {
        const rounded = curves?.map((curve) => curve.map((value) => Math.round(value * 1e6) / 1e6));
        if (rounded) await json(runFile("votes", i, run.verdicts, set as VerdictSet), rounded);
      }
      for (const [set, lists] of Object.entries(tallies))
        await json(runFile("tallies", i, run.verdicts, set as VerdictSet), lists);
    }
    const extents = await blocks.write(folder);
    await json("blocks.json", packed ? packIndex(extents) : extents);
    const split = runs.length > SPLIT_ABOVE;
    if (split) {
      for (const [i, {tokens}] of summary.runs.entries()) await json(tokensFile(i), tokens);
      await json(ENTROPY_FILE, summary.runs.map(entropiesOf));
    }
    await json("summary.json", split ? {...summary, runs: summary.runs.map((run) => withDetails(run, null))} : summary);
    await json("problems.json", problems.map(problemRow));
    for (const {columns} of problems) described.push({columns});
    for (const image of problems.flatMap((problem) => problem.images ?? []))
      if (IMAGE_NAME.test(image)) images.add(image);
    if (routes) await writeFile(site, routesFile({folder}), new TextEncoder().encode("null"));
    benchmarks.push({
      name,
      kind,
      folder,
      problems: problems.length,
      runs: runs.map(({run}) => run),
      tallies: true,
      ...(packed && {packed}),
      ...(split && {split}),
      ...(routes && {routes})
    });
  }
  for (const image of images) await site.adopt(`images/${image}`);
  const manifest: Manifest = {
    ...view,
    traces,
    benchmarks,
    attachments,
    sampleColumns,
    problemColumns: problemColumns(described),
    stopsEarly: stopsEarly(view.benchmarks)
  };
  await writeFile(site, "manifest.json", jsonBytes(manifest));
}

function jsonBytes(value: unknown): Uint8Array {
  return new TextEncoder().encode(JSON.stringify(value));
}

function packIndex(extents: Extent[]): PackIndex {
  return rollups(
    extents,
    (pack) => pack.map(([, , length]) => length),
    ([file]) => file
  );
}
