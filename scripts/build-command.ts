// Bundles the command and the library into dist/cli. Each subcommand's code is a chunk of its own, loaded when it is used.
import {chmod, copyFile, mkdir, readFile, rm, writeFile} from "node:fs/promises";
import {dirname, join} from "node:path";
import {fileURLToPath} from "node:url";
import {build, type BuildOptions} from "esbuild";
import {glob} from "tinyglobby";
import ts from "typescript";
import {OWN_URL, writeBytecode} from "../loaders/cli/compiled.js";

const root = fileURLToPath(new URL("..", import.meta.url));
await rm(`${root}dist/cli`, {recursive: true, force: true});
const common = {
  absWorkingDir: root,
  bundle: true,
  external: ["@duckdb/node-api"],
  platform: "node",
  target: "node20",
  logLevel: "warning"
} satisfies BuildOptions;
const {metafile} = await build({
  ...common,
  entryPoints: {
    passk: "loaders/cli/main.ts",
    index: "loaders/index.ts",
    grader: "src/lib/store/early-grading.ts",
    "helper-worker": "loaders/study/helper-worker.js"
  },
  outdir: "dist/cli",
  splitting: true,
  format: "esm",
  // Libraries that are written as CommonJS ask for Node's own modules with `require`.
  banner: {
    js: 'import {createRequire as makeRequire} from "node:module"; const require = makeRequire(import.meta.url);'
  },
  metafile: true
});
await chmod(`${root}dist/cli/passk.js`, 0o755);

await build({
  ...common,
  entryPoints: ["loaders/cli/add-alone.ts"],
  outfile: "dist/cli/add.cjs",
  format: "cjs",
  supported: {"dynamic-import": false},
  define: {"import.meta.url": OWN_URL}
});
writeBytecode(`${root}dist/cli/add.cjs`);

// What a PDF needs: its font, and a table that one of its libraries reads from beside its own code.
const font = `${root}node_modules/@expo-google-fonts/arimo`;
await copyFile(`${font}/400Regular/Arimo_400Regular.ttf`, `${root}dist/cli/Arimo.ttf`);
await copyFile(`${root}node_modules/unicode-properties/data.trie`, `${root}dist/cli/data.trie`);

// The library's types, and those of every file that they name.
const declared = new Set(["loaders/index.ts"]);
for (const path of declared) {
  const {outputText, diagnostics} = ts.transpileDeclaration(await readFile(root + path, "utf8"), {fileName: path});
  if (diagnostics?.length)
    throw new Error(`${path}: ${ts.flattenDiagnosticMessageText(diagnostics[0].messageText, "\n")}`);
  const target = `${root}dist/cli/types/${path.replace(/\.ts$/, ".d.ts")}`;
  await mkdir(dirname(target), {recursive: true});
  await writeFile(target, outputText);
  for (const {fileName} of ts.preProcessFile(outputText).importedFiles)
    declared.add(join(dirname(path), fileName.replace(/\.js$/, ".ts")));
}

// The bundle holds its libraries, so it carries their licences.
const libraries = new Set(
  Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [])
);
const notices = [`Arimo (OFL-1.1)\n\n${await readFile(`${font}/LICENSE_FONT`, "utf8")}`];
for (const library of [...libraries].sort()) {
  const [file] = await glob("{LICEN,licen}*", {cwd: root + library, absolute: true});
  const {name, version, license} = JSON.parse(await readFile(`${root}${library}/package.json`, "utf8"));
  notices.push(`${name} ${version} (${license})\n\n${file ? await readFile(file, "utf8") : ""}`);
}
await writeFile(`${root}dist/cli/LICENSES.txt`, notices.join(`\n${"-".repeat(80)}\n`));
