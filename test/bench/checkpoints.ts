// What each page loads before its first chart, for 50 checkpoints on six benchmarks. It needs `npm run build`.
//   npx tsx test/bench/checkpoints.ts FOLDER
// The simulated study and its site are kept in FOLDER, and the study is used again if it is there.
import {execFileSync} from "node:child_process";
import {existsSync} from "node:fs";
import {join} from "node:path";
import {range} from "d3-array";
import {sweepStudy} from "../support/sweep.js";
import {firstCharts, withSite} from "./pages.js";

const SHAPE = {
  algorithms: ["grpo"],
  seeds: [1],
  steps: range(10, 501, 10),
  benchmarks: {math500: 500, aime24: 30, aime25: 30, amc23: 40, minerva: 272, olympiad: 675},
  n: () => 16
};

const [folder] = process.argv.slice(2);
const [study, site] = ["study", "site"].map((name) => join(folder, name));
if (!existsSync(study)) sweepStudy(folder, SHAPE);
execFileSync("node", ["dist/cli/passk.js", "build", study, "--out", site], {stdio: "inherit"});
await withSite(site, async (browser) => console.table(await firstCharts(browser)));
