import {existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync} from "node:fs";
import {createRequire} from "node:module";
import {join} from "node:path";
import {globSync} from "tinyglobby";
import {groupedHtml, PAGE_TITLES} from "./loaders/site/navigation.js";

const ROOT = "src";
const CACHE = join(ROOT, ".observablehq", "cache");

// No directive names another host. Framework's cells are an inline script, and Arquero compiles its expressions.
const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'unsafe-inline' 'unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "connect-src 'self' blob:",
  "worker-src 'self' blob:",
  "frame-src 'none'",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'"
].join("; ");

// Framework asks a registry for the version of each library that its client could import, unless it has one cached.
const IMPLICIT_LIBRARIES = `@observablehq/plot @observablehq/sample-datasets apache-arrow arquero d3 d3-dsv echarts htl
  leaflet lodash mapbox-gl parquet-wasm react react-dom topojson-client`.split(/\s+/);

process.env.OBSERVABLE_TELEMETRY_DISABLE = "true";
for (const name of IMPLICIT_LIBRARIES) mkdirSync(join(CACHE, "_npm", `${name}@0.0.0`), {recursive: true});

// Framework's cache knows a loader's source but not its inputs.
dropIfOlder("vendor", ["package-lock.json"]);
dropIfOlder("data/paper.json", [...filesIn("data/paper"), ...filesIn("src/lib/paper")]);
if (!process.env.PASSK_PAGES_ONLY) {
  for (const path of filesIn(join(CACHE, "data"))) if (!path.endsWith("paper.json")) rmSync(path, {recursive: true});
}

export default {
  title: "Pass@k Explorer",
  root: ROOT,
  output: process.env.PASSK_OUT ?? "dist/site",
  style: "style.css",
  globalStylesheets: [],
  preserveExtension: true,
  typographer: true,
  sidebar: false,
  pager: false,
  toc: false,
  interpreters: {".ts": [process.execPath, createRequire(import.meta.url).resolve("tsx/cli")]},
  head: `<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="passk-data" content="${process.argv.includes("preview") ? "_file/data/" : "data/"}">
<link rel="icon" href="/icon.svg" type="image/svg+xml">
<script type="module" src="/components/ui/chrome.js"></script>`,
  header: ({path}: {path: string}): string => `<a class="skip" href="#observablehq-main">Skip to the content</a>
<a class="brand" href="/">Pass@k Explorer</a>
<nav aria-label="Pages">${navigation(path)}</nav>`,
  footer: `Made with Pass@k Explorer. The question, and every figure marked “The paper”, come from Yue et al. (2025),
<cite>Does Reinforcement Learning Really Incentivize Reasoning Capacity in LLMs Beyond the Base Model?</cite>, arXiv 2504.13837.`,
  async *dynamicPaths(): AsyncGenerator<string> {
    if (process.env.PASSK_PAGES_ONLY) return;
    const {studyFiles, studyFolder} = await import("./loaders/framework/study-data.js");
    for (const name of await studyFiles(await studyFolder())) yield `/data/${name}`;
  }
};

/** The built-in pages that exist, then any other page under its own title. */
function navigation(current: string): string {
  const files = globSync("**/*.md", {cwd: ROOT}).filter((file) => file !== "404.md" && !file.includes("["));
  const names = files.map((file) => file.slice(0, -".md".length)).sort();
  const builtIn = Object.entries(PAGE_TITLES).filter(([name]) => names.includes(name));
  const added = names.filter((name) => !Object.hasOwn(PAGE_TITLES, name)).map((name) => [name, titleOf(name)]);
  return groupedHtml(
    [...builtIn, ...added].map(([page, title]) => ({page, title, href: `/${page}`, current: current === `/${page}`}))
  );
}

function titleOf(page: string): string {
  return /^(?:title:|#) +(.+)$/m.exec(readFileSync(join(ROOT, `${page}.md`), "utf8"))?.[1] ?? page;
}

function dropIfOlder(output: string, inputs: string[]): void {
  const made = statSync(join(CACHE, output), {throwIfNoEntry: false})?.mtimeMs ?? Infinity;
  if (inputs.some((input) => statSync(input).mtimeMs > made)) rmSync(join(CACHE, output), {recursive: true});
}

function filesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}
