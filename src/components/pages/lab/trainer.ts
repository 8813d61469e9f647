import {keyOf, outcomeOf, type runExperiment} from "./model/experiment.js";
import type {Experiment, Outcome, Settings} from "./model/experiment.js";
import {STEPS} from "./model/train.js";
import {callWorker} from "../../ui/worker-calls.js";

const OUTCOMES_KEPT = 200;

export interface Trainer {
  /** Every step of a training. */
  experiment(settings: Settings): Promise<Experiment>;
  /** Only its two ends, which are remembered. */
  outcome(settings: Settings): Promise<Outcome>;
}

/** Trains in a worker. */
export function trainer(): Trainer {
  const call = callWorker<Parameters<typeof runExperiment>, Experiment>(import.meta.resolve("./worker.js"));
  const outcomes = new Map<string, Outcome>();
  async function experiment(settings: Settings, every = 1): Promise<Experiment> {
    const result = await call([settings, every]);
    if (outcomes.size > OUTCOMES_KEPT) outcomes.clear();
    outcomes.set(keyOf(settings), outcomeOf(result));
    return result;
  }
  return {
    experiment,
    outcome: async (settings) => outcomes.get(keyOf(settings)) ?? outcomeOf(await experiment(settings, STEPS))
  };
}
