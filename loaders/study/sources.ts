// The dump files behind a study: finding them, telling whether they have changed, and storing what was read from them.
import {existsSync} from "node:fs";
import {readFile, stat} from "node:fs/promises";
import {join, resolve, sep} from "node:path";
import {openDump} from "../../src/lib/dumps/index.js";
import {admitDraft, refreshColumns, type Admitted} from "../../src/lib/store/admit.js";
import {readDrafts, type Draft, type DraftOptions} from "../../src/lib/store/draft.js";
import {checkOverlap} from "../../src/lib/store/routing.js";
import type {Owner} from "../../src/lib/store/sample-file.js";
import type {DumpSource, Part} from "../../src/lib/store/store-index.js";
import {findDumps, localFile} from "../dumps/files.js";
import {portablePath} from "../files.js";
import {sha256} from "../sha256.js";
import type {DumpConfig} from "./config.js";
import type {Study} from "./study.js";

/** A small file is known by its content, so that a copy of a study, with new file times, has nothing to do. */
const HASHED_BYTES = 2 ** 20;
const OWN_FOLDERS = ["store", "labels", "sampling", "measures"];

/** One file, as one run's entry in study.yaml reads it. */
export interface Reading extends Owner {
  entry: DumpConfig;
  path: string;
  /** The file's own stamp, from before it was read. */
  stamp: string;
}

export async function fileStamp(path: string): Promise<string> {
  const status = await stat(path);
  if (status.size > HASHED_BYTES || !status.isFile()) return `${status.size}@${status.mtimeMs}`;
  return sha256(await readFile(path)).slice(0, 32);
}

/** A folder may hold the study itself, or its problem sets, and those are not dumps. */
export async function dumpsAt(
  study: Study,
  pattern: string,
  cwd: string
): Promise<{paths: string[]; skipped: string[]}> {
  const {paths, skipped} = await findDumps(pattern, cwd);
  if (paths[0] === resolve(cwd, pattern)) return {paths, skipped};
  const sets = Object.values(study.config.benchmarks).map(({problems}) => problems && resolve(study.dir, problems));
  const own = (path: string): boolean =>
    sets.includes(path) || OWN_FOLDERS.some((folder) => path.startsWith(join(study.dir, folder, sep)));
  return {paths: paths.filter((path) => !own(path)), skipped: skipped.filter((path) => !own(path))};
}

export async function readDump(
  study: Study,
  path: string,
  run: string,
  {map, scorer, keep_whole_records: keepWhole, only}: Omit<DumpConfig, "path">,
  options: Omit<DraftOptions, "only">
): Promise<Draft[]> {
  const file = await localFile(path);
  const dump = await openDump(file, {map, scorer, keepWhole, run: only?.run ?? run});
  return readDrafts(dump, file, study.store, {...options, only});
}

export function sourceOf(
  {dir, store}: Study,
  {run, benchmark, path}: Omit<Reading, "entry" | "stamp">
): DumpSource | undefined {
  const file = portablePath(dir, path);
  return store.index.sources.find(
    (source) => source.file === file && source.run === run && source.benchmark === benchmark
  );
}

export function stampOf({stamp, entry: {map = {}, only = {}, scorer, pair_by, keep_whole_records}}: Reading): string {
  const options = [
    Object.entries(map).sort(),
    only.run,
    only.benchmark,
    only.step,
    scorer,
    pair_by,
    keep_whole_records
  ];
  return `${stamp} ${sha256(JSON.stringify(options)).slice(0, 8)}`;
}

export interface Read extends Reading {
  /** Null where the file has no rows for its entry. */
  draft: Draft | null;
}

export interface Stored extends Read {
  /** `copy`: the run has the same samples from another file. */
  status: "new" | "replaced" | "unchanged" | "copy";
  admitted: Admitted | null;
  /** The own columns that it gave to samples that the study had already. */
  columns: string[];
  /** The samples that the file had before it was rewritten. */
  replaced: number;
  /** Whether the file differs from what was stored, as opposed to the options that it is read with. */
  rewritten: boolean;
}

export async function storeReadings(study: Study, readings: Read[]): Promise<Stored[]> {
  const {store} = study;
  const {index} = store;
  const items = readings.map((reading) => {
    const [source, read] = [sourceOf(study, reading), reading.draft?.hash ?? ""];
    return {reading, source, read, unchanged: source?.read === read, size: partOf(study, source)?.size ?? 0};
  });

  // Every rewritten file goes before any comes back: its new content may differ from the old in settings or problems.
  const rewritten = new Set(items.filter(({unchanged}) => !unchanged).map(({source}) => source));
  const released = [...rewritten].map((source) => partOf(study, source)).filter((part) => part !== undefined);
  index.sources = index.sources.filter((source) => !rewritten.has(source));
  await store.dropParts(released.filter(({id}) => !index.sources.some(({part}) => part === id)));

  const stored: Stored[] = [];
  for (const {reading, source, read, unchanged, size} of items) {
    const {run, benchmark, entry, path, draft} = reading;
    const patterns = [...new Set([...(source?.patterns ?? []), entry.path])];
    if (unchanged) {
      Object.assign(source!, {patterns, stamp: stampOf(reading)});
      const part = partOf(study, source);
      const columns = draft && part ? await refreshColumns(store, draft, part, entry.pair_by) : [];
      stored.push({...reading, status: "unchanged", admitted: null, columns, replaced: 0, rewritten: false});
      continue;
    }
    if (draft) store.benchmark(benchmark).kind ??= draft.dump.kind ?? null;
    const pool = study.shownParts(benchmark, run);
    const judging = {...study.grading(benchmark, run), execute: study.execute};
    const sourcesOf = (parts: Part[]): DumpSource[] =>
      index.sources.filter((each) => parts.some(({id}) => id === each.part));
    const gone = pool.filter((part) => !sourcesOf([part]).some(({file}) => existsSync(resolve(study.dir, file))));
    const admitted =
      draft && (await admitDraft(store, draft, {run, benchmark, judging, pairBy: entry.pair_by, pool, gone}));
    // A file that was renamed takes the place of its old name.
    const renamed = sourcesOf(admitted?.succeeds ?? []);
    index.sources = index.sources.filter((each) => !renamed.includes(each));
    await store.dropParts(admitted?.succeeds.filter((part) => part !== admitted.part) ?? []);
    const file = portablePath(study.dir, path);
    index.sources.push({
      run,
      benchmark,
      file,
      patterns: [...new Set([...patterns, ...renamed.flatMap((each) => each.patterns)])],
      stamp: stampOf(reading),
      read,
      stated: draft?.benchmark ?? null,
      part: admitted?.part.id ?? null
    });
    const status = size > 0 ? "replaced" : admitted?.known && pool.includes(admitted.part) ? "copy" : "new";
    stored.push({
      ...reading,
      status,
      admitted,
      columns: admitted?.columns ?? [],
      replaced: size,
      rewritten: !source?.stamp.startsWith(`${reading.stamp} `)
    });
  }

  const grown = new Map(
    stored.filter(({admitted}) => admitted).map((each) => [JSON.stringify([each.run, each.benchmark]), each])
  );
  for (const {run, benchmark, path} of grown.values()) {
    const others = Object.keys(study.config.runs).flatMap((other) =>
      other === run ? [] : study.shownParts(benchmark, other)
    );
    await checkOverlap(store, study.shownParts(benchmark, run), others, path);
  }
  return stored;
}

function partOf({store}: Study, source?: DumpSource): Part | undefined {
  return store.index.parts.find(({id}) => id === source?.part);
}

/** What a reader should be told about these files, each sentence once. */
export function noticesOf(stored: Stored[], show: (path: string) => string): string[] {
  const files = new Map<string, Set<string>>();
  for (const {path, status, draft, admitted, columns, replaced, rewritten, run} of stored) {
    const notices = status === "unchanged" ? [] : [...(draft?.dump.notices ?? []), ...(admitted?.notices ?? [])];
    if (columns.length > 0) notices.push(`Its samples were in the study, and now have its ${columns.join(", ")}.`);
    const why = rewritten ? "was rewritten" : "is read with other options";
    if (status === "replaced") notices.push(`It ${why}, so it replaces the ${replaced} samples that it held.`);
    if (status === "copy" && !admitted!.succeeds.length) {
      const hint = draft!.batch.isTelling
        ? ""
        : " If it is another seed with the same outcome, put the seed in its name, as in seed2.";
      notices.push(`Run ${run} already has these samples from another file, and they count once.${hint}`);
    }
    for (const notice of notices) files.set(notice, (files.get(notice) ?? new Set<string>()).add(path));
  }
  return [...files].map(
    ([notice, [first, ...rest]]) => `${show(first)}${rest.length ? ` and ${rest.length} more` : ""}: ${notice}`
  );
}
