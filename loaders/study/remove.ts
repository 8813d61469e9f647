// `passk remove`: the only thing that destroys samples.
import {Refusal} from "../../src/lib/refusal.js";
import type {Owner} from "../../src/lib/store/sample-file.js";
import {totalSize} from "../../src/lib/store/store-index.js";
import {toStderr} from "../notify.js";
import {startMending} from "./mend.js";
import {namedBenchmarks} from "./sample-config.js";
import {suggest} from "../suggest.js";
import {benchmarkNames, lookUp} from "./config.js";
import type {Study} from "./study.js";
import {withStudy} from "./writing.js";

/**
 * Deletes a run, or its samples of one benchmark, or of those only the ones that are not shown. Labels stay. Returns
 * the number of samples deleted.
 */
export function removeRun(dir: string, run: string, benchmark?: string, {hidden = false} = {}): Promise<number> {
  return withStudy(dir, "writing", (study) => remove(study, run, benchmark, hidden), {damage: "mend"});
}

async function remove(study: Study, run: string, benchmark: string | undefined, hidden: boolean): Promise<number> {
  const {store, config} = study;
  const {index} = store;
  const stored = [...index.parts, ...index.setAside];
  const runs = [...new Set([...Object.keys(config.runs), ...stored.map((part) => part.run)])];
  if (!runs.includes(run)) throw new Refusal(`There is no run named ${run}.`, suggest(run, runs), study.dir);
  const own = [
    ...new Set([...declaredOn(study, run), ...stored.filter((part) => part.run === run).map((part) => part.benchmark)])
  ];
  if (benchmark !== undefined && !own.includes(benchmark)) {
    throw new Refusal(`Run ${run} has no benchmark named ${benchmark}.`, suggest(benchmark, own), study.dir);
  }
  const gone = benchmark === undefined ? own : [benchmark];
  const matches = (each: Owner): boolean => each.run === run && gone.includes(each.benchmark);
  const parts = new Set((hidden ? study.hiddenParts() : stored).filter(matches));
  await startMending(study, toStderr);

  if (!hidden) {
    // study.yaml goes first: after a kill the samples are then hidden, rather than read or sampled again.
    undeclare(study, run, benchmark);
    for (const name of gone) {
      const wanted = Object.keys(study.config.runs).some((other) => declaredOn(study, other).includes(name));
      if (wanted) continue;
      study.file.set(["benchmarks", name], undefined);
      if (name === config.default_benchmark) study.file.set(["default_benchmark"], undefined);
    }
    study.file.refresh();
    await study.save();
    index.sources = index.sources.filter((source) => !matches(source));
  }
  await store.dropParts([...parts]);
  index.setAside = index.setAside.filter((part) => !parts.has(part));
  const declared = benchmarkNames(study.config);
  index.benchmarks = index.benchmarks.filter(({name}) => declared.includes(name) || store.partsOf(name).length > 0);
  await study.save();
  return totalSize([...parts]);
}

function declaredOn({config}: Study, run: string): string[] {
  const {sample, dumps = {}} = lookUp(config.runs, run) ?? {};
  return sample ? (namedBenchmarks(sample) ?? benchmarkNames(config)) : Object.keys(dumps);
}

function undeclare(study: Study, run: string, benchmark?: string): void {
  const {file, config} = study;
  const {sample, regrade} = lookUp(config.runs, run) ?? {};
  const left = declaredOn(study, run).filter((name) => name !== benchmark);
  if (benchmark === undefined || left.length === 0) {
    file.set(["runs", run], undefined);
    for (const [name, {parent}] of Object.entries(config.runs))
      if (parent === run) file.set(["runs", name, "parent"], undefined);
  } else {
    if (!sample) file.set(["runs", run, "dumps", benchmark], undefined);
    else if (!sample.benchmarks || Array.isArray(sample.benchmarks))
      file.set(["runs", run, "sample", "benchmarks"], left);
    else file.set(["runs", run, "sample", "benchmarks", benchmark], undefined);
    if (Array.isArray(regrade))
      file.set(
        ["runs", run, "regrade"],
        regrade.filter((name) => name !== benchmark)
      );
  }
  file.refresh();
}
