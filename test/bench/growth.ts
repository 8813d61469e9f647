// How the time and memory of `add` grow with the number of files, and of problems.
//   npm run build:command && npx tsx test/bench/growth.ts [SIZE...]
import {mkdirSync, mkdtempSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {seededRandom} from "../../src/lib/random.js";
import {measure, PASSK} from "./commands.js";

const random = seededRandom(1);
const row = (problem, draw) => ({
  id: `p${problem}`,
  question: `A shop has ${problem} apples on its shelves, and gets ${problem % 97} more in the morning. How many apples does it have then?`,
  gold: `${problem + (problem % 97)}`,
  response: `${"We add the apples that arrive to those that were there. ".repeat(3)}Try ${draw}: \\boxed{${problem + (random() < 0.5 ? problem % 97 : 1)}}`
});
const ten = (make) => Array.from({length: 10}, (_, i) => make(i));

/** Each gives the rows of each file. */
const SHAPES = {
  "seeds of ten problems": (size) => Array.from({length: size}, (_, file) => ten((i) => row(i, file))),
  "shards of ten problems": (size) => Array.from({length: size}, (_, file) => ten((i) => row(10 * file + i, 0))),
  "seeds with only verdicts": (size) => Array.from({length: size}, () => ten((id) => ({id, correct: random() < 0.5}))),
  "one file of ten times as many problems": (size) => [Array.from({length: 10 * size}, (_, i) => row(i, 0))]
};

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000];
const results = [];
for (const [shape, filesOf] of Object.entries(SHAPES)) {
  for (const size of sizes) {
    const folder = mkdtempSync(join(tmpdir(), "passk-bench-"));
    const [dumps, study] = [join(folder, "dumps"), join(folder, "study")];
    mkdirSync(dumps);
    for (const [i, rows] of filesOf(size).entries())
      writeFileSync(join(dumps, `seed${i}.jsonl`), rows.map((each) => `${JSON.stringify(each)}\n`).join(""));
    const commands = {add: ["add", study, dumps, "--run", "base"], stats: ["stats", study]};
    for (const [command, args] of Object.entries(commands)) {
      const {seconds, cpu, megabytes} = measure([PASSK, ...args]);
      results.push({
        shape,
        size,
        command,
        seconds: +seconds.toFixed(1),
        CPU: +cpu.toFixed(1),
        MB: Math.round(megabytes)
      });
    }
    rmSync(folder, {recursive: true});
  }
}
console.table(results);
