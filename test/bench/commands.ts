// Times the built command beside the floor: one Node process that only reads the dumps and parses each line.
import {spawnSync} from "node:child_process";
import {rmSync, statSync} from "node:fs";
import {join} from "node:path";
import {median} from "d3-array";
import {listFiles} from "../../loaders/files.js";
import {PACKAGE_ROOT} from "../../loaders/package.js";

export const PASSK = join(PACKAGE_ROOT, "dist/cli/passk.js");
const FLOOR = `for (const path of process.argv.slice(1))
  for (const line of fs.readFileSync(path, "utf8").split("\\n")) if (line) JSON.parse(line);`;
const PATTERN = String.raw`SELECT run, avg(regexp_matches(response, '\bwait\b')::INT) FROM samples JOIN traces USING (trace) GROUP BY run`;
const REPORT_MEMORY = `data:text/javascript,import {writeSync} from "node:fs";
  import {peakKilobytes} from "${new URL("peak-memory.js", import.meta.url)}";
  process.on("exit", () => writeSync(3, JSON.stringify({peak: peakKilobytes(), ...process.cpuUsage()})));`;

export function measure(...commands) {
  const start = performance.now();
  const used = commands.map((args) => {
    const stdio = ["ignore", "ignore", "pipe", "pipe"];
    const {status, output} = spawnSync(process.execPath, ["--import", REPORT_MEMORY, ...args], {stdio});
    if (status !== 0) throw new Error(`${args.join(" ")} failed: ${output[2]}`);
    return JSON.parse(output[3].toString());
  });
  return {
    seconds: (performance.now() - start) / 1000,
    cpu: used.reduce((sum, {user, system}) => sum + user + system, 0) / 1e6,
    megabytes: Math.max(...used.map(({peak}) => peak)) / 1024
  };
}

export async function floor(dumps) {
  return ["-e", FLOOR, ...(await listFiles(dumps)).map((name) => join(dumps, name))];
}

export function addBoth(study, dumps, passk = PASSK) {
  return ["base", "rl"].map((run) => [passk, "add", study, join(dumps, run), "--run", run, "--role", run, "--regrade"]);
}

/** The median time and the highest peak of memory. Leaves the last study's site in WORK/site. */
export async function measureCommands(dumps, work, repeats) {
  const files = (await listFiles(dumps)).map((name) => join(dumps, name));
  const [study, site] = [join(work, "study"), join(work, "site")];
  const parse = await floor(dumps);
  const [stats, build] = [
    [PASSK, "stats", study, "--json"],
    [PASSK, "build", study, "--out", site]
  ];
  const remove = (...paths) => paths.forEach((path) => rmSync(path, {recursive: true, force: true}));
  const rounds = Array.from({length: repeats}, () => {
    remove(study, site);
    const round = {
      floor: measure(parse),
      add: measure(...addBoth(study, dumps)),
      stats: measure(stats)
    };
    round["stats, nothing changed"] = measure(stats);
    remove(join(study, ".cache"));
    round["sql, a pattern over every trace"] = measure([PASSK, "sql", study, PATTERN]);
    // So that build is not helped by what stats has kept.
    remove(join(study, ".cache"));
    return {...round, build: measure(build), "build, nothing changed": measure(build)};
  });
  const steps = Object.keys(rounds[0]).map((step) => ({
    step,
    seconds: median(rounds, (round) => round[step].seconds),
    megabytes: Math.max(...rounds.map((round) => round[step].megabytes))
  }));
  return {bytes: files.reduce((sum, path) => sum + statSync(path).size, 0), steps, site};
}
