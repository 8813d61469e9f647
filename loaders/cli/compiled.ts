// A CommonJS bundle with V8's bytecode beside it, which Node 20 cannot keep for modules. Any Node but the one that built
// it compiles the source.
import {existsSync, readFileSync, writeFileSync} from "node:fs";
import {createRequire} from "node:module";
import {pathToFileURL} from "node:url";
import {setFlagsFromString} from "node:v8";
import {Script} from "node:vm";

/** What a bundle has in place of `import.meta.url`. */
export const OWN_URL = "__url";

/** V8 checks its own version and flags, but cannot tell two releases of Node apart. */
function bytecodePath(path: string): string {
  return `${path}.${process.version}-${process.platform}-${process.arch}.bytecode`;
}

function scriptOf(path: string, cachedData?: Buffer): Script {
  return new Script(`(function (require, ${OWN_URL}) {${readFileSync(path, "utf8")}\n})`, {filename: path, cachedData});
}

export function writeBytecode(path: string): void {
  setFlagsFromString("--no-lazy");
  const script = scriptOf(path);
  setFlagsFromString("--lazy");
  writeFileSync(bytecodePath(path), script.createCachedData());
}

/** Call it before setting any of V8's flags. */
export function loadCompiled(path: string): {start(): void; hasBytecode: boolean} {
  const bytecode = bytecodePath(path);
  const script = scriptOf(path, existsSync(bytecode) ? readFileSync(bytecode) : undefined);
  return {
    start: () => script.runInThisContext()(createRequire(path), pathToFileURL(path).href),
    hasBytecode: script.cachedDataRejected === false
  };
}
