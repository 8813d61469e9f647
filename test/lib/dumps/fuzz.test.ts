import {readdirSync, readFileSync} from "node:fs";
import fc from "fast-check";
import {expect, it} from "vitest";
import {JsonSplitter} from "../../../src/lib/dumps/containers/json-split.js";
import {parseJson} from "../../../src/lib/dumps/containers/json-value.js";
import {parseLiteral} from "../../../src/lib/dumps/containers/python.js";
import {toCsv} from "../../../src/lib/text/csv.js";
import {Refusal} from "../../../src/lib/refusal.js";
import {FIXTURES, fuzzRuns as runs, jsonl, memoryFile, read} from "./support.js";

const text = fc.string({unit: fc.constantFrom(..."ab1 \n\t\"'\\,;:[]{}=-é😀", "NaN")});
const chunk = fc.integer({min: 1, max: 200});
const refusalsOnly = (error) => {
  if (!(error instanceof Refusal)) throw error;
};

it("splits JSON into what JSON.parse gives, however it arrives", () => {
  const property = fc.property(fc.array(fc.oneof(fc.jsonValue(), text)), chunk, fc.nat(2), (values, size, indent) => {
    const bytes = Buffer.from(JSON.stringify(values, null, indent));
    const splitter = new JsonSplitter("", (path) => path.length === 1);
    const pieces = [];
    for (let i = 0; i < bytes.length; i += size) pieces.push(...splitter.push(bytes.subarray(i, i + size)));
    splitter.end();
    expect(pieces.map((piece) => JSON.parse(Buffer.from(piece.bytes).toString()))).toEqual(
      JSON.parse(bytes.toString())
    );
  });
  fc.assert(property, runs(200));
});

it("mends NaN without touching a text", () => {
  fc.assert(
    fc.property(text, (a) => void expect(parseJson(`[${JSON.stringify(a)}, NaN]`)).toEqual([a, null])),
    runs(200)
  );
});

it("reads back any list of texts that Python or NumPy prints, and never throws on other text", () => {
  const repr = (item) => `'${item.replace(/['\\]/g, "\\$&").replaceAll("\n", "\\n").replaceAll("\t", "\\t")}'`;
  const property = fc.property(fc.array(text), fc.constantFrom(", ", "\n "), text, (items, gap, noise) => {
    expect(parseLiteral(`[${items.map(repr).join(gap)}]`)).toEqual(items);
    parseLiteral(`[${noise}`);
  });
  fc.assert(property, runs(300));
});

const ROWS = fc.array(fc.record({qid: fc.nat(5), response: text.map((rest) => `A${rest}`), correct: fc.boolean()}), {
  minLength: 2
});
const WRITERS = fc.constantFrom(
  jsonl,
  toCsv,
  (rows) => JSON.stringify(rows),
  (rows) => JSON.stringify({results: rows}, null, 1)
);
const flat = ({records}) => records.map(({problem, samples}) => ({qid: Number(problem.id), ...samples[0]}));

it("reads back any table, and from a cut one only whole rows", async () => {
  const property = fc.asyncProperty(ROWS, WRITERS, chunk, fc.nat(), async (rows, write, size, cut) => {
    const bytes = Buffer.from(write(rows));
    expect(flat(await read(memoryFile(bytes, {chunk: size})))).toEqual(rows);
    const kept = await read(bytes.subarray(0, cut % bytes.length), {keepWhole: true}).then(flat, refusalsOnly);
    if (kept) expect(kept).toEqual(rows.slice(0, kept.length));
  });
  await fc.assert(property, runs(200));
});

const NAMES = readdirSync(FIXTURES, {recursive: true})
  .filter((name) => /\.(jsonl?|csv|eval|zst|parquet|arrow)$/.test(name))
  .sort();
const FILES = new Map(NAMES.map((name) => [name, readFileSync(FIXTURES + name)]));

it("meets damage to any format with a refusal, never a crash", async () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('"[]{},:\n\\0')))), {
    minLength: 1,
    maxLength: 4
  });
  const property = fc.asyncProperty(fc.constantFrom(...NAMES), edits, async (name, changes) => {
    const bytes = Buffer.from(FILES.get(name));
    for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
    await read(bytes).catch(refusalsOnly);
  });
  await fc.assert(property, runs(400));
});

it("meets a value of the wrong type in any format with a refusal, never a crash", async () => {
  const odd = fc.constantFrom(null, true, -1, 0.5, "", "x", [], [null], [[1]], {}, [{}], {toString: 1}, undefined);
  const names = NAMES.filter((name) => /\.jsonl?$/.test(name) && FILES.get(name).length > 2);
  const property = fc.asyncProperty(fc.constantFrom(...names), fc.nat(), odd, async (name, place, value) => {
    const source = FILES.get(name).toString();
    const rows = (name.endsWith("l") ? source.trim().split("\n") : [source]).map((line) => JSON.parse(line));
    const places = (node) =>
      node && typeof node === "object" ? Object.keys(node).flatMap((key) => [[node, key], ...places(node[key])]) : [];
    const all = rows.flatMap(places);
    const [holder, key] = all[place % all.length];
    holder[key] = value;
    await read(rows).catch(refusalsOnly);
  });
  await fc.assert(property, runs(500));
});
