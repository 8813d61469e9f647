// Drawing n samples for each of some problems, breadth first. Runs, the guess probe and entropy all do it this way.
import type {Kind, Problem} from "../../src/lib/model/study.js";
import {range} from "d3-array";
import {Refusal} from "../../src/lib/refusal.js";
import {whole} from "../../src/lib/text/words.js";
import type {Client} from "./client.js";
import type {Recipe} from "../study/sample-config.js";
import {roomFor} from "./context.js";
import {Flagged} from "./faults.js";
import {generate, type Generated} from "./generate.js";
import {checkOllama} from "./ollama.js";
import {promptFor, withLeadIn, type ImageReader, type Prompt} from "./prompt.js";
import {firstSeed} from "./request.js";
import type {Job, Task} from "./tasks.js";
import {runJobs} from "./workers.js";

export interface Drawing {
  /** For messages. */
  name: string;
  /** Two drawings that differ in this have unrelated seeds. */
  identity: string[];
  recipe: Recipe;
  kind: Kind;
  problems: Problem[];
  image: ImageReader;
  n: number;
  batch?: number;
  leadIn?: string;
  extra?: object;
  has(problem: string, sample: number): boolean;
  keep(problem: string, sample: number, generated: Generated): void;
}

/** What is left to draw. It refuses a problem with no question, or an image that cannot be sent, and needs no server. */
export async function sizeOf(drawing: Drawing): Promise<Pick<Task, "name" | "missing" | "mostTokens">> {
  const missing = countMissing(drawing);
  if (missing) for (const problem of drawing.problems) await promptOf(drawing, problem);
  return {name: drawing.name, missing, mostTokens: missing * drawing.recipe.maxTokens};
}

export function countMissing(drawing: Drawing): number {
  return drawing.problems.reduce((sum, {id}) => sum + lacking(drawing, id, 0, drawing.n).length, 0);
}

/** Each problem's token limit on this server. Refuses a server that would not follow the recipe. */
export async function fitToContext(client: Client, drawing: Drawing): Promise<Map<string, number>> {
  const {name, recipe, problems} = drawing;
  if (client.info.modelfile) checkOllama(client.info.modelfile, drawing);
  const limits = new Map<string, number>();
  const fit = async (problem: Problem): Promise<void> => {
    const prompt = await promptOf(drawing, problem);
    limits.set(problem.id, await roomFor(client, recipe, prompt, `${name}, problem ${problem.id}`));
  };
  await runJobs(problems, Math.min(16, client.concurrency), fit, (reason) => client.stop(reason));
  const least = [...limits.values()].reduce((a, b) => Math.min(a, b), recipe.maxTokens);
  if (least < recipe.maxTokens) {
    client.warn(
      `${name}: max_tokens is ${whole(recipe.maxTokens)}, but the server's context is ${whole(client.info.context!)} tokens. ` +
        `Each response gets what its prompt leaves, which is at least ${whole(least)}.`
    );
  }
  return limits;
}

/** Sample i of every problem is asked for before sample i + `batch` of any. */
export function* drawJobs(client: Client, drawing: Drawing, limits: Map<string, number>): Generator<Job> {
  const {n, batch = 1} = drawing;
  const jobFor = jobMaker(client, drawing, limits);
  for (let round = 0; round < n; round += batch) {
    for (const {id: problem} of drawing.problems) {
      const samples = lacking(drawing, problem, round, Math.min(n, round + batch));
      if (samples.length) yield {round, run: jobFor({problem, samples})};
    }
  }
}

/** Some samples of one problem, by their numbers. */
export interface Ask {
  problem: string;
  samples: number[];
}

export function jobMaker(client: Client, drawing: Drawing, limits: Map<string, number>): (ask: Ask) => Job["run"] {
  const {recipe, extra, identity, problems} = drawing;
  const places = new Map(problems.map(({id}, i) => [id, i]));
  const seeds = problems.map(({id}) => firstSeed(...identity, recipe.seed, id));
  return ({problem: id, samples}) =>
    async (done) => {
      const place = places.get(id) ?? -1;
      const [prompt, first] = [await promptOf(drawing, problems[place]), seeds[place]];
      const order = {recipe, prompt, extra, seeds: samples.map((sample) => first + sample), maxTokens: limits.get(id)};
      await generate(client, order, (generated) => {
        drawing.keep(id, generated.seed - first, generated);
        done(generated.tokens);
      }).catch((error) => {
        if (!(error instanceof Flagged)) throw error;
        throw new Refusal(error.problem, error.fix, `${drawing.name}, problem ${id}`);
      });
    };
}

/**
 * How many samples every problem has, counting from the first with no gap. Short responses finish first, so anything
 * beyond this is a biased sample.
 */
export function wholeRounds(problems: string[], has: Drawing["has"], from = 0, most: number = Infinity): number {
  let rounds = from;
  while (problems.length && rounds < most && problems.every((problem) => has(problem, rounds))) rounds++;
  return rounds;
}

function lacking({has}: Drawing, problem: string, from: number, to: number): number[] {
  return range(from, to).filter((sample) => !has(problem, sample));
}

async function promptOf({name, kind, recipe, image, leadIn}: Drawing, problem: Problem): Promise<Prompt> {
  try {
    const prompt = await promptFor(problem, kind, recipe.template, image);
    return leadIn ? withLeadIn(prompt, leadIn) : prompt;
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.problem, error.fix, `${name}, ${error.where}`) : error;
  }
}
