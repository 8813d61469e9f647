// A measurement that draws samples of its own. They are kept apart from the run's.
import type {Client} from "../sampling/client.js";
import type {Serving} from "../study/sample-config.js";
import {checkPrompts, countMissing, drawJobs, fitToContext, wholeRounds, type Drawing} from "../sampling/draw.js";
import type {Generated} from "../sampling/generate.js";
import {Journal, readJournal} from "../sampling/journal.js";
import {askedHash} from "../sampling/prompt.js";
import type {Task} from "../sampling/tasks.js";

export interface Probe<T> extends Omit<Drawing, "has" | "keep"> {
  run: string;
  path: string;
  serving: Serving;
  /** What is kept of a sample. */
  reduce(generated: Generated): T;
  /** Refuses a server that would give wrong numbers. */
  check?(client: Client): Promise<void>;
}

type Line<T> = T & {problem: string; asked: string; sample: number};

export async function probeTask<T>(probe: Probe<T>): Promise<Task> {
  const held = readProbe(probe);
  const asked = new Map(probe.problems.map((problem) => [problem.id, askedHash(problem)]));
  const journal = new Journal<Line<T>>(probe.path);
  const drawing: Drawing = {
    ...probe,
    has: (problem, sample) => held.get(problem)![sample] !== undefined,
    keep: (problem, sample, generated) =>
      journal.append({problem, asked: asked.get(problem)!, sample, ...probe.reduce(generated)})
  };
  const missing = countMissing(drawing);
  if (missing) await checkPrompts(drawing);
  return {
    name: probe.name,
    serving: probe.serving,
    missing,
    mostTokens: missing * probe.recipe.maxTokens,
    async prepare(client) {
      await probe.check?.(client);
      return drawJobs(client, drawing, await fitToContext(client, drawing));
    },
    finish: () => journal.close()
  };
}

/** Each problem's results, from the whole rounds only. */
export function probeResults<T>(probe: Probe<T>): T[][] {
  const held = readProbe(probe);
  const rounds = wholeRounds([...held.keys()], (problem, sample) => held.get(problem)![sample] !== undefined);
  return [...held.values()].map((lines) => lines.slice(0, Math.min(rounds, probe.n)));
}

/** By problem and sample. Answers to a question that has since been edited are left out. */
function readProbe<T>({path, problems}: Probe<T>): Map<string, T[]> {
  const asked = new Map(problems.map((problem) => [problem.id, askedHash(problem)]));
  const held = new Map(problems.map(({id}) => [id, [] as T[]]));
  for (const line of readJournal<Line<T>>(path)) {
    if (asked.get(line.problem) === line.asked) held.get(line.problem)![line.sample] ??= line;
  }
  return held;
}
