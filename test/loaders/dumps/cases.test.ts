// Whole folders in the shapes that real tools write, through `add` and `stats`, with no flags.
import {cpSync, readdirSync, readFileSync, renameSync} from "node:fs";
import {join} from "node:path";
import {beforeAll, expect, it} from "vitest";
import {findDumps, localFile} from "../../../loaders/dumps/files.js";
import {statsOf} from "../../../loaders/site/stats.js";
import {addDumps} from "../../../loaders/study/add.js";
import {FIXTURES, read} from "../../lib/dumps/support.js";
import {scratch} from "../../support/study.js";

const root = scratch();
const CASES = readFileSync(`${FIXTURES}cases/expected.jsonl`, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const notify = () => {};

beforeAll(() => {
  cpSync(`${FIXTURES}cases`, root, {recursive: true});
  // Windows can neither check out nor create the `|` in lighteval's file names.
  for (const name of readdirSync(root, {recursive: true}))
    if (name.includes("%7C") && process.platform !== "win32") renameSync(join(root, name), join(root, decodeURI(name)));
});

it.each(CASES.filter(({refused}) => !refused))("$about", async ({path, about, text, ...expected}) => {
  const study = join(scratch(), "study");
  await addDumps(study, [join(root, path)], {run: "r", notify});
  const {runs} = await statsOf(study, notify);
  const sum = (of) => runs.reduce((total, run) => total + of(run), 0);
  expect({
    runs: runs.length,
    problems: sum((run) => run.problems),
    samples: sum((run) => run.samples),
    truncated: sum((run) => run.truncated),
    pass_1: sum((run) => run.pass[0]) / runs.length,
    pass_n: runs[0].pass.at(-1)
  }).toMatchObject({runs: 1, ...expected});
  if (!text) return;
  const [first] = (await findDumps(path, root)).paths;
  expect((await read(await localFile(first))).samples[0].response).toContain(text);
});

it.each(CASES.filter(({refused}) => refused))("$about", async ({path, names = []}) => {
  const refusal = await addDumps(join(scratch(), "study"), [join(root, path)], {run: "r", notify}).catch(
    (error) => error
  );
  expect(refusal.name).toBe("Refusal");
  for (const name of names) expect(refusal.message).toContain(name);
});
