// A study's counts straight from its store, for the commands that need no site.
import {existsSync} from "node:fs";
import {join} from "node:path";
import {currentLabels, indexLabels, type LabelIndex} from "../../src/lib/labels/log.js";
import {GRADED_FIELDS} from "../../src/lib/model/verdict.js";
import type {VerdictSet} from "../../src/lib/model/study.js";
import {contestedProblems, findOverruling, type Overruling} from "../../src/lib/report/overrulings.js";
import {remember, type Summaries} from "../../src/lib/report/report.js";
import {readRunTable, samplesOf} from "../../src/lib/report/site/run-table.js";
import {problemRow} from "../../src/lib/report/site/blocks.js";
import {sampleColumnsOf, summarise, type StudyView} from "../../src/lib/report/site/summarise.js";
import {summaryUnder} from "../../src/lib/report/summary.js";
import {readLabels} from "../labels/index.js";
import type {Study} from "../study/study.js";
import {cachedDigester} from "./cache.js";
import {gradedProblems} from "./graded.js";
import type {TagOptions} from "./tags.js";
import {ruleInForce, stopsEarly} from "../../src/lib/report/site/stop-rule.js";

export async function studySummaries(
  study: Study,
  view: StudyView,
  verdicts: VerdictSet = "standing"
): Promise<Summaries> {
  const [digester, known] = [await cachedDigester(study), new Map<string, Promise<unknown>>()];
  const labels = indexLabels(currentLabels(await readLabels(study.dir)));
  const overrulings = await studyOverrulings(study, view, labels);
  const named = (name: string) => view.benchmarks.filter((each) => each.name === name)[0];
  const summarised = (name: string) =>
    remember(known, name, async () => {
      const {summary, problems} = await summarise(study.store, named(name), digester);
      return {summary: summaryUnder(summary, verdicts, overrulings), problems: problems.map(problemRow)};
    });
  const benchmarks = view.benchmarks.map(({name, kind, runs}) => ({name, kind, runs: runs.map(({run}) => run)}));
  return {
    manifest: {
      runs: view.runs,
      benchmarks,
      sampleColumns: sampleColumnsOf(view),
      stopsEarly: stopsEarly(view.benchmarks)
    },
    summary: async (name) => (await summarised(name)).summary,
    problems: async (name) => (await summarised(name)).problems,
    eachProblem: (name, ids) => gradedProblems(study, named(name), ids, verdicts),
    labels: async () => labels,
    overrulings: async () => overrulings
  };
}

export async function studyOverrulings({store}: Study, view: StudyView, labels: LabelIndex): Promise<Overruling[]> {
  const found: Overruling[] = [];
  for (const {name: benchmark, runs} of view.benchmarks) {
    const problems = contestedProblems(labels, benchmark);
    for (const {run, regrade, parts, asked} of problems.length > 0 ? runs : []) {
      const table = await readRunTable(store.storage, parts, [...GRADED_FIELDS, "trace"]);
      const stopAfter = ruleInForce(parts, table, asked);
      const each = problems.map((problem) =>
        findOverruling({benchmark, run, problem}, samplesOf(table, problem), {regrade, stopAfter}, labels)
      );
      found.push(...each.filter((overruling) => overruling !== null));
    }
  }
  return found;
}

/** What the study shows, with the columns that its measures give its problems. */
export async function measuredView(study: Study, view: StudyView = study.view()): Promise<StudyView> {
  if (!existsSync(join(study.dir, "measures"))) return view;
  const {problemColumns} = await import("../measures/site.js");
  for (const benchmark of view.benchmarks)
    benchmark.columns = Object.fromEntries(await problemColumns(study, benchmark.name));
  return view;
}

/** What the study shows, with its tags among the samples' own columns. */
export async function taggedView(study: Study, options: TagOptions = {}): Promise<StudyView> {
  if (options.tags === "none" || Object.keys(study.config.tags ?? {}).length === 0) return study.view();
  return (await import("./tags.js")).withTags(study, study.view(), options);
}
