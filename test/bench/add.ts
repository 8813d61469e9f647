// Times `add --regrade` against the floor's best run.
//   npm run build:command && npx tsx test/bench/add.ts FOLDER [ROUNDS] [PASSK.js...]
// FOLDER holds the dumps, in base/ and rl/. Further builds of the command are timed in the same rounds.
import {mkdtempSync, rmSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {addBoth, floor, measure, PASSK} from "./commands.js";

const [dumps, rounds = 7, ...others] = process.argv.slice(2);
const times = new Map(["floor", PASSK, ...others].map((name) => [name, []]));
for (let round = 0; round < rounds; round++) {
  for (const [name, own] of times) {
    const folder = mkdtempSync(join(tmpdir(), "passk-bench-"));
    own.push(name === "floor" ? measure(await floor(dumps)) : measure(...addBoth(join(folder, "study"), dumps, name)));
    rmSync(folder, {recursive: true});
  }
}
const sorted = (runs, key) => runs.map((run) => run[key]).sort((a, b) => a - b);
const [best] = sorted(times.get("floor"), "seconds");
const rows = [...times].map(([name, runs]) => {
  const [seconds, cpu] = [sorted(runs, "seconds"), sorted(runs, "cpu")];
  const median = seconds[rounds >> 1];
  const figures = {best: seconds[0], median, "median / best floor": median / best, CPU: cpu[rounds >> 1]};
  return {name, ...Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, +value.toFixed(2)]))};
});
console.table(rows);
