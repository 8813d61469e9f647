// Doing what sampling and measuring have left to do, on as many servers as they name.
import {whole} from "../../src/lib/text/words.js";
import {Client, type ClientOptions} from "./client.js";
import {fingerprint, type Serving} from "../study/sample-config.js";
import {Progress, say, type Output} from "../progress.js";
import {runJobs} from "./workers.js";

export interface SampleOptions extends Omit<ClientOptions, "warn"> {
  /** Only the work that needs these runs' models. */
  runs?: string[];
  /** Given each line that states the size of the job, in place of doing it. No server is contacted. */
  dryRun?: (line: string) => void;
  /** For progress and warnings. */
  output?: Output;
}

export interface Job {
  /** Jobs start in order of round, whichever task they belong to. */
  round: number;
  /** Calls `done` for each thing that it has stored. */
  run(done: (tokens?: number) => void): Promise<void>;
}

/** In order of round. A promise means that there is no job now, and that there may be one once it resolves. */
export type Jobs = Iterable<Job | Promise<void>>;

export interface Task {
  name: string;
  serving: Serving;
  missing: number;
  /** The most tokens that it can generate. */
  mostTokens: number;
  /** For a task that may stop short of `missing`: how many of those it will no longer ask for, and a forecast of it. */
  early?: {spared(): number; forecast(): Promise<string>};
  /** Checks all that can be checked, before any task starts. */
  prepare(client: Client): Promise<Jobs>;
  /** Always called, however the jobs ended. */
  finish(): Promise<void>;
  note?(): string;
}

/** Tasks on different servers run side by side. Those on one server share its concurrency. */
export async function perform(all: Task[], unit: string, options: SampleOptions): Promise<void> {
  const {output = process.stderr, dryRun} = options;
  const tasks = all.filter(({missing}) => missing > 0);
  for (const {name, missing, mostTokens, early} of tasks) {
    const size = `${name}: ${early ? "at most " : ""}${whole(missing)} ${unit} to go${mostTokens ? `, at most ${whole(mostTokens)} tokens` : ""}`;
    if (dryRun) dryRun(early ? `${size}. ${await early.forecast()}` : size);
    else say(output, size);
  }
  if (dryRun || !tasks.length) return;

  const clients = new Map<string, Client>();
  const stop = (reason: unknown): void => clients.forEach((client) => client.stop(reason));
  let progress: Progress | undefined;
  try {
    const servers = new Map<string, {jobs: Jobs[]; concurrency: number}>();
    for (const task of tasks) {
      const {server, model, api_key_env, concurrency, timeout} = task.serving;
      const key = fingerprint([server, model, api_key_env, concurrency, timeout]);
      const client =
        clients.get(key) ?? (await Client.connect(task.serving, {...options, warn: (message) => say(output, message)}));
      clients.set(key, client);
      const place = [server].flat().sort().join();
      const others = servers.get(place) ?? {jobs: [], concurrency: Infinity};
      servers.set(place, {
        jobs: [...others.jobs, await task.prepare(client)],
        concurrency: Math.min(others.concurrency, client.concurrency)
      });
    }
    const most = (): number => tasks.reduce((sum, {missing, early}) => sum + missing - (early?.spared() ?? 0), 0);
    const total = tasks.some(({early}) => early) ? most : most();
    const notes = (): string => tasks.flatMap((task) => task.note?.() || []).join("; ");
    const shown = (progress = new Progress(unit, total, output, notes));
    const done = (tokens?: number): void => shown.add(tokens);
    const working = [...servers.values()].map(({jobs, concurrency}) =>
      runJobs(byRound(jobs), concurrency, (job) => job.run(done), stop)
    );
    // Nothing may still be running when it throws.
    await Promise.allSettled(working);
    await Promise.all(working);
  } finally {
    await Promise.all([...clients.values()].map((client) => client.close()));
    await finishAll(tasks).finally(() => progress?.end());
  }
}

/** One at a time, and every one even if another fails. */
async function finishAll(tasks: Task[]): Promise<void> {
  const errors: unknown[] = [];
  for (const task of tasks) await task.finish().catch((error) => errors.push(error));
  if (errors.length) throw errors[0];
}

async function* byRound(lists: Jobs[]): AsyncGenerator<Job> {
  const queues = lists.map((list) => list[Symbol.iterator]());
  const heads: (Job | Promise<void> | undefined)[] = queues.map(() => Promise.resolve());
  for (;;) {
    for (const [i, head] of heads.entries()) if (head instanceof Promise) heads[i] = queues[i].next().value;
    const rounds = heads.map((head) => (head && "round" in head ? head.round : Infinity));
    const i = rounds.indexOf(Math.min(...rounds));
    const head = heads[i];
    if (head && "round" in head) {
      // Its list is asked again only when a job is wanted, so that it chooses by the latest verdicts.
      heads[i] = Promise.resolve();
      yield head;
    } else if (heads.some(Boolean)) await Promise.race(heads.filter(Boolean));
    else return;
  }
}
