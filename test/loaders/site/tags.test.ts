import {appendFileSync, existsSync, readdirSync, readFileSync} from "node:fs";
import {join} from "node:path";
import {Command} from "commander";
import {expect, onTestFinished, test, vi} from "vitest";
import {register} from "../../../loaders/cli/commands/judge.js";
import {exportStudy} from "../../../loaders/export/export.js";
import {readReply} from "../../../loaders/judge/questions.js";
import {serve} from "../../../loaders/server/serve.js";
import {openReport} from "../../../loaders/site/report.js";
import {studyRows} from "../../../loaders/sql/database.js";
import {addDumps} from "../../../loaders/study/add.js";
import {ConfigFile} from "../../../loaders/study/config-file.js";
import {sha256} from "../../../loaders/sha256.js";
import {fakeVllm} from "../../support/fake-vllm.js";
import {scratch, snapshot, writeDump} from "../../support/study.js";

const TEXTS = [
  "Wait, 2 + 2 = 5. No wait: \\boxed{4}",
  `${"Let me think about it again. ".repeat(10)}`,
  "I await it, and check: \\boxed{4}",
  "I await it, and check: \\boxed{4}"
];

async function tagged(tags, texts = TEXTS) {
  const dir = join(scratch(), "study");
  writeDump(join(dir, "study.yaml"), `simulated: true\ntags: # mine\n${tags.map((tag) => `  ${tag}\n`).join("")}`);
  const rows = texts.map((response, score) => ({id: "p", question: "2 + 2?", gold: "4", response, rank: score}));
  const add = (run, some) =>
    addDumps(dir, [writeDump(join(scratch(), "dump.jsonl"), some)], {run, benchmark: "sums", notify() {}});
  await add("base", rows);
  await add("bare", [{id: "p", correct: true}]);
  const said = [];
  const notify = (words) => said.push(words);
  const column = async (name, run = "base") =>
    (
      await studyRows(dir, {
        sql: `SELECT ${name} AS it FROM samples WHERE run = '${run}' ORDER BY sample_index`,
        notify
      })
    ).map(({it}) => it);
  return {dir, said, notify, column};
}

test("a tag is the same column in SQL, a page and an export, and leaves the store alone", async () => {
  const {dir, column} = await tagged([
    "waits: {match: '\\bwait\\b'}",
    "opens: {match: Wait, match_case: true}",
    ...["slips", "loops", "length"].map((name) => `n_${name}: {builtin: ${name}}`)
  ]);
  expect(existsSync(join(dir, ".cache", "tags"))).toBe(false);
  const before = snapshot(dir);
  expect(await column("[waits, opens, n_slips, n_loops, n_length, rank]")).toEqual([
    [2, 1, 1, 0, 9, 0],
    [0, 0, 0, 1, 60, 1],
    [0, 0, 0, 0, 6, 2],
    [0, 0, 0, 0, 6, 3]
  ]);
  expect(await column("waits", "bare")).toEqual([null]);
  const {samples} = await (await openReport(dir)).problem("sums", "p");
  expect(samples.map(({columns}) => columns.waits)).toEqual([2, 0, 0, 0, undefined]);
  expect(snapshot(dir)).toEqual(before);

  const out = join(scratch(), "samples.jsonl");
  await exportStudy(dir, "samples", {out, runs: ["base"]});
  expect(JSON.parse(readFileSync(out, "utf8").split("\n")[0])).toMatchObject({waits: 2, n_slips: 1});
  // The export's own column of that name gives way to the tag, as it is now.
  const again = join(scratch(), "again");
  writeDump(join(again, "study.yaml"), "tags: {WAITS: {match: await}}\n");
  await addDumps(again, [out], {run: "base", notify() {}});
  expect(await studyRows(again, {sql: "SELECT sum(waits) AS a, sum(opens) AS b FROM samples"})).toEqual([{a: 2, b: 1}]);
});

test("a pattern that never ends is left out with a message, and the others stay", async () => {
  const {dir, said, notify, column} = await tagged(["endless: {match: '([^!]+)+!'}", "its: {match: ' it'}"]);
  expect(await column("its")).toEqual([0, 10, 1, 1]);
  expect(said).toEqual([expect.stringMatching(/^The tag endless is left out. Its pattern took seconds/)]);
  const {manifest} = await openReport(dir, {notify});
  expect(manifest.missingTags).toEqual([{name: "endless", fault: expect.stringContaining("backtracks")}]);
});

test.each([
  ['a: {match: "\\bwait"}', "line 2: tags.a.match: between double quotes YAML reads \\b as a backspace"],
  ["a: {match: '('}", "tags.a.match: Invalid regular expression"],
  ["a: {match: b, ask: c}", "a tag has one of match, builtin and ask"],
  ["a: {builtin: slip}", "tags.a.builtin cannot be “slip”"],
  ["a: {mach: b}", "There is no key “mach” in tags.a"],
  ["Correct: {match: b}", "already have a column Correct"],
  ["a: {ask: b}\n  a_model: {match: b}", "line 3: tags.a_model: the samples already have"]
])("refuses the tag %s", (tag, words) => {
  expect(() => new ConfigFile("study.yaml", `tags:\n  ${tag}\n`)).toThrow(words);
});

test("a judge answers once for each text, resumes, and is named beside its answers", async () => {
  const {dir, column} = await tagged(["checks: {ask: Does it check?}"]);
  const respond = ({prompt}) =>
    JSON.stringify({analysis: "Read.", answer: prompt.includes("and check") ? "yes" : "no"});
  const server = await fakeVllm({respond});
  const printed = vi.spyOn(console, "log").mockImplementation(() => undefined);
  vi.spyOn(process.stderr, "write").mockImplementation(() => true);
  onTestFinished(() => (vi.restoreAllMocks(), server.close()));
  const judge = (...flags) => {
    const program = new Command().exitOverride();
    register(program);
    return program.parseAsync(["judge", dir, "--server", server.url, "--model", "fake-model", ...flags], {
      from: "user"
    });
  };
  await expect(judge("--tag", "check")).rejects.toThrow("no tag “check” that asks a question.\nIt has checks.");
  await judge("--tag", "checks", "--samples", "1");
  expect(await column("checks")).toEqual([false, null, null, null]);
  appendFileSync(join(dir, "tags", readdirSync(join(dir, "tags"))[0]), '{"question": "Does it');
  await judge("--tag", "checks", "--samples", "3");
  // The fourth has the third's text. Counting it now would weigh that text twice.
  expect(await column("checks")).toEqual([false, false, true, null]);
  await judge();
  expect(await column("checks")).toEqual([false, false, true, true]);
  expect(await column("checks_model")).toEqual(Array(4).fill("fake-model"));
  expect(server.requests.filter((request) => JSON.stringify(request).includes("Does it check?"))).toHaveLength(3);
  expect(JSON.stringify(server.requests)).not.toMatch(/\bbase\b/);
  expect(printed.mock.lastCall[0]).toContain("checks: fake-model (model) has answered for 4 samples: 2 yes, 2 no.");

  const yaml = join(dir, "study.yaml");
  writeDump(yaml, readFileSync(yaml, "utf8").replace("it check?", "it guess?"));
  expect(await column("checks")).toEqual([null, null, null, null]);
});

test("reads a yes or a no, and nothing that only starts as one", () => {
  const replies = [
    '<think>{no}</think>```json\n{"answer": "Yes"}\n```',
    "No.",
    '{"answer": true}',
    "Not sure",
    "yes or no"
  ];
  expect(replies.map((reply) => readReply(reply)?.answer)).toEqual([true, false, true, undefined, undefined]);
});

test("a server answers before it has read the text, and saves a tag from its own page only", async () => {
  const noise = Array.from({length: 2500}, (_, i) => sha256(`${i}`)).join(" ");
  const {dir} = await tagged(["waits: {match: wait}"], [`wait ${noise}`]);
  const server = await serve(dir, 0, () => {});
  onTestFinished(() => server.close());
  const manifest = async () => (await fetch(`${server.url}data/manifest.json`)).json();
  const [first] = readdirSync(join(dir, ".cache", "sites"));
  const {missingTags} = JSON.parse(readFileSync(join(dir, ".cache", "sites", first, "manifest.json"), "utf8"));
  expect(missingTags).toEqual([{name: "waits", fault: null}]);
  await expect
    .poll(async () => (await manifest()).sampleColumns.map(({name}) => name), {interval: 700, timeout: 60_000})
    .toEqual(["rank", "waits"]);

  const study = (await fetch(`${server.url}data/manifest.json`)).headers.get("Passk-Study");
  const post = async (tags, Origin = new URL(server.url).origin) => {
    const request = {method: "POST", headers: {Origin, "Passk-Study": study}, body: JSON.stringify({tags})};
    const response = await fetch(`${server.url}api/tags`, request);
    return `${response.status} ${await response.text()}`;
  };
  expect(await post({a: {match: "b"}}, "null")).toMatch(/^403/);
  expect(await post({Rank: {match: "b"}})).toMatch(/^400 The samples already have a column Rank/);
  expect(await post({a: {match: "("}})).toMatch(/^400 This cannot be a tag: Invalid regular/);
  expect(await post({a: {match: "\\bb: #"}})).toBe("200 ");
  const text = readFileSync(join(dir, "study.yaml"), "utf8");
  expect(new ConfigFile("", text).config.tags).toEqual({waits: {match: "wait"}, a: {match: "\\bb: #"}});
  expect(text).toContain("# mine");
});
