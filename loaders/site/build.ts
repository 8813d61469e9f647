// `passk build`: the pages and a study's data, as static files in a folder that may hold other things too.
import {lstat, mkdir, realpath, rm, stat, utimes} from "node:fs/promises";
import {dirname, join, resolve, sep} from "node:path";
import {Refusal} from "../../src/lib/refusal.js";
import {LABELS_FILE} from "../../src/lib/report/schema.js";
import {sum} from "../../src/lib/stats/count.js";
import {HOST_LIMIT} from "../../src/lib/store/trace-file.js";
import {copyInto, ifThere, listFiles, readText, removeIfEmpty, replaceFile, streamToFile} from "../files.js";
import {readNotebooks} from "../notebooks/files.js";
import {toStderr} from "../notify.js";
import {looseEnds} from "../study/sync.js";
import {updateStudy} from "./update.js";
import {siteDataOf, type SiteDataOptions} from "./data.js";
import {siteHtml} from "./html.js";
import {pinnedTraces} from "./notebook-text.js";
import {builtPages} from "./pages.js";
import {publishedLabels} from "./published-labels.js";

/** Lists what a build wrote, which is all that a later build may replace or delete. */
const RECORD = ".passk-build.json";
/** Without it, GitHub Pages drops the folders whose names start with an underscore. */
const NO_JEKYLL = ".nojekyll";

export async function buildSite(
  dir: string,
  out: string,
  options: SiteDataOptions = {}
): Promise<{files: number; bytes: number}> {
  const {notify = toStderr, traces = "all", routes = "declared"} = options;
  const pages = builtPages();
  if ((await ifThere(stat(out)))?.isDirectory() === false)
    throw new Refusal("This is a file.", "Give a folder to --out.", out);
  const study = await updateStudy(dir, options);
  (await looseEnds(study)).forEach(notify);
  const target = (await ifThere(realpath(out))) ?? resolve(out);
  if (target === study.dir) {
    throw new Refusal(
      "This is the study itself, which names local paths and servers.",
      "Give another folder to --out.",
      out
    );
  }
  const notebooks = await readNotebooks(study.dir, notify);
  const html = await siteHtml(study, notebooks);
  const data = await siteDataOf(study, traces, pinnedTraces(notebooks, traces, notify), {notify, routes});
  const sources = new Map<string, string | (() => Promise<string>)>([
    ...(await listFiles(pages))
      .filter((name) => !name.startsWith("."))
      .map((name) => [name, join(pages, name)] as const),
    ...(await listFiles(data)).map((name) => [`data/${name}`, join(data, name)] as const),
    [`data/${LABELS_FILE}`, () => publishedLabels(data, notify)],
    ...html
  ]);

  const before = await recorded(target);
  for (const name of sources.keys()) await checkFree(target, name, before.has(name));
  await mkdir(target, {recursive: true});
  const record = (names: Iterable<string>): Promise<void> =>
    replaceFile(join(target, RECORD), JSON.stringify([...new Set(names)]));
  // Recorded before they are written, so that a build that is cut short can be run again.
  await record([...before, ...sources.keys()]);
  if (!(await ifThere(lstat(join(target, NO_JEKYLL))))) await replaceFile(join(target, NO_JEKYLL), "");
  const sizes = await Promise.all(
    [...sources].map(async ([name, source]) =>
      typeof source === "string"
        ? copyIfChanged(source, join(target, name))
        : writeIfChanged(await source(), join(target, name))
    )
  );
  for (const name of before) if (!sources.has(name)) await removeWritten(target, name);
  await record(sources.keys());
  const large = [...sources.keys()].filter((_, i) => sizes[i] > HOST_LIMIT);
  if (large.length > 0)
    notify(`Some hosts refuse a file over ${HOST_LIMIT / 1e6} MB, and so these: ${large.join(", ")}.`);
  return {files: sources.size, bytes: sum(sizes)};
}

async function recorded(target: string): Promise<Set<string>> {
  try {
    const names = JSON.parse((await readText(join(target, RECORD))) ?? "[]") as string[];
    return new Set(names.filter((name) => resolve(target, name).startsWith(target + sep)));
  } catch {
    return new Set();
  }
}

async function checkFree(target: string, name: string, ours: boolean): Promise<void> {
  const status = await ifThere(lstat(join(target, name)));
  if (!status || (ours && status.isFile())) return;
  throw new Refusal(
    "The site has a file of this name, and passk did not write the one that is there. Nothing was changed.",
    "Move it away, or give another folder to --out.",
    join(target, name)
  );
}

/** A copy takes its source's time, by which the next build knows that it is current. */
async function copyIfChanged(source: string, copy: string): Promise<number> {
  const [from, to] = [await stat(source), await ifThere(stat(copy))];
  if (to?.size === from.size && Math.abs(to.mtimeMs - from.mtimeMs) < 1) return from.size;
  await rm(copy, {force: true});
  await copyInto(source, copy);
  await utimes(copy, from.atime, from.mtimeMs / 1000);
  return from.size;
}

async function writeIfChanged(text: string, path: string): Promise<number> {
  if ((await readText(path)) !== text) await streamToFile(path, [text]);
  return Buffer.byteLength(text);
}

async function removeWritten(target: string, name: string): Promise<void> {
  const path = join(target, name);
  const inside = ((await ifThere(realpath(dirname(path)))) + sep).startsWith(target + sep);
  if (!inside || !(await ifThere(lstat(path)))?.isFile()) return;
  await rm(path);
  for (let folder = dirname(path); folder !== target; folder = dirname(folder)) {
    if (!(await removeIfEmpty(folder))) return;
  }
}
