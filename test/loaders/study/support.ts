import {cpSync, readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {beforeEach} from "vitest";
import {updateStudy} from "../../../loaders/site/update.js";
import {addDumps} from "../../../loaders/study/add.js";
import {GRADER_VERSION} from "../../../src/lib/grading/index.js";
import {scratch, writeDump} from "../../support/study.js";

/** @param asGradedNow Passes its verdicts off as this grader's, so that nothing is to be done. */
export function copyOfStudy(name, {asGradedNow = false} = {}) {
  const dir = scratch();
  cpSync(new URL(`../../fixtures/studies/${name}`, import.meta.url), dir, {recursive: true});
  const index = join(dir, "store/index.json");
  if (asGradedNow)
    writeFileSync(index, readFileSync(index, "utf8").replace(/(true|false),\d+,/g, `$1,${GRADER_VERSION},`));
  return dir;
}

/** Brings a study up to date, and gives each run's size and a line for each of its samples. */
export async function shownSamples(dir, notify = () => {}) {
  const study = await updateStudy(dir, {notify});
  const runs = {};
  for (const {name, runs: own} of study.view().benchmarks) {
    for (const {run, parts} of own) {
      const problems = new Map((await study.problems(name)).map(({id, question}) => [id, question]));
      const texts = new Map();
      for await (const {sample, response} of study.traces(name, run)) texts.set(sample.trace, response);
      const lines = (await study.samples(name, run)).map(({problem, sample, correct, trace}) =>
        [problem, sample, correct, problems.get(problem), texts.get(trace)].join(" ")
      );
      runs[run] = {size: parts.reduce((sum, {size}) => sum + size, 0), lines: lines.sort()};
    }
  }
  return runs;
}

/** A new folder for each test, with a study to be in it. */
export function workspace() {
  const here = {
    notify: (message) => here.notices.push(message),
    dump: (name, rows) => writeDump(join(here.folder, name), rows),
    add: (path, run, options) => addDumps(here.dir, [path].flat(), {run, notify: here.notify, ...options}),
    shown: () => shownSamples(here.dir, here.notify),
    size: async (run = "r") => (await here.shown())[run].size,
    edit(from, to) {
      const path = join(here.dir, "study.yaml");
      writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
    }
  };
  beforeEach(() => {
    here.folder = scratch();
    Object.assign(here, {dir: join(here.folder, "study"), notices: []});
  });
  return here;
}
