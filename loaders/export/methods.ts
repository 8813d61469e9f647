// What `passk figure` and the table of methods read of a study.
import {isAverage} from "../../src/lib/model/comparison.js";
import {trainingsOf} from "../../src/lib/model/training.js";
import {Refusal} from "../../src/lib/refusal.js";
import {pairingsOf, pairingWarnings} from "../../src/lib/report/average.js";
import type {Report} from "../../src/lib/report/report.js";
import type {BenchmarkSummary} from "../../src/lib/report/schema.js";
import {checkVerdicts, type Selection} from "../../src/lib/report/selection.js";
import {methodsOf, type Method} from "../../src/lib/report/training/methods.js";
import {overrulingsNotCounted} from "../../src/lib/report/verdicts.js";
import {sum} from "../../src/lib/stats/count.js";
import {counted, listed} from "../../src/lib/text/words.js";
import type {Notify} from "../notify.js";
import {suggest} from "../suggest.js";

const WARNINGS_SHOWN = 4;

/** The summaries are of those of the benchmarks that some method has. They keep all their runs. */
export async function chosenMethods(
  report: Report,
  {runs, benchmarks}: Selection
): Promise<{methods: Method[]; summaries: BenchmarkSummary[]}> {
  const {manifest} = report;
  const named = benchmarks?.filter((name) => !isAverage(manifest, name));
  checkNames("benchmark", named, manifest.benchmarks);
  checkNames("run or training", runs, [...manifest.runs, ...trainingsOf(manifest.runs)]);
  // An average needs two, so beside one benchmark or none it is of all.
  const isAll = !named || (named.length < 2 && named.length !== benchmarks?.length);
  const infos = isAll
    ? manifest.benchmarks
    : [...new Set(named)].flatMap((name) => manifest.benchmarks.filter((info) => info.name === name));
  const methods = methodsOf(manifest.runs, (run) => infos.some((info) => info.runs.includes(run)), runs);
  const found = new Set(methods.flatMap((method) => [method.training, ...method.runs]));
  const absent = runs?.filter((name) => !found.has(name)) ?? [];
  if (methods.length === 0 || absent.length > 0) {
    const of = absent.length > 0 ? ` of ${listed(absent)} on ${listed(infos.map(({name}) => name))}` : "";
    throw new Refusal(`There are no samples${of}.`, "Add some, or select other runs or benchmarks.");
  }
  const summaries: BenchmarkSummary[] = [];
  for (const info of infos) {
    const wanted = methods.flatMap((method) => method.runs).filter((run) => info.runs.includes(run));
    if (wanted.length === 0) continue;
    summaries.push(await report.summary(info.name));
    checkVerdicts(summaries[summaries.length - 1], wanted);
  }
  return {methods, summaries};
}

/** A figure or a table has no room to say what makes a comparison unfair. */
export function warnOf(methods: readonly Method[], summaries: readonly BenchmarkSummary[], notify: Notify): void {
  const pairs = methods.flatMap(({start, runs}) => runs.map((run) => pairingsOf(summaries, run, start ?? undefined)));
  const warnings = [...new Set(pairs.flatMap(pairingWarnings))];
  warnings.slice(0, WARNINGS_SHOWN).forEach((warning) => notify(warning));
  if (warnings.length > WARNINGS_SHOWN)
    notify(`passk stats lists ${counted(warnings.length - WARNINGS_SHOWN, "more warning")}.`);
  const ignored = sum(pairs.flat().map(({summary, run}) => overrulingsNotCounted(summary, [run])));
  if (ignored > 0)
    notify(`This does not count ${counted(ignored, "overruling")} by reviewers. --verdicts reviewed does.`);
}

function checkNames(what: string, asked: readonly string[] = [], known: readonly {name: string}[]): void {
  const names = [...new Set(known.map(({name}) => name))];
  const unknown = asked.find((name) => !names.includes(name));
  if (unknown !== undefined) throw new Refusal(`The study has no ${what} ${unknown}.`, suggest(unknown, names));
}
