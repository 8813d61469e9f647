import {perform, type SampleOptions, type Task} from "../sampling/tasks.js";
import type {Study} from "../study/study.js";
import {entropyProbes} from "./entropy.js";
import {guessProbes} from "./guess.js";
import {scorings, scoringTask} from "./perplexity.js";
import {probeTask, type Probe} from "./probe.js";

/** Takes the measurements that study.yaml declares and the study lacks. With none missing, it contacts no server. */
export async function measureMissing(study: Study, options: SampleOptions = {}): Promise<void> {
  const chosen = (run: string): boolean => options.runs?.includes(run) ?? true;
  const probes: Probe<unknown>[] = [...(await guessProbes(study)), ...(await entropyProbes(study))];
  const tasks: Task[] = [];
  for (const probe of probes) if (chosen(probe.run)) tasks.push(await probeTask(probe));
  await perform(tasks, "responses", options);
  // One after another, since two may score the same text, and scoring is safest alone on its server.
  for (const scoring of await scorings(study)) {
    if (chosen(scoring.scoredBy)) await perform([scoringTask(study, scoring)], "responses", options);
  }
}
