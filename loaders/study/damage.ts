// Checks a store's files against its index, so that no figure is made from a part of them.
import {existsSync, statSync} from "node:fs";
import {join} from "node:path";
import {Refusal} from "../../src/lib/refusal.js";
import {readLines} from "../../src/lib/store/json-lines.js";
import {describeFile} from "../../src/lib/store/sample-file.js";
import {filesOf, STORE_FILE, type Part} from "../../src/lib/store/store-index.js";
import {readTraces} from "../../src/lib/store/trace-file.js";
import {counted} from "../../src/lib/text/words.js";
import {listFiles} from "../files.js";
import {faultOf} from "./checksum.js";
import {lookUp} from "./config.js";
import type {Study} from "./study.js";

/** Larger files, and traces, whose blocks have checksums of their own, are hashed only by `passk repair`. */
const HASHED_BYTES = 64 * 2 ** 20;

/** Fills in `store.damaged`. */
export async function findDamage(study: Study): Promise<void> {
  await findDamagedParts(study);
  await findDamagedProblems(study);
}

export async function findDamagedParts(study: Study, thorough = false): Promise<void> {
  const {store, storage} = study;
  const {parts} = store.index;
  for (const file of new Set(parts.map(({problems}) => problems)))
    await check(study, file, thorough, async (name) => store.problemsFile(await readLines(storage, name)) === name);
  for (const {samples, counts, traces, size} of parts) {
    const rows = async (name: string): Promise<number> => (await describeFile(storage, name)).rows;
    await check(study, samples, thorough, async (name) => (await rows(name)) === size || counts !== null);
    await check(study, counts, thorough, async (name) => (await rows(name)) > 0);
    for (const {file, bytes} of traces) {
      await check(study, file, thorough, async () => {
        if (thorough) for await (const response of readTraces(storage, store.platform, [{file, bytes}])) void response;
        return statSync(storage.pathOf(file)).size === bytes;
      });
    }
  }
}

export async function findDamagedProblems(study: Study, thorough = false): Promise<void> {
  const {store} = study;
  for (const {name, problems, set} of store.index.benchmarks) {
    await check(study, problems, thorough, async () => {
      const {length} = (await store.catalogue(name)).problems;
      return length >= (set?.size ?? 0) && (await hasProblemsOf(study, name, store.partsOf(name)));
    });
  }
}

/** @param isWhole The test of a file that has no checksum, as in format 1. */
async function check(
  {store, storage}: Study,
  file: string | null,
  thorough: boolean,
  isWhole: (file: string) => Promise<boolean>
): Promise<void> {
  if (!file) return;
  const [path, checksum] = [storage.pathOf(file), lookUp(store.index.checksums, file)];
  let fault: string | null = null;
  if (checksum) fault = faultOf(path, checksum, thorough ? Infinity : file.startsWith("traces/") ? 0 : HASHED_BYTES);
  else if (!existsSync(path)) fault = "is missing";
  else if (!(await isWhole(file).catch(() => false))) fault = "is cut off or damaged";
  if (fault) store.damaged.set(file, fault);
}

export async function hasProblemsOf({store}: Study, benchmark: string, parts: readonly Part[]): Promise<boolean> {
  const catalogue = await store.catalogue(benchmark);
  return [...(await store.problemsIn(parts))].every((id) => catalogue.get(id));
}

/** The files in the store that its index does not name. */
export async function unlistedFiles(study: Study): Promise<string[]> {
  const files = await listFiles(study.storage.folder);
  const listed = new Set([...filesOf(study.store.index), ...(await study.storage.inTransit(study.indexOnDisk))]);
  return files.filter((name) => STORE_FILE.test(name) && !listed.has(name));
}

export function holdsSamples(file: string): boolean {
  return /^(samples|counts)\//.test(file);
}

/** Refuses a store that has samples which its index does not list. */
export async function checkListed(study: Study): Promise<void> {
  const files = (await unlistedFiles(study)).filter(holdsSamples);
  if (files.length === 0) return;
  const cause =
    study.indexOnDisk === null ? "The study's index is missing" : "The study's index is older than its store";
  throw new Refusal(
    `${cause}, and so lacks ${counted(files.length, "file")} of samples, such as ${files[0]}.`,
    "Restore the newest index, or run passk repair, which rebuilds it from the files. Nothing has been changed.",
    join(study.storage.folder, "index.json")
  );
}

/** Refuses a store that is damaged in any way. */
export async function checkStore(study: Study): Promise<void> {
  await checkListed(study);
  await findDamage(study);
  const [file] = study.store.damaged.keys();
  if (file) throw study.storage.refusal(file);
}
