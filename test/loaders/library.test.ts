import {execFile} from "node:child_process";
import {chmodSync, mkdirSync, readFileSync, symlinkSync} from "node:fs";
import {join, resolve} from "node:path";
import {promisify} from "node:util";
import {runInNewContext} from "node:vm";
import {expect, test} from "vitest";
import * as library from "../../loaders/index.js";
import {sampleRows, scratch, writeDump} from "../support/study.js";

const example = (page, language) =>
  new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``).exec(readFileSync(`docs/${page}.md`, "utf8"))[1];

/** A project that has the built package installed, a study with a base run, and a checkpoint's dump. */
async function project() {
  const cwd = scratch();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(resolve("."), join(cwd, "node_modules/passk-explorer"));
  const study = await library.openStudy(join(cwd, "study"), {create: true, notify() {}});
  await study.add(writeDump(join(cwd, "base.jsonl"), sampleRows([1, 1], 4, "base")), {run: "base", role: "base"});
  writeDump(join(cwd, "step.jsonl"), sampleRows([4, 0], 4, "step"));
  const run = async (...args) =>
    (
      await promisify(execFile)(args[0], args.slice(1), {
        cwd,
        env: {...process.env, PATH: `${cwd}:${process.env.PATH}`}
      })
    ).stdout;
  return {cwd, run};
}

test("it exports these names", () => {
  expect(Object.keys(library).sort()).toEqual(["Refusal", "compare", "grade", "majAtK", "openStudy", "passAtK"]);
});

test("the manual's one-line examples give what they say", () => {
  const lines = [...readFileSync("docs/library.md", "utf8").matchAll(/^(\w+\(.*); \/\/ (.*)$/gm)];
  expect(lines).toHaveLength(4);
  for (const [, call, result] of lines) expect(runInNewContext(call, {...library}), call).toEqual(JSON.parse(result));
});

test("the manual's script for a training loop runs against the built package", async () => {
  const {cwd, run} = await project();
  writeDump(join(cwd, "loop.mjs"), example("library", "js"));
  expect(await run(process.execPath, "loop.mjs", "step.jsonl", "20")).toBe("pass@4: 0.5 against 1\n");
});

test("so does its Python", async () => {
  const {cwd, run} = await project();
  chmodSync(
    writeDump(join(cwd, "passk"), `#!/bin/sh\nexec "${process.execPath}" "${resolve("dist/cli/passk.js")}" "$@"\n`),
    0o755
  );
  writeDump(join(cwd, "loop.py"), `${example("sql", "python")}\nprint(json.dumps(after_evaluation(20, "step.jsonl")))`);
  expect(JSON.parse(await run("python3", "loop.py"))).toMatchObject({k: 4, difference: -0.5});
});

test("its types stand alone, and catch a mistake", async () => {
  const {cwd, run} = await project();
  const source = `import {openStudy, passAtK} from "passk-explorer";
    const {runs} = await (await openStudy("study")).stats({verdicts: "reviewed"});
    passAtK(runs[0].samples, 1, runs[0].run);`;
  writeDump(join(cwd, "use.mts"), source);
  const failure = await run(
    process.execPath,
    resolve("node_modules/typescript/bin/tsc"),
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "use.mts"
  ).catch((error) => error);
  expect(failure.stdout.trim()).toMatch(/^use.mts\(3,\d+\): error TS2345[^\n]*$/);
});

test("it refuses what is no study, no tally and no pair", async () => {
  await expect(library.openStudy(scratch())).rejects.toBeInstanceOf(library.Refusal);
  expect(() => library.majAtK({n: 4, c: 3, wrong: [2]}, 2)).toThrow(RangeError);
  expect(() => library.compare([{n: 1, c: 1}], [])).toThrow("the same problems");
});
