// Framework leaves each module a file of its own, so a page would ask for up to 200 and get much code that it never runs.
import {readFile, rm, writeFile} from "node:fs/promises";
import {basename, dirname, join, relative, resolve} from "node:path";
import {build, type Metafile, type Plugin} from "esbuild";
import {glob} from "tinyglobby";

const BUNDLES = "_import/bundles";
const PRELOAD = /<link rel="modulepreload" href="\.\/_(?:import|node)\/[^>]*>\n?/g;
const CELL_IMPORT = /import\("\.\/(_(?:import|node)\/[^"]*)"\)/g;
const SCRIPT = /(?<=<script type="module" src="\.\/)[^"]*/g;
const RESOLVED = /import\.meta\.resolve\("([^"]*)"\)/g;

/** Replaces the modules of a built site by one bundle for each page and worker, and the chunks that those share. */
export async function bundlePages(folder: string): Promise<void> {
  const site = resolve(folder);
  const read = (path: string): Promise<string> => readFile(join(site, path), "utf8");
  const modules = await glob("{_import,_node}/**/*.js", {cwd: site});
  const workers = modules.filter((path) => /^_import\/.*worker\.\w+\.js$/.test(path));
  const workerBundles = await bundle(site, workers, new Map());

  const pages = await glob("*.html", {cwd: site});
  const scripts = new Set<string>();
  for (const page of pages) {
    const html = await read(page);
    const {eager, lazy} = importsOf(html);
    for (const path of [...lazy, ...(html.match(SCRIPT) ?? [])]) scripts.add(path);
    const exports = eager.map((path, i) => `export * as m${i} from "./${path}";`);
    await writeFile(join(site, `${page}.js`), exports.join("\n"));
  }
  const entries = pages.map((page) => `${page}.js`);
  const bundles = await bundle(site, [...entries, ...scripts], workerBundles);

  for (const page of pages) {
    const html = await read(page);
    const [{eager}, files] = [importsOf(html), bundles.get(`${page}.js`) ?? []];
    const ownBundle = (path: string): string => bundles.get(path)?.[0] ?? path;
    const imported = (_: string, path: string): string =>
      eager.includes(path)
        ? `import("./${files[0]}").then((all) => all.m${eager.indexOf(path)})`
        : `import("./${ownBundle(path)}")`;
    const preloads = files.map((file) => `<link rel="modulepreload" href="./${file}">\n`).join("");
    const bundled = html
      .replace(PRELOAD, "")
      .replace('<link rel="modulepreload"', (first) => preloads + first)
      .replace(CELL_IMPORT, imported)
      .replace(SCRIPT, ownBundle);
    await writeFile(join(site, page), bundled);
  }
  for (const path of [...modules, ...entries]) await rm(join(site, path));
}

/** What a page's cells import. Framework preloads all but the modules that a cell asks for with `import()`. */
function importsOf(html: string): {eager: string[]; lazy: string[]} {
  const all = [...new Set(Array.from(html.matchAll(CELL_IMPORT), ([, path]) => path))];
  const isPreloaded = (path: string): boolean => html.includes(`<link rel="modulepreload" href="./${path}">`);
  return {eager: all.filter(isPreloaded), lazy: all.filter((path) => !isPreloaded(path))};
}

/** For each entry, its bundle and then the chunks that it needs at once. All paths are from the site's root. */
type Bundles = Map<string, string[]>;

async function bundle(site: string, entries: string[], workers: Bundles): Promise<Bundles> {
  const {metafile} = await build({
    absWorkingDir: site,
    entryPoints: entries.map((path) => ({in: `./${path}`, out: basename(path).split(".")[0]})),
    outdir: BUNDLES,
    entryNames: "[name].[hash]",
    chunkNames: "[hash]",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    charset: "utf8",
    metafile: true,
    logLevel: "error",
    plugins: [keepAddresses(site, workers)]
  });
  const outputs = Object.entries(metafile.outputs);
  return new Map(outputs.map(([file, {entryPoint = file}]) => [entryPoint, [...needs(metafile, file)]]));
}

function needs(metafile: Metafile, file: string, found = new Set<string>()): Set<string> {
  found.add(file);
  for (const {path, kind, external} of metafile.outputs[file].imports)
    if (kind === "import-statement" && !external && !found.has(path)) needs(metafile, path, found);
  return found;
}

/** A module finds workers, fonts and data from its own address, which bundling changes. Framework's runtime stays where it is. */
function keepAddresses(site: string, workers: Bundles): Plugin {
  const address = (path: string): string => {
    const [file] = workers.get(relative(site, path)) ?? [relative(site, path)];
    return `../../${file}`;
  };
  return {
    name: "keep addresses",
    setup({onResolve, onLoad}) {
      onResolve({filter: /\/_observablehq\//}, ({path, resolveDir}) => ({
        path: address(resolve(resolveDir, path)),
        external: true
      }));
      onLoad({filter: /\/_import\//}, async ({path}) => ({
        contents: (await readFile(path, "utf8"))
          .replace(RESOLVED, (_, to: string) => `import.meta.resolve("${address(resolve(dirname(path), to))}")`)
          .replaceAll("import.meta.url", `import.meta.resolve("${address(path)}")`)
      }));
    }
  };
}
