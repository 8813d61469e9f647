import {readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {expect, test} from "vitest";
import {passk, scratch, simulatedStudy, snapshot, writeDump} from "../../support/study.js";

test("every command's help has an example", async () => {
  const commands = [...(await passk(["--help"])).stdout.matchAll(/^ {2}(?!help|passk)([a-z]+) /gm)].map(
    ([, name]) => name
  );
  expect(commands).toEqual(expect.arrayContaining(["add", "remove", "sample", "stats", "grade", "serve", "build"]));
  for (const command of commands)
    expect((await passk([command, "--help"])).stdout).toMatch(new RegExp(`Examples?:\\n +.*passk ${command} `));
});

test("results go to stdout and notices to stderr", async () => {
  const cwd = scratch();
  writeDump(join(cwd, "counts.csv"), "who,item,tries,wins\na,1,2,1\na,2,2,1\nb,1,2,2\nb,2,2,0\n");
  const map = ["run=who", "problem=item", "n=tries", "c=wins"].flatMap((pair) => ["--map", pair]);
  expect((await passk(["add", "s", "counts.csv", "--run", "a", "--role", "base", ...map], {cwd})).stdout).toMatch(
    /2 problems, 4 samples/
  );
  expect((await passk(["add", "s", "counts.csv", "--run", "b", ...map], {cwd})).stderr).toMatch(/id alone/);
  const {runs, comparisons} = JSON.parse((await passk(["stats", "s", "--json"], {cwd})).stdout);
  expect(runs[0]).toMatchObject({
    run: "a",
    benchmark: "default",
    problems: 2,
    samples: 4,
    k: [1, 2],
    pass: [0.5, 1],
    maj: null,
    verdicts: "dump"
  });
  expect(comparisons).toMatchObject([
    {parent: "a", run: "b", difference: [0, -0.5], solved: {both: 1, parentOnly: 1, runOnly: 0, neither: 0}}
  ]);
});

test.each([
  [["add", "s", "x", "--run", "a", "--regrde"], /Did you mean --regrade/],
  [["add", "s", "x", "--run", "a", "--role", "bse"], /Did you mean base/],
  [["add", "s", "x", "--run", "a", "--map", "respones=y"], /Did you mean response/],
  [["add", "s", "x", "--run", "a"], /x: There is no such file/],
  [["add", "file.jsonl", "file.jsonl", "--run", "a"], /A file stands where a folder is needed/],
  [["stast", "s"], /Did you mean stats/],
  [["stats", "s"], /no study here/]
])("%j is refused in words", async (args, message) => {
  const cwd = scratch();
  writeDump(join(cwd, "file.jsonl"), "");
  const {status, stdout, stderr} = await passk(args, {cwd});
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("a study of a newer format is refused and not touched", async () => {
  const dir = await simulatedStudy({base: [1]}, 1);
  const index = join(dir, "store/index.json");
  writeFileSync(index, readFileSync(index, "utf8").replace(/"format": \d+/, '"format": 99'));
  const before = snapshot(dir);
  expect(await passk(["remove", dir, "--run", "base"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/format version 99.*newer release/s)
  });
  expect(snapshot(dir)).toEqual(before);
});
