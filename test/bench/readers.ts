// The readers beside a bare loop of read and JSON.parse, by CPU time, with each one's peak memory.
//   npx tsx test/bench/readers.ts [megabytes=255]
import {execFileSync} from "node:child_process";
import {appendFileSync, createReadStream, mkdtempSync, rmSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {createInterface} from "node:readline";
import {localFile} from "../../loaders/dumps/files.js";
import {openDump} from "../../src/lib/dumps/index.js";
import {csvLine} from "../../src/lib/text/csv.js";
import {peakKilobytes} from "./peak-memory.js";

const [first = "255", path] = process.argv.slice(2);

if (path) {
  const start = process.cpuUsage();
  let rows = 0;
  if (first === "bare") for await (const line of createInterface(createReadStream(path))) rows += JSON.parse(line) && 1;
  else
    for await (const {samples} of (await openDump(await localFile(path), {run: "base"})).records)
      rows += samples.length;
  const {user, system} = process.cpuUsage(start);
  console.log(`${rows} samples, ${((user + system) / 1e6).toFixed(2)} s, ${Math.round(peakKilobytes() / 1024)} MB`);
} else {
  const folder = mkdtempSync(join(tmpdir(), "passk-bench-"));
  const text = "So $x^2 = \\frac{1}{4}$, and the remainder follows.\n".repeat(50);
  const row = (i) => ({
    qid: i % 500,
    question: `What is ${i % 500}?`,
    gold: "7",
    response: `${text}${i}`,
    correct: i % 3 === 0
  });
  const blocks = Math.ceil((Number(first) * 1e6) / (500 * JSON.stringify(row(0)).length));
  const files = {
    "JSON Lines": ["", (i) => `${JSON.stringify(row(i))}\n`, ""],
    "JSON Lines with a model column": ["", (i) => `${JSON.stringify({...row(i), model: "m"})}\n`, ""],
    "one JSON array": ["[", (i) => (i ? "," : "") + JSON.stringify(row(i)), "]"],
    CSV: [csvLine(Object.keys(row(0))), (i) => csvLine(Object.values(row(i))), ""]
  };
  const file = join(folder, "dump");
  const measure = (name, how) =>
    console.log(`${name}: ${execFileSync(process.execPath, [...process.execArgv, process.argv[1], how, file])}`.trim());
  for (const [name, [head, write, tail]] of Object.entries(files)) {
    appendFileSync(file, head);
    for (let block = 0; block < blocks; block++)
      appendFileSync(file, Array.from({length: 500}, (_, i) => write(500 * block + i)).join(""));
    appendFileSync(file, tail);
    if (name === "JSON Lines") measure("read and JSON.parse", "bare");
    measure(name, "reader");
    rmSync(file);
  }
  rmSync(folder, {recursive: true});
}
