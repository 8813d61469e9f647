// npm run bench [-- paper tenfold long] [--dumps FOLDER]: each figure of docs/performance.md, beside its baseline.
// With --dumps, FOLDER/base and FOLDER/rl stand in for the simulated workload. The tenfold size needs 6 GB of disk.
import {mkdtemp, rm} from "node:fs/promises";
import {cpus, tmpdir} from "node:os";
import {join} from "node:path";
import {parseArgs} from "node:util";
import {median} from "d3-array";
import {measureCommands} from "./commands.js";
import {editCell, publishedChart, publishReport} from "./notebook.js";
import {dragK, filter, firstCharts, openTrace, withSite} from "./pages.js";
import {writeWorkload} from "./workload.js";

const WORKLOADS = {
  paper: {repeats: 5, shape: {}},
  tenfold: {repeats: 1, shape: {n: 1280}},
  // 16,000 tokens of working are about 48,000 characters.
  long: {repeats: 1, shape: {problems: 30, n: 1024, meanLength: 48_000}}
};

const {values, positionals} = parseArgs({allowPositionals: true, options: {dumps: {type: "string"}}});
const names = positionals.length ? positionals : values.dumps ? ["paper"] : Object.keys(WORKLOADS);
const round = (value, digits = 0) => Number(value.toFixed(digits));

/** A longest frame can double from one visit to the next, so each figure is the median of five visits. */
async function medians(visit) {
  const visits = [];
  while (visits.length < 5) visits.push(await visit());
  return visits[0] && Object.fromEntries(Object.keys(visits[0]).map((key) => [key, median(visits, (v) => v[key])]));
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`);

const seconds = {};
for (const name of names) {
  if (!WORKLOADS[name]) throw new Error(`Choose from ${Object.keys(WORKLOADS).join(", ")}.`);
  const work = await mkdtemp(join(tmpdir(), "passk-bench-"));
  try {
    const dumps = values.dumps ?? join(work, "dumps");
    if (!values.dumps) await writeWorkload(dumps, WORKLOADS[name].shape);
    const {bytes, steps, site} = await measureCommands(dumps, work, WORKLOADS[name].repeats);
    seconds[name] = steps.map((step) => step.seconds);
    console.log(`\n${name}: ${round(bytes / 1e6)} MB`);
    console.table(
      steps.map((step, i) => ({
        step: step.step,
        seconds: round(step.seconds, 2),
        "× floor": round(step.seconds / steps[0].seconds, 2),
        ...(name === "tenfold" && seconds.paper && {"× paper's size": round(step.seconds / seconds.paper[i], 1)}),
        "peak MB": round(step.megabytes)
      }))
    );
    await publishReport(join(work, "study"), site);
    await withSite(site, async (browser) => {
      if (name !== "long") console.table(await firstCharts(browser));
      const {frame} = await medians(async () => ({frame: await dragK(browser)}));
      const [filtered, trace] = [await medians(() => filter(browser)), await medians(() => openTrace(browser))];
      const edits = await editCell(browser);
      console.table({
        "dragging k, longest frame (ms)": round(frame),
        "a filter to new curves (ms)": filtered ? round(filtered.curves) : "no column to filter on",
        "a filter to its band (ms)": filtered ? round(filtered.band) : "no column to filter on",
        "opening a trace (kB)": round(trace.kB),
        "opening the first trace, with its code and fonts (kB)": round(trace.cold),
        "opening a trace, longest frame (ms)": round(trace.frame),
        "a published notebook's first chart (kB)": round(await publishedChart(browser)),
        "an edited query to its result, slowest of 5 (ms)": round(Math.max(...edits))
      });
    });
  } finally {
    await rm(work, {recursive: true, force: true});
  }
}
