// A measurement that draws samples of its own. They are kept apart from the run's.
import type {Client} from "../sampling/client.js";
import {drawJobs, fitToContext, sizeOf, wholeRounds, type Drawing} from "../sampling/draw.js";
import type {Generated} from "../sampling/generate.js";
import {Journal} from "../sampling/journal.js";
import {askedHash} from "../sampling/prompt.js";
import type {Task} from "../sampling/tasks.js";
import {readLines, type Setup} from "./setup.js";

export interface Probe<T> extends Omit<Drawing, "has" | "keep">, Setup {
  run: string;
  path: string;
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
  return {
    ...(await sizeOf(drawing)),
    serving: probe.serving,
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

/** By problem and sample. */
function readProbe<T>({path, problems}: Probe<T>): Map<string, T[]> {
  const held = new Map(problems.map(({id}) => [id, [] as T[]]));
  for (const line of readLines<Line<T>>(path, problems)) held.get(line.problem)![line.sample] ??= line;
  return held;
}
