import {execFileSync} from "node:child_process";
import {cpSync} from "node:fs";
import {join} from "node:path";
import {expect, test} from "vitest";
import {PACKAGE_ROOT} from "../../../loaders/package.js";
import {sampleRows, scratch, writeDump} from "../../support/study.js";

const node = (...args) => execFileSync(process.execPath, args, {encoding: "utf8"});

test("the bytecode that was built for add is used", () => {
  const program = `
    import {loadCompiled} from "${new URL("../../../loaders/cli/compiled.ts", import.meta.url)}";
    console.log(String(loadCompiled(${JSON.stringify(join(PACKAGE_ROOT, "dist/cli/add.cjs"))}).hasBytecode));`;
  expect(node("--import", "tsx", "--input-type", "module", "--eval", program)).toBe("true\n");
});

test("add works with no bytecode for this Node, and under flags that V8 did not make it with", () => {
  const folder = scratch();
  const dump = writeDump(join(folder, "dump.jsonl"), sampleRows([1, 2], 4));
  cpSync(join(PACKAGE_ROOT, "package.json"), join(folder, "package.json"));
  cpSync(join(PACKAGE_ROOT, "dist/cli"), join(folder, "dist/cli"), {
    recursive: true,
    filter: (path) => !path.endsWith(".bytecode")
  });
  const commands = [[join(folder, "dist/cli/passk.js")], ["--no-opt", join(PACKAGE_ROOT, "dist/cli/passk.js")]];
  for (const [i, command] of commands.entries())
    expect(node(...command, "add", join(folder, `study${i}`), dump, "--run", "a")).toMatch("2 problems, 8 samples");
});
