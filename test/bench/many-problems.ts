// What each page loads for a benchmark with very many problems. It needs `npm run build`.
//   npx tsx test/bench/many-problems.ts FOLDER [problems=100000]
// The simulated study and its site are kept in FOLDER, and the study is used again if it is there.
import {execFileSync} from "node:child_process";
import {existsSync, readdirSync} from "node:fs";
import {join} from "node:path";
import {withSite} from "./pages.js";
import {writeWorkload} from "./workload.js";

const [folder, problems = 100_000] = process.argv.slice(2);
const [dumps, study, site] = ["dumps", "study", "site"].map((name) => join(folder, name));
const passk = (...args: string[]) => execFileSync("node", ["dist/cli/passk.js", ...args], {stdio: "inherit"});

if (!existsSync(study)) {
  await writeWorkload(dumps, {problems: Number(problems), n: 4, meanLength: 0});
  for (const role of ["base", "rl"]) passk("add", study, join(dumps, role), "--run", role, "--role", role);
}
passk("build", study, "--out", site);

await withSite(site, async ({host, open}) => {
  const rows = [];
  for (const page of readdirSync(site).filter((name) => name.endsWith(".html"))) {
    const start = Date.now();
    const drawn = await (await open(page)).evaluate("window.firstChart");
    const [first, all] = [host.between(start, drawn), host.between(start)];
    rows.push({page, "first chart, kB": drawn ? Math.round(first.kB) : null, "until idle, kB": Math.round(all.kB)});
  }
  console.table(rows);
});
