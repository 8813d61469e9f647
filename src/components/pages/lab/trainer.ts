import {METHODS} from "./model/algorithms.js";
import {keyOf, outcomeOf, SEEDS, STANDARD, type runExperiment} from "./model/experiment.js";
import type {Experiment, Outcome, Settings} from "./model/experiment.js";
import {STEPS} from "./model/train.js";
import {callWorker} from "../../ui/worker-calls.js";

const OUTCOMES_KEPT = 200;

const call = callWorker<Parameters<typeof runExperiment>, Experiment>(import.meta.resolve("./worker.js"));
const outcomes = new Map<string, Outcome>();

/** Every step of a training, and the two ends of GRPO's with the standard settings and the same seed. */
export async function trainingOf(settings: Settings): Promise<[Experiment, Outcome]> {
  return [await run(settings, 1), await outcomeFor({...STANDARD, seed: settings.seed})];
}

/** For a cell: the same settings with every method, and then with every seed, a row at a time. */
export async function* alternatives(settings: Settings): AsyncGenerator<{methods: Outcome[]; seeds: Outcome[]}> {
  const rows = {methods: [] as Outcome[], seeds: [] as Outcome[]};
  for (const method of METHODS) {
    rows.methods.push(await outcomeFor({...settings, method}));
    yield rows;
  }
  for (const seed of SEEDS) {
    rows.seeds.push(await outcomeFor({...settings, seed}));
    yield rows;
  }
}

async function run(settings: Settings, every: number): Promise<Experiment> {
  const experiment = await call([settings, every]);
  if (outcomes.size > OUTCOMES_KEPT) outcomes.clear();
  outcomes.set(keyOf(settings), outcomeOf(experiment));
  return experiment;
}

async function outcomeFor(settings: Settings): Promise<Outcome> {
  return outcomes.get(keyOf(settings)) ?? outcomeOf(await run(settings, STEPS));
}
