// Builds the pages, with no study in them, into dist/pages. `passk serve` and `passk build` put a study's data beside
// them. Name pages to build only those, into a folder of their own: `tsx scripts/build-pages.ts traces paper`.
import {createHash} from "node:crypto";
import {existsSync} from "node:fs";
import {readFile, rename, rm, writeFile} from "node:fs/promises";
import {fileURLToPath} from "node:url";
import {glob} from "tinyglobby";
import {bundlePages} from "./bundle-pages.js";

const INPUTS = [
  "src/**",
  "data/paper/*",
  "observablehq.config.ts",
  "loaders/site/navigation.ts",
  "package-lock.json",
  "scripts/*-pages.ts"
];

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
process.env.PASSK_PAGES_ONLY = "1";

const only = process.argv.slice(2);
const output = only.length ? "dist/some-pages" : "dist/pages";
const stamp = `${output}.inputs`;
const inputs = await digest();
if (!existsSync(output) || !existsSync(stamp) || (await readFile(stamp, "utf8")) !== inputs) {
  console.error("Building the pages…");
  const draft = `${output}.${process.pid}`;
  try {
    await buildInto(draft);
    await bundlePages(draft);
    await rm(output, {recursive: true, force: true});
    await rename(draft, output);
    await writeFile(stamp, inputs);
  } finally {
    await rm(draft, {recursive: true, force: true});
  }
}

async function digest(): Promise<string> {
  const hash = createHash("sha256").update(only.join());
  for (const path of (await glob(INPUTS)).sort()) hash.update(path).update(await readFile(path));
  return hash.digest("hex");
}

/** Framework's command can neither pick pages nor keep quiet, so this calls what it calls. Its version is pinned. */
async function buildInto(folder: string): Promise<void> {
  const framework = (module: string) => import(`@observablehq/framework/dist/${module}.js`);
  const [{build, FileBuildEffects}, {normalizeConfig}] = await Promise.all(["build", "config"].map(framework));
  const config = normalizeConfig({...(await import("../observablehq.config.js")).default, output: folder});
  if (only.length) config.paths = () => only.map((page) => `/${page}`);
  const quiet = {logger: {...console, log() {}, warn() {}}, output: {write() {}}};
  await build({config}, new FileBuildEffects(folder, "src/.observablehq/cache", quiet));
}
