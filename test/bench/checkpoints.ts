// What each page loads before its first chart, for 50 checkpoints on six benchmarks. It needs `npm run build`.
//   npx tsx test/bench/checkpoints.ts FOLDER
// The simulated study and its site are kept in FOLDER, and the study is used again if it is there.
import {execFileSync} from "node:child_process";
import {existsSync} from "node:fs";
import {join} from "node:path";
import {setTimeout} from "node:timers/promises";
import {range} from "d3-array";
import {sweepStudy} from "../support/sweep.js";
import {publishReport} from "./notebook.js";
import {withSite} from "./pages.js";

const SHAPE = {
  algorithms: ["grpo"],
  seeds: [1],
  steps: range(10, 501, 10),
  benchmarks: {math500: 500, aime24: 30, aime25: 30, amc23: 40, minerva: 272, olympiad: 675},
  n: () => 16
};

const BENCHMARKS = ["olympiad", "average"];
const PAGES = ["index", "boundary", "training", "behaviours", "routes", "review", "notebook"].map(
  (name) => `${name}.html`
);

const [folder] = process.argv.slice(2);
const [study, site] = ["study", "site"].map((name) => join(folder, name));
if (!existsSync(study)) sweepStudy(folder, SHAPE);
execFileSync("node", ["dist/cli/passk.js", "stats", study], {stdio: "ignore"});
await publishReport(study, site);
await withSite(site, async ({host, open}) => {
  for (const path of PAGES.flatMap((page) => BENCHMARKS.map((name) => `${page}?benchmark=${name}`))) {
    const start = Date.now();
    const page = await open(path, (opened) => opened.waitForFunction("window.firstChart"));
    console.log(path, `${Math.round(host.between(start, await page.evaluate("window.firstChart")).kB)} kB`);
    // What it goes on to load must not count against the next page.
    await page.context().close();
    await setTimeout(2000);
  }
});
