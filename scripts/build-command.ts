// Bundles the command into dist/cli. Each subcommand's code is a chunk of its own, loaded when it is used.
import {chmod, rm} from "node:fs/promises";
import {fileURLToPath} from "node:url";
import {build} from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));
await rm(`${root}dist/cli`, {recursive: true, force: true});
await build({
  absWorkingDir: root,
  entryPoints: {passk: "loaders/cli/main.ts"},
  outdir: "dist/cli",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // Libraries that are written as CommonJS ask for Node's own modules with `require`.
  banner: {
    js: 'import {createRequire as makeRequire} from "node:module"; const require = makeRequire(import.meta.url);'
  },
  logLevel: "warning"
});
await chmod(`${root}dist/cli/passk.js`, 0o755);
