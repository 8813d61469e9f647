// The rows of each table in tables.ts.
import type {LabelEvent} from "../../labels/label.js";
import {currentLabels} from "../../labels/log.js";
import type {Report} from "../report.js";
import {smallestN} from "../../stats/count.js";
import {reportedKs} from "../../stats/grid.js";
import {meanPass} from "../../stats/pass.js";
import {countsOf, sharedRows} from "../rows.js";
import {filterValues} from "./filter.js";
import type {ColumnType, Row, Sources} from "./tables.js";

type Batches = AsyncGenerator<Row[]>;

const SAMPLES_IN_A_BATCH = 20_000;

export async function* runs({report}: Sources): Batches {
  yield report.manifest.runs.map(({name, ...facts}) => ({run: name, ...facts}));
}

/** Each of the study's problem columns, with its type and a name that SQL, which ignores case, can tell apart. */
export async function ownColumns(report: Report): Promise<Map<string, {as: string; type: ColumnType}>> {
  const columns = new Map<string, {as: string; type: ColumnType}>();
  const taken = new Set(["", "benchmark", "problem", "position", "question", "gold"]);
  for (const {name: benchmark} of report.manifest.benchmarks) {
    for (const problem of await report.problems(benchmark)) {
      for (const [name, value] of Object.entries(problem.columns)) {
        const type = typeof value === "number" ? "DOUBLE" : typeof value === "boolean" ? "BOOLEAN" : "VARCHAR";
        const known = columns.get(name);
        if (known) {
          if (known.type !== type) known.type = "VARCHAR";
          continue;
        }
        let as = name.replaceAll("\0", "");
        while (taken.has(as.toLowerCase())) as += "_";
        taken.add(as.toLowerCase());
        columns.set(name, {as, type});
      }
    }
  }
  return columns;
}

export async function* problems({report}: Sources): Batches {
  const own = await ownColumns(report);
  for (const {name: benchmark} of report.manifest.benchmarks) {
    yield (await report.problems(benchmark)).map(({id, question, gold, columns}, position) => {
      const renamed = Object.entries(columns).map(([name, value]) => [own.get(name)!.as, value]);
      return {benchmark, problem: id, position, question, gold, ...Object.fromEntries(renamed)};
    });
  }
}

export async function* problemValues({report}: Sources): Batches {
  for (const {name: benchmark} of report.manifest.benchmarks) {
    yield (await report.problems(benchmark)).flatMap((row) =>
      filterValues(row).map(([name, value]) => {
        return {benchmark, problem: row.id, name, text: value, number: typeof value === "number" ? value : null};
      })
    );
  }
}

export async function* counts({report}: Sources): Batches {
  for (const {name: benchmark} of report.manifest.benchmarks) {
    const {problems, runs} = await report.summary(benchmark);
    for (const {run, n, tokens, truncated, counts} of runs) {
      const {c, blank, entropy} = counts.standing;
      const lists = Object.entries({n, c, blank, truncated, tokens, entropy});
      const at = (i: number) => Object.fromEntries(lists.map(([name, list]) => [name, list?.[i]]));
      yield problems.flatMap((problem, i) => (n[i] ? {benchmark, run, problem, ...at(i)} : []));
    }
  }
}

export async function* curves({report}: Sources): Batches {
  for (const {name: benchmark} of report.manifest.benchmarks) {
    for (const summary of (await report.summary(benchmark)).runs) {
      const counts = countsOf(summary, sharedRows([summary]));
      if (!counts.length) continue;
      const ks = reportedKs(smallestN(counts));
      const [pass, {maj}] = [meanPass(counts, ks), summary.counts.standing];
      yield ks.map((k, i) => ({benchmark, run: summary.run, k, pass_at_k: pass[i], maj_at_k: maj?.[i]}));
    }
  }
}

export async function* samples({report}: Sources): Batches {
  let batch: Row[] = [];
  for (const {name: benchmark} of report.manifest.benchmarks) {
    for await (const detail of report.eachProblem(benchmark)) {
      for (const sample of detail.samples) {
        const {run, problem, correct, outcome, reason, tokens, finish, trace} = sample;
        batch.push({
          benchmark,
          run,
          problem,
          sample_index: sample.sample,
          correct,
          answer: sample.passkCorrect === null ? (sample.answer ?? sample.dumpAnswer) : sample.answer,
          answer_group: sample.passkCorrect === null ? (sample.group ?? sample.dumpGroup) : sample.group,
          outcome,
          reason,
          dump_correct: sample.dumpCorrect,
          dump_answer: sample.dumpAnswer,
          passk_correct: sample.passkCorrect,
          tokens,
          characters: sample.length,
          finish,
          trace
        });
      }
      if (batch.length < SAMPLES_IN_A_BATCH) continue;
      yield batch;
      batch = [];
    }
  }
  yield batch;
}

export async function* labels({report}: Sources): Batches {
  const events = (await report.attachment<LabelEvent[]>("labels.json")) ?? [];
  yield currentLabels(events).map(
    ({benchmark, problem, trace, reviewer, reasoning, correct, step, reason, note, time}) => {
      const by = {reviewer: reviewer.name, reviewer_kind: reviewer.kind};
      return {benchmark, problem, trace, ...by, reasoning, correct, step, reason, note, time};
    }
  );
}

export async function* paperCurves({paper}: Sources): Batches {
  yield (await paper()).panels.flatMap(({id, figure, domain, benchmark, problems, model, curves}) => {
    const panel = {panel: id, figure, domain, benchmark, problems, start_model: model};
    return curves.flatMap(({k, pass, ...curve}) => k.map((k, i) => ({...panel, ...curve, k, pass_at_k: pass[i]})));
  });
}
