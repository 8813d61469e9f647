// Lists the files that an index lacks, because it was lost or comes from an older backup.
import {existsSync} from "node:fs";
import {rename} from "node:fs/promises";
import {Catalogue} from "../../src/lib/store/catalogue.js";
import {groupBy} from "../../src/lib/store/groups.js";
import {readLines} from "../../src/lib/store/json-lines.js";
import {Numbers} from "../../src/lib/store/numbering.js";
import {describeFile, ownerKey, storedRows, type FileNote} from "../../src/lib/store/sample-file.js";
import {filesOfPart, STORE_FILE, type DumpSource, type Part} from "../../src/lib/store/store-index.js";
import {shownPath, type Notify} from "../notify.js";
import {lookUp} from "./config.js";
import {hasProblemsOf, holdsSamples} from "./damage.js";
import {partsOfFormat1, unknownSource, type PlainFile} from "./format-1.js";
import type {Study} from "./study.js";

type Dated = Pick<FileNote, "time" | "part">;

/** Returns the parts that were found. Where two cannot both count, the older is set aside. */
export async function listParts(study: Study, unlisted: string[], notify: Notify): Promise<Part[]> {
  const {store, storage} = study;
  const {index} = store;
  const noted: (Dated & {file: string})[] = [];
  const plain: PlainFile[] = [];
  for (const file of unlisted.filter(holdsSamples)) {
    const found = await describeFile(storage, file).catch(() => null);
    if (!found || (found.note && !filesOfPart(found.note.part).every((name) => STORE_FILE.test(name)))) {
      const path = storage.pathOf(file);
      await rename(path, `${path}.damaged`);
      notify(`${shownPath(path)} cannot be read. It is kept, with .damaged added to its name.`);
      continue;
    }
    // From here on it is deleted unless a part keeps it, which is so only if its samples are in a later file.
    study.owned.add(file);
    if (found.note && index.parts.length === 0) index.id = found.note.study;
    if (found.note) noted.push({...found.note, file});
    else plain.push({...found, file});
  }

  const known = new Map([...index.parts, ...index.setAside].map((part) => [part.id, part]));
  const found: Dated[] = [];
  for (const files of groupBy(
    noted.sort((a, b) => b.time - a.time),
    ({part}) => part.id
  )) {
    const latest = (folder: string): string | undefined => files.find(({file}) => file.startsWith(folder))?.file;
    const [{time, part: said}] = files;
    const listed = known.get(said.id);
    const part = {
      ...said,
      samples: latest("samples") ?? said.samples,
      counts: latest("counts") ?? listed?.counts ?? said.counts
    };
    if (!listed) found.push({time, part});
    else if (time > (await timeOf(study, listed))) Object.assign(listed, part);
  }
  for (const part of await partsOfFormat1(study, plain, unlisted)) found.push({time: -1, part});
  for (const {part} of found) {
    filesOfPart(part).forEach((file) => study.owned.add(file));
    if (part.kind !== "math") store.benchmark(part.benchmark).kind ??= part.kind;
    store.benchmark(part.benchmark);
  }
  for (const own of groupBy(found, ({part}) => ownerKey(part))) await listRun(study, own);
  return found.map(({part}) => part);
}

/** When a part's file was written: 0 if it does not say, and less if it cannot be read. */
async function timeOf({storage}: Study, {samples, counts}: Part): Promise<number> {
  return describeFile(storage, samples ?? counts ?? "").then(
    ({note}) => note?.time ?? 0,
    () => -2
  );
}

/** The newest first, a part counts unless a newer one has its dump or any of its numbers. */
async function listRun(study: Study, found: Dated[]): Promise<void> {
  const {store} = study;
  const {index} = store;
  const {benchmark, run} = found[0].part;
  const all = [...found];
  for (const part of store.partsOf(benchmark, run)) all.push({part, time: await timeOf(study, part)});
  const listed = new Map(groupBy(store.sourcesOf({benchmark, run}), ({part}) => part).map((own) => [own[0].part, own]));
  const sources = new Map<string, DumpSource>();
  const numbers = new Map<string | null, Numbers>();
  const [counting, aside]: Part[][] = [[], []];
  for (const {part, time} of all.sort((a, b) => b.time - a.time)) {
    const taken = numbers.get(part.origin) ?? new Numbers();
    numbers.set(part.origin, taken);
    const own = listed.get(part.id) ?? (part.origin === null ? [sourceOf(study, part)] : []);
    const free = own.filter(({file}) => !sources.has(file));
    const counts = (own.length === 0 || free.length > 0) && (time === -2 || (await takesNumbers(study, part, taken)));
    (counts ? counting : aside).push(part);
    if (counts) for (const source of free) sources.set(source.file, source);
  }
  const isOurs = (each: Part | DumpSource): boolean => each.run === run && each.benchmark === benchmark;
  const empty = (listed.get(null) ?? []).filter(({file}) => !sources.has(file));
  index.parts = [...index.parts.filter((part) => !isOurs(part)), ...counting.reverse()];
  index.sources = [...index.sources.filter((source) => !isOurs(source)), ...empty, ...sources.values()];
  index.setAside = [...index.setAside, ...aside];
}

/** With no stamp, its dump is read again if it is still there. */
function sourceOf(study: Study, part: Part): DumpSource {
  const {id, run, benchmark, from} = part;
  const {file, patterns, read, stated} = from ?? unknownSource(study, part);
  return {run, benchmark, file, patterns, stamp: "", read, stated, part: id};
}

async function takesNumbers({storage}: Study, part: Part, numbers: Numbers): Promise<boolean> {
  for await (const samples of storedRows(storage, part)(["sample"]))
    if (!samples.every(({problem, sample}) => numbers.take(problem, sample))) return false;
  return true;
}

/** Finds the benchmarks' files of problems. Returns the names of those that have none that can be told to be theirs. */
export async function listProblems(study: Study, unlisted: string[]): Promise<string[]> {
  const {store, storage, config} = study;
  const files = new Map<string, Catalogue>();
  for (const file of unlisted.filter((name) => name.startsWith("problems/"))) {
    try {
      // A file that is named by its content is a dump's.
      if (store.problemsFile(await readLines(storage, file)) !== file)
        files.set(file, await Catalogue.read(storage, file));
    } catch {
      continue;
    }
  }
  const fitting = new Map<string, string[]>();
  for (const {name, problems} of store.index.benchmarks) {
    const parts = store.partsOf(name);
    if (problems && existsSync(storage.pathOf(problems)) && (await hasProblemsOf(study, name, parts).catch(() => true)))
      continue;
    const ids = [...(await store.problemsIn(parts))];
    fitting.set(
      name,
      [...files].flatMap(([file, catalogue]) => (ids.every((id) => catalogue.get(id)) ? [file] : []))
    );
  }
  const without = new Set(fitting.keys());
  // A file that only one benchmark can have is no other's, which may leave another with only one.
  for (let left = Infinity; without.size < left;) {
    left = without.size;
    for (const name of without) {
      const [file, ...more] = fitting.get(name)?.filter((each) => files.has(each)) ?? [];
      const catalogue = files.get(file);
      const isContested =
        files.size < without.size && [...without].some((other) => other !== name && fitting.get(other)?.includes(file));
      if (!catalogue || more.length > 0 || isContested) continue;
      const set = lookUp(config.benchmarks, name)?.problems;
      const {length: size} = catalogue.problems;
      store.useProblems(name, file);
      store.benchmark(name).set = set === undefined ? null : {file: set, stamp: "", size, missingImages: []};
      if (catalogue.problems.some(({tests}) => tests)) store.benchmark(name).kind ??= "code";
      study.owned.add(file);
      files.delete(file);
      without.delete(name);
    }
  }
  return [...without];
}
