import {readFileSync} from "node:fs";
import {constants, gzipSync} from "node:zlib";
import {zipSync} from "fflate";
import {afterEach, describe, expect, it} from "vitest";
import {LIMITS} from "../../../src/lib/dumps/limits.js";
import {fixture, FIXTURES, jsonl, memoryFile, read} from "./support.js";

const TABLE = [
  ["problem_id", "question", "gold", "response", "correct"],
  ["1", "Half of 1; exactly?", "0.5", 'It is\n"½", so 0.5', "true"],
  ["1", "Half of 1; exactly?", "0.5", "2", "false"],
  ["2", "Five squared", "025", "25", "true"]
];
const cell = (text) => (/[",;\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
const csv = (rows, separator = ",") => rows.map((row) => `${row.map(cell).join(separator)}\n`).join("");
const changed = (changes) => TABLE.map((row) => row.map((text) => changes[text] ?? text));
const CSV = csv(TABLE);
const JSONL = jsonl(
  TABLE.slice(1).map(([id, question, gold, response, correct]) => ({
    problem_id: +id,
    question,
    gold,
    response,
    correct: correct === "true"
  }))
);
const utf16 = (text) => Buffer.from(text, "utf16le");

const EXPECTED = {
  problems: [
    {id: "1", question: "Half of 1; exactly?", gold: "0.5", columns: {}},
    {id: "2", question: "Five squared", gold: "025", columns: {}}
  ],
  samples: [
    {response: 'It is\n"½", so 0.5', correct: true},
    {response: "2", correct: false},
    {response: "25", correct: true}
  ]
};

describe("gives the same samples for", () => {
  const ways = {
    "a clean file": (text) => text,
    "a byte-order mark": (text) => `\ufeff${text}`,
    "UTF-16": (text) => utf16(`\ufeff${text}`),
    "big-endian UTF-16": (text) => utf16(`\ufeff${text}`).swap16(),
    "UTF-16 in gzip": (text) => gzipSync(utf16(`\ufeff${text}`)),
    "Windows line ends": (text) => text.replaceAll("\n", "\r\n"),
    "no last line end": (text) => text.trimEnd(),
    "empty lines": (text) => `\n${text}\n \n`,
    gzip: (text) => gzipSync(text),
    "gzip in two members": (text) => Buffer.concat([gzipSync(text.slice(0, 30)), gzipSync(text.slice(30))])
  };
  const cases = [
    ...Object.entries(ways).flatMap(([way, save]) => [
      [`CSV: ${way}`, save(CSV)],
      [`JSON Lines: ${way}`, save(JSONL)]
    ]),
    ["tabs", csv(TABLE, "\t")],
    ["semicolons and decimal commas", csv(changed({0.5: "0,5", true: "1,0", false: "0,0"}), ";")],
    ["a space after each comma", csv(TABLE, ", ")],
    ["old Mac line ends", TABLE.map((row) => row.map(cell).join()).join("\r")],
    ["a row of totals", `${CSV}Total,,,,2\n`],
    ["a title", `Results, May\n\n,,,,\n${CSV}`],
    ["Excel's sep= line", `sep=;\n${csv(TABLE, ";")}`],
    ["empty rows", csv([TABLE[0], ["", "", "", "", ""], ...TABLE.slice(1)])],
    ["a repeated header", csv([...TABLE.slice(0, 3), TABLE[0], TABLE[3]])],
    ["other headers", csv(changed({problem_id: "Problem ID", correct: " Is Correct ", gold: "GOLD"}))],
    ["TRUE", csv(changed({true: "TRUE", false: "FALSE"}))],
    ["yes", csv(changed({true: "yes", false: "No"}))],
    ["1.0", csv(changed({true: "1.0", false: "0.0", 1: "1.0"}))],
    ["pandas' index", csv(TABLE.map((row, i) => [i ? String(i) : "", ...row]))],
    ["Python's NaN", JSONL.replaceAll("}", ', "time": NaN, "logp": -Infinity}')],
    ["JSON Lines joined with their byte-order marks", JSONL.replaceAll("{", "\ufeff{")]
  ];
  it.each(cases)("%s", async (_, content) => {
    for (const chunk of [1, 7, 65536]) {
      const {problems, samples} = await read(memoryFile(content, {chunk}));
      expect({problems, samples}).toEqual(EXPECTED);
    }
  });
  it.each(["lists-pandas.csv", "lists-numpy.csv", "lists.jsonl.zst"])("%s", async (name) => {
    const [saved, {problems, samples}] = [await read(await fixture(name)), await read(await fixture("lists.parquet"))];
    expect(samples[1]).toEqual({response: 'So it is \\boxed{6}.\nIt\'s "done".', correct: false});
    expect(saved).toMatchObject({problems, samples});
  });
});

it.each(["1/2", "025", "12345678901234567890", "1,000", "4.5e33", "3.14159265358979323846", "None", "\ufffd"])(
  "keeps the gold %s as written",
  async (gold) => {
    expect((await read(csv(changed({"025": gold})))).problems[1].gold).toBe(gold);
    if (gold.length > 5) expect((await read(JSONL.replace('"025"', gold))).problems[1].gold).toBe(gold);
  }
);

it.each(["NaN", "nan", "n/a", "#N/A"])("reads the gold %s as none", async (gold) => {
  const {problems, said} = await read(csv(changed({"025": gold})));
  expect([problems[1].gold, said]).toEqual([undefined, `A gold of “${gold}” was read as no gold.`]);
});

it.each([
  ["a workbook", zipSync({"[Content_Types].xml": new Uint8Array(1)}), "Save the sheet as CSV"],
  ["an old workbook", Buffer.from("d0cf11e0a1b11ae1", "hex"), "Save the sheet as CSV"],
  ["a comment before JSON", `# Run 3\n${JSONL}`, "first line is not JSON"],
  ["a run spelt in two ways", "model,id,correct\nbase,1,1\nBase,2,1\n", /line 3.*nearly the run's name/],
  ["UTF-16 with no mark", utf16(JSONL), "UTF-16 with no byte-order mark"],
  ["JSON in Windows-1252", Buffer.from(JSONL, "latin1"), /line 1: The text is neither UTF-8/],
  ["Windows-1252", Buffer.from(CSV, "latin1"), /line 3: The text is neither UTF-8/],
  ["a list that NumPy shortened", 'id,correct\n1,"[ True False ... True]"\n', "“...” in place of"],
  ["a list that a spreadsheet cut", "id,responses\n1,\"['a', 'b']\"\n2,\"['a', 'b\"\n", /line 3.*not a whole list/],
  ["lists that were all cut", "id,responses\n1,\"['a', 'b\"\n", /line 2.*not a whole list/],
  [
    "a damaged gzip",
    Buffer.from(gzipSync(JSONL, {level: 0}).toString("latin1").replace("025", "026"), "latin1"),
    "damaged: incorrect data check"
  ]
])("names the cause for %s", async (_, content, message) => {
  await expect(read(content, {run: "base"})).rejects.toThrow(message);
});

it("keeps a quoted cell whole where only the other cells follow a space", async () => {
  const {problems} = await read('id, question, gold, correct\n1,"Half of 1, exactly?", 0.5, true\n');
  expect(problems).toMatchObject([{id: "1", question: "Half of 1, exactly?"}]);
});

it.each([
  ["1.200", "0.5", "“1.200” (line 3) may be a decimal or thousands"],
  ["1.25", "0,5", "decimal points, so “0,5” (line 2) was kept"]
])("beside %s between semicolons, reads 0,5 as %s and says what is in doubt", async (other, gold, doubt) => {
  const {problems, said} = await read(`id;gold;correct\n1;0,5;true\n2;${other};true\n`);
  expect([problems.map(({gold}) => gold), said]).toEqual([[gold, other], expect.stringContaining(doubt)]);
});

it("reads counts with their thousands marked, where that is certain", async () => {
  expect((await read('id,n,c\n1,"2,048",1 104\n')).counts).toEqual([[2048, 1104]]);
});

describe("a file that is cut off", () => {
  const array = `[\n${JSONL.trim().replaceAll("\n", ",\n")}\n]`;
  it.each([
    ["JSON Lines", JSONL.slice(0, -20), 3],
    ["JSON Lines that end in zeros", `${JSONL.slice(0, -20)}\0\0\0`, 3],
    ["a JSON array", array.slice(0, -20), 4],
    ["a document", `{"results": ${array.slice(0, -20)}`, 4],
    ["CSV", CSV.slice(0, -12), 5],
    ["gzip", gzipSync(JSONL.slice(0, -20), {finishFlush: constants.Z_SYNC_FLUSH}), 3]
  ])("as %s names the line, and keeps the whole records on request", async (_, content, line) => {
    await expect(read(content)).rejects.toThrow(new RegExp(`^dump, line ${line}: .*\n.*--keep-whole-records`));
    const {samples, said} = await read(content, {keepWhole: true});
    expect([samples, said]).toEqual([EXPECTED.samples.slice(0, 2), expect.stringContaining(`cut off at line ${line}`)]);
  });
  it.each(["lists.parquet", "cases/hf-save-to-disk/ds/data-00000-of-00001.arrow", "inspect.eval", "lists.jsonl.zst"])(
    "as %s is refused",
    async (name) => {
      await expect(read(readFileSync(FIXTURES + name).subarray(0, -30))).rejects.toThrow(/cut off|ends in the middle/);
    }
  );
  it("may have lost the end of a last cell, which is pointed out", async () => {
    const content = "problem,n,correct\n1,128,104\n2,128,10";
    expect((await read(content)).said).toContain("(line 3) has no line end");
    expect((await read(content, {keepWhole: true})).counts).toEqual([[128, 104]]);
  });
  it("does not excuse a fault in the middle", async () => {
    await expect(read(JSONL.replace("false}", "fal"), {keepWhole: true})).rejects.toThrow(
      "line 2: This is not valid JSON"
    );
  });
});

describe("limits", () => {
  const stated = {...LIMITS};
  afterEach(() => Object.assign(LIMITS, stated));

  it.each([`${JSONL}{"response": "`, '[{"response": "', `${CSV}3,"`])(
    "stop reading an endless record",
    async (start) => {
      LIMITS.recordBytes = 1e6;
      let chunks = 0;
      const file = memoryFile(start);
      file.stream = async function* () {
        for (yield Buffer.from(start); ; chunks++) yield Buffer.alloc(1e5, "x");
      };
      await expect(read(file)).rejects.toThrow("larger than the limit");
      expect(chunks).toBeLessThan(40);
    }
  );
  it.each([
    (deep) => `${JSONL}{"a":${deep}}\n`,
    (deep) => `[{"a":${deep}}]`,
    (deep) => `id,correct\n1,${deep.replace("[]", "True")}\n`
  ])(
    "refuse deep nesting",
    async (wrap) => await expect(read(wrap("[".repeat(1e5) + "]".repeat(1e5)))).rejects.toThrow("levels deep")
  );
  it("refuse a CSV cell that is whole, and less than twice the limit", async () => {
    LIMITS.recordBytes = 1e6;
    await expect(read(`${CSV}3,Q,1,"${"x".repeat(1.02e6)}",true\n`)).rejects.toThrow(/line 6.*larger than the limit/);
  });
  it.each([
    [JSONL, "\n"],
    [JSONL, " \r\n"],
    [JSONL.split("\n")[0], "\n"],
    [CSV, "\n"],
    [CSV, ",,,,\n"]
  ])("stop reading endless empty lines", async (start, line) => {
    LIMITS.blanks = 1e4;
    const file = memoryFile(start);
    file.stream = async function* () {
      yield Buffer.from(start);
      for (let chunks = 0; chunks < 100; chunks++) yield Buffer.from(line.repeat(1e4));
      throw new Error("It read on.");
    };
    await expect(read(file)).rejects.toThrow("empty lines or spaces");
  });
  it("refuse a count of more samples than can be worked through", async () => {
    await expect(read("problem,n,c\n1,1000000000,5\n")).rejects.toThrow(/line 2.*the limit is 1,000,000/);
  });
  it("refuse a file that expands without end", async () => {
    LIMITS.expandedBytes = 1e6;
    await expect(read(gzipSync(`${JSONL}{"response": "${"x".repeat(2e7)}"}`))).rejects.toThrow("times its size");
    await expect(read(Buffer.from("28b52ffd00a0010000", "hex"))).rejects.toThrow("window");
  });
  it("are not needed for a long array: its first record comes before its last is read", async () => {
    const {openDump} = await import("../../../src/lib/dumps/index.js");
    const file = memoryFile("[");
    file.stream = async function* () {
      for (yield Buffer.from("["); ;) yield Buffer.from('{"qid": 1, "correct": true},'.repeat(1000));
    };
    const {value} = await (await openDump(file)).records[Symbol.asyncIterator]().next();
    expect(value.samples).toEqual([{correct: true}]);
  });
});
