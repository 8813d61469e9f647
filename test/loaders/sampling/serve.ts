import {onTestFinished} from "vitest";
import {Client} from "../../../loaders/sampling/client.js";
import {recipeOf} from "../../../loaders/study/sample-config.js";
import {generate} from "../../../loaders/sampling/generate.js";
import {fakeVllm, type FakeOptions} from "../../support/fake-vllm.js";

/** Ten minutes pass in a little over a second. */
export const timeScale = 0.002;

export async function serve(options: FakeOptions = {}) {
  const server = await fakeVllm(options);
  onTestFinished(() => server.close());
  return server;
}

export async function connect(servers, serving = {}, options = {}) {
  const warnings: string[] = [];
  const server = [servers].flat().map(({url}) => url);
  const warn = (message) => warnings.push(message);
  const client = await Client.connect(
    {server, model: "fake-model", ...serving},
    {timeScale, env: {}, warn, ...options}
  );
  onTestFinished(() => client.close());
  return Object.assign(client, {warnings});
}

/** The samples for these seeds, in order of seed. */
export async function draw(client, seeds: number[], config = {}, prompt: unknown = "Q") {
  const samples = [];
  const recipe = recipeOf({
    model: "fake-model",
    template: typeof prompt === "string" ? "{question}" : "chat",
    max_tokens: 64,
    ...config
  });
  await generate(client, {recipe, prompt, seeds}, (sample) => samples.push(sample));
  return samples.sort((a, b) => a.seed - b.seed);
}

export const range = (length: number) => Array.from({length}, (_, i) => i);
