// The peak memory of `add` on one file of each shape, at a size and at four times that.
//   npm run build:command && npx tsx test/bench/memory.ts
import {appendFileSync, mkdtempSync, rmSync, statSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {parquetWriteFile} from "hyparquet-writer";
import {measure, PASSK} from "./commands.js";

const WORKING = "So $x^2 = \\frac{1}{4}$, and the remainder follows.\n".repeat(80);
// A third of the answers are never given twice.
const row = (i, working = "") => ({
  qid: i % 500,
  gold: "7",
  response: `${working}Try ${i}: \\boxed{${i % 3 ? i % 9 : i}}`
});
const rows = (start, count, working) => Array.from({length: count}, (_, i) => row(start + i, working));

function jsonArray(path, count, working) {
  for (let start = 0; start < count; start += 10_000)
    appendFileSync(path, (start ? "," : "[") + JSON.stringify(rows(start, 10_000, working)).slice(1, -1));
  appendFileSync(path, "]");
}

function oneRowGroup(filename, count, working) {
  const all = rows(0, count, working);
  const columnData = Object.keys(all[0]).map((name) => ({name, data: all.map((each) => each[name])}));
  parquetWriteFile({filename, columnData, rowGroupSize: count, statistics: false});
}

const SHAPES = [
  ["one JSON array, short responses", jsonArray, 500_000, ""],
  ["one JSON array, long responses", jsonArray, 60_000, WORKING],
  ["Parquet in one row group", oneRowGroup, 60_000, WORKING]
];

const results = [];
for (const [shape, write, size, working] of SHAPES) {
  for (const samples of [size, 4 * size]) {
    const folder = mkdtempSync(join(tmpdir(), "passk-bench-"));
    const dump = join(folder, "dump");
    write(dump, samples, working);
    const add = measure([PASSK, "add", join(folder, "study"), dump, "--run", "base"]);
    const [file, peak] = [statSync(dump).size / 2 ** 20, add.megabytes].map(Math.round);
    results.push({shape, samples, "file MB": file, "peak MB": peak, seconds: Math.round(add.seconds)});
    rmSync(folder, {recursive: true});
  }
}
console.table(results);
