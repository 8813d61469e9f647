import {join} from "node:path";
import type {Problem} from "../../src/lib/model/study.js";
import {oneAtATime} from "../../src/lib/one-at-a-time.js";
import {Refusal} from "../../src/lib/refusal.js";
import {verdictsOf} from "../../src/lib/store/verdicts-of.js";
import {counted} from "../../src/lib/text/words.js";
import type {Study} from "../study/study.js";
import {benchmarksOf} from "./benchmarks.js";
import type {Client} from "./client.js";
import {Conditions} from "./conditions.js";
import {
  askedOf,
  fileStem,
  forBenchmark,
  namedBenchmarks,
  recipeOf,
  samplingOrigin,
  settingsOf
} from "../study/sample-config.js";
import {countMissing, drawJobs, fitToContext, jobMaker, sizeOf, type Drawing} from "./draw.js";
import {forecast, guides, type Guide} from "./forecast.js";
import {Ledger, type Entry} from "./ledger.js";
import type {Stopper} from "./stopper.js";
import {StoppingDraw} from "./stopping-draw.js";
import {perform, type SampleOptions, type Task} from "./tasks.js";

export type {SampleOptions};

/** Draws the samples that study.yaml declares and the study lacks. With none missing, it contacts no server. */
export async function sampleMissing(study: Study, options: SampleOptions = {}): Promise<void> {
  const sampled = Object.entries(study.config.runs).filter(([, {sample}]) => sample);
  const append = oneAtATime(study.appendSamples.bind(study));
  const tasks: Task[] = [];
  for (const [run, {sample}] of sampled) {
    if (options.runs && !options.runs.includes(run)) continue;
    for (const benchmark of benchmarksOf(study, namedBenchmarks(sample!), `run ${run}`)) {
      tasks.push(await runTask(study, append, run, benchmark, options));
    }
  }
  await perform(tasks, "samples", options);
}

async function runTask(
  study: Study,
  append: Study["appendSamples"],
  run: string,
  benchmark: string,
  options: SampleOptions
): Promise<Task> {
  const sample = study.config.runs[run].sample!;
  const name = `${run} on ${benchmark}`;
  const config = forBenchmark(sample, benchmark);
  const recipe = recipeOf(config);
  const part = {benchmark, run, origin: samplingOrigin(sample, benchmark)};
  const stem = join(study.dir, "sampling", fileStem([run, benchmark], part.origin));
  const problems = await study.problems(benchmark);
  const kind = study.kind(benchmark);
  const {stopAfter} = askedOf(sample, benchmark);

  const store = (entries: Entry[]): ReturnType<Study["appendSamples"]> => {
    const settings = settingsOf({...recipe, maxTokens: Math.min(recipe.maxTokens, conditions.cap ?? Infinity)});
    const servers = [...new Set(entries.map(({server}) => server))];
    const provenance = {...recipe, model: settings.model, fittedTo: conditions.cap, servers};
    return append({...part, settings: {...settings, stopAfter}, provenance}, entries);
  };
  const ids = problems.map(({id}) => id);
  const ledger = new Ledger(`${stem}.jsonl`, ids, await study.storedSamples(part), store, options.timeScale, stopAfter);
  const conditions: Conditions = new Conditions(`${stem}.json`, name, problems, (id) => ledger.hasAny(id));
  conditions.checkQuestions();
  const job = {...study.grading(benchmark, run), execute: study.execute};
  const stopping =
    ledger.stopper && new StoppingDraw(ledger.stopper, (entries) => verdictsOf(study.store, benchmark, entries, job));
  // A dry run runs no program.
  if (kind !== "code" || !options.dryRun) stopping?.grade(ledger.unstored());
  await stopping?.graded();
  // Whole rounds that a kill left in the journal are stored whether or not the server is up.
  if (!options.dryRun) await ledger.flush();

  let client: Client;
  const drawing: Drawing = {
    name,
    identity: [run, benchmark],
    recipe,
    kind,
    problems,
    image: (image) => study.image(image),
    n: config.n,
    batch: config.batch,
    has: (problem, index) => !ledger.lacks(problem, index),
    keep(problem, index, generated) {
      const [entry, stop] = [{problem, sample: index, ...generated}, (error: unknown) => client.stop(error)];
      ledger.add(entry, stop);
      stopping?.grade([entry], stop);
    }
  };
  if (!problems.length || countMissing(drawing)) checkGradable(name, kind, problems);
  return {
    ...(await sizeOf(drawing)),
    serving: sample,
    early: ledger.stopper && earlyStop(ledger.stopper, guides(study, benchmark, run)),
    async prepare(connected) {
      client = connected;
      if (recipe.decoding.temperature === 0 && config.n > 1)
        client.warn(`${name}: at temperature 0 all ${config.n} samples will be alike.`);
      const limits = await fitToContext(client, drawing);
      const fitted = [...limits.values()].some((limit) => limit < recipe.maxTokens);
      conditions.checkAndNoteServer(client, fitted);
      return stopping?.jobs(config.batch ?? 1, jobMaker(client, drawing, limits)) ?? drawJobs(client, drawing, limits);
    },
    finish: () => Promise.resolve(stopping?.graded()).finally(() => ledger.close()),
    note() {
      const [accuracy, {stopper}] = [ledger.passAtOne(), ledger];
      const facts = [
        stopper && `${counted(stopper.open, "problem")} open, ${counted(stopper.saved, "sample")} saved`,
        accuracy !== null && `pass@1 ${(100 * accuracy).toFixed(1)}%`
      ].filter(Boolean);
      return facts.length ? `${facts.join(", ")} (${name})` : "";
    }
  };
}

function earlyStop(stopper: Stopper, others: AsyncIterable<Guide>): Task["early"] {
  const savedBefore = stopper.saved;
  return {
    spared: () => stopper.saved - savedBefore,
    forecast: () => forecast(stopper.outcomes(), stopper.rule, others)
  };
}

/** Found out before the GPU time is spent, not after. */
function checkGradable(name: string, kind: Drawing["kind"], problems: Problem[]): void {
  if (!problems.length)
    throw new Refusal("The benchmark has no problems.", "Give it a `problems` file in study.yaml.", name);
  if (kind === "other") {
    throw new Refusal(
      "Samples of kind `other` cannot be graded here.",
      "Add a dump with its verdicts, or name this run's `benchmarks`.",
      name
    );
  }
  const bare = problems.find((problem) => (kind === "code" ? problem.tests : problem.gold) === undefined);
  if (bare) {
    const what = kind === "code" ? "tests" : "gold answer";
    throw new Refusal(
      `It has no ${what}, so its samples could not be graded.`,
      `Add the ${what} to the problem set.`,
      `${name}, problem ${bare.id}`
    );
  }
}
