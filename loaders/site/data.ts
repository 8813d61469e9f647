// The data files of a study's site. Framework's data loaders, `passk build` and `passk serve` all get them here.
import {existsSync} from "node:fs";
import {rename, rm} from "node:fs/promises";
import {join} from "node:path";
import {GUIDELINES_FILE} from "../../src/lib/labels/guidelines.js";
import {currentLabels, indexLabels} from "../../src/lib/labels/log.js";
import {CHECKS_FILE} from "../../src/lib/model/tag.js";
import {LABELS_FILE, OVERRULINGS_FILE, type Manifest} from "../../src/lib/report/schema.js";
import {writeSite} from "../../src/lib/report/site/write-site.js";
import {randomName, writeFile, type Storage} from "../../src/lib/store/storage.js";
import {linkOrCopy, readText, replaceFile} from "../files.js";
import {readAnswers} from "../judge/answers.js";
import {readLabels} from "../labels/index.js";
import {folderStorage} from "../study/folder.js";
import type {Study} from "../study/study.js";
import {updateStudy, type UpdateOptions} from "./update.js";
import {cachedDigester, cacheFolder, cacheKey, folderStamp, prune} from "./cache.js";
import {measuredView, studyOverrulings, taggedView} from "./summaries.js";
import type {TagOptions} from "./tags.js";

export interface SiteDataOptions extends UpdateOptions, TagOptions {
  traces?: Manifest["traces"];
  /** `declared` follows study.yaml. So does `ready`, but it leaves for later those that need a pass over the text. */
  routes?: "always" | "declared" | "ready";
}

/** Brings the study up to date, and returns a folder of its site's data. */
export async function siteData(dir: string, options: SiteDataOptions = {}): Promise<string> {
  return siteDataOf(await updateStudy(dir, options), options.traces, [], options);
}

export async function siteDataOf(
  study: Study,
  traces: Manifest["traces"] = "all",
  pinned: string[] = [],
  options: TagOptions & Pick<SiteDataOptions, "routes"> = {}
): Promise<string> {
  const view = await taggedView(study, options);
  const asks = Object.values(study.config.tags ?? {}).some(({ask}) => ask);
  const routes = options.routes === "always" || Boolean(options.routes && study.config.routes);
  const sites = await cacheFolder(study, "sites");
  const measured = await folderStamp(join(study.dir, "measures"));
  const images = await folderStamp(join(study.storage.folder, "images"));
  const folder = join(
    sites,
    await cacheKey(view, study.store.index.benchmarks, study.config, measured, images, traces, pinned, routes)
  );
  if (!existsSync(join(folder, "manifest.json"))) {
    const draft = join(sites, `draft-${randomName()}`);
    const site = {
      ...folderStorage(draft),
      async adopt(name: string) {
        const path = join(study.storage.folder, name);
        // A page says where an image is missing.
        if (!name.startsWith("images/") || existsSync(path)) await linkOrCopy(path, join(draft, name));
      }
    };
    try {
      const attachments = [
        LABELS_FILE,
        OVERRULINGS_FILE,
        ...(asks ? [CHECKS_FILE] : []),
        ...(await addGuidelines(study, site)),
        ...(await addMeasures(study, site))
      ];
      await writeSite(study.store, await measuredView(study, view), site, {
        traces,
        pinned,
        attachments,
        routes,
        digester: await cachedDigester(study)
      });
      // Another process may have finished the same folder first.
      await rename(draft, folder).catch((error) => {
        if (!existsSync(join(folder, "manifest.json"))) throw error;
      });
    } finally {
      await rm(draft, {recursive: true, force: true});
    }
    await prune(sites, 3);
  }
  if (routes) await (await import("./routes.js")).fillRoutes(study, folder, options);
  // Labels change with every key press, and nothing else depends on them.
  const events = await readLabels(study.dir);
  const labels = JSON.stringify(events);
  if ((await readText(join(folder, LABELS_FILE))) !== labels) {
    const overrulings = await studyOverrulings(study, view, indexLabels(currentLabels(events)));
    await replaceFile(join(folder, OVERRULINGS_FILE), JSON.stringify(overrulings), sites);
    await replaceFile(join(folder, LABELS_FILE), labels, sites);
  }
  const checks = asks && JSON.stringify(await readAnswers(study.dir, "check", options.notify));
  if (checks && (await readText(join(folder, CHECKS_FILE))) !== checks)
    await replaceFile(join(folder, CHECKS_FILE), checks, sites);
  return folder;
}

async function addGuidelines({config: {review}}: Study, site: Storage): Promise<string[]> {
  if (!review) return [];
  await writeFile(site, GUIDELINES_FILE, new TextEncoder().encode(JSON.stringify(review)));
  return [GUIDELINES_FILE];
}

/** Writes the measurements, and returns the names of the files. */
async function addMeasures(study: Study, site: Storage): Promise<string[]> {
  if (!existsSync(join(study.dir, "measures"))) return [];
  const {measureFiles} = await import("../measures/site.js");
  const files = await measureFiles(study);
  for (const [name, bytes] of files) await writeFile(site, name, bytes);
  return [...files.keys()];
}
