// Token entropy, from the likeliest tokens at each step of fresh responses.
import {mean, sum} from "d3-array";
import {tokenEntropy} from "../../src/lib/measures/entropy.js";
import type {EntropyPoint} from "../../src/lib/measures/schema.js";
import {Refusal} from "../../src/lib/refusal.js";
import type {Client} from "../sampling/client.js";
import {recipeOf, type Recipe} from "../study/sample-config.js";
import {Rejection} from "../sampling/faults.js";
import {generate} from "../sampling/generate.js";
import type {Logprobs} from "../sampling/reply.js";
import type {Study} from "../study/study.js";
import {probeResults, type Probe} from "./probe.js";
import {measurePath, setUp} from "./setup.js";

/** vLLM's --max-logprobs, unless raised. */
const TOP = 20;

/** Completions key their logprobs by text, in which two tokens can collide, unless asked for ids. */
const COMPLETION = {logprobs: TOP, return_tokens_as_token_ids: true};
const CHAT = {logprobs: true, top_logprobs: TOP};

/** Means over one response's tokens. */
interface Measured {
  tokens: number;
  entropy: number;
  coverage: number;
}

type Measuring = Probe<Measured> & {own: boolean};

/** One for each run, benchmark and temperature. */
export async function entropyProbes(study: Study): Promise<Measuring[]> {
  const probes = new Map<string, Measuring>();
  for (const entry of study.config.measures?.entropy ?? []) {
    const {run, samples: n = 4, sweep = []} = entry;
    for (const setup of await setUp(study, "entropy", entry, 32)) {
      const {benchmark, serving} = setup;
      const own = study.config.runs[run]?.sample
        ? recipeOf(serving).decoding.temperature
        : (entry.temperature ?? stated(study, benchmark, run));
      for (const temperature of [own, ...sweep]) {
        const recipe = recipeOf({...serving, temperature});
        const name = `entropy of ${run} on ${benchmark} at temperature ${temperature}`;
        probes.set(name, {
          ...setup,
          identity: ["entropy", run, benchmark],
          path: measurePath(study, "entropy", [run, benchmark, String(temperature)], recipe),
          extra: recipe.template.chat ? CHAT : COMPLETION,
          own: temperature === own,
          reduce({response, logprobs}) {
            const steps = likeliest(logprobs, name);
            if (response && !steps.length) throw noLogprobs(name);
            return measure(steps, temperature);
          },
          check: (client) => checkRawLogprobs(client, recipe, name),
          ...{name, run, recipe, n}
        });
      }
    }
  }
  return [...probes.values()];
}

export async function entropyResults(study: Study): Promise<EntropyPoint[]> {
  return (await entropyProbes(study)).flatMap((probe) => {
    const all = probeResults(probe);
    // A response with no tokens has no entropy, which is not the same as 0.
    const results = probe.problems
      .map(({id}, i) => ({id, responses: all[i].filter(({tokens}) => tokens)}))
      .filter(({responses}) => responses.length);
    const responses = results.flatMap((result) => result.responses);
    if (!responses.length) return [];
    return {
      benchmark: probe.benchmark,
      run: probe.run,
      temperature: probe.recipe.decoding.temperature,
      own: probe.own,
      samples: all[0].length,
      problems: results.map(({id}) => id),
      entropy: results.map(({responses}) => mean(responses, ({entropy}) => entropy)!),
      top: TOP,
      coverage: mean(responses, ({coverage}) => coverage)!
    };
  });
}

/** The temperature of a run that came from dumps. To assume one would mark the wrong match. */
function stated(study: Study, benchmark: string, run: string): number {
  const temperature = study.shownParts(benchmark, run)[0]?.settings.temperature;
  if (temperature !== undefined) return temperature;
  throw new Refusal(
    `The temperature of “${run}” is unknown.`,
    "Give its entry a `temperature`.",
    "study.yaml, measures.entropy"
  );
}

function measure(steps: number[][], temperature: number): Measured {
  const perStep = (of: (step: number[]) => number): number => sum(steps, (step) => of(step) / steps.length);
  return {
    tokens: steps.length,
    entropy: perStep((step) => tokenEntropy(step, temperature)),
    coverage: perStep(probability)
  };
}

function probability(logprobs: number[]): number {
  return sum(logprobs, Math.exp);
}

/** The top logprobs at each step, largest first. vLLM adds the sampled token where it is not among them. */
function likeliest(logprobs: Logprobs | undefined, where: string): number[][] {
  const steps =
    logprobs?.content?.map(({top_logprobs}) => (top_logprobs ?? []).map(({logprob}) => logprob)) ??
    logprobs?.top_logprobs?.map((step) => Object.values(step ?? {})) ??
    [];
  if (steps.some((step) => step.length < TOP)) throw noLogprobs(where);
  return steps.map((step) => step.sort((a, b) => b - a).slice(0, TOP));
}

function noLogprobs(where: string): Refusal {
  return new Refusal(
    `The server does not report the ${TOP} likeliest tokens after a raw prompt.`,
    "Use vLLM or llama-server, without speculative decoding.",
    where
  );
}

/**
 * A server does not say whether its logprobs already have the temperature applied, and applying it twice would give a
 * wrong number. So one token is asked for at two temperatures, whose logprobs must agree.
 */
async function checkRawLogprobs(client: Client, recipe: Recipe, where: string): Promise<void> {
  const {software} = client.info;
  if (software === "ollama") throw noLogprobs(where);
  const spreads: number[] = [];
  for (const temperature of [1, 0.5]) {
    const plain = recipeOf({model: recipe.model, template: "{question}", temperature, top_p: 1, max_tokens: 1});
    const order = {recipe: plain, prompt: "1, 2, 3,", seeds: [0], extra: {...COMPLETION, ignore_eos: true}};
    await generate(client, order, ({logprobs}) => {
      const [step] = likeliest(logprobs, where);
      if (!step) throw noLogprobs(where);
      spreads.push(probability(step) > 1.01 ? NaN : step[0] - step[TOP - 1]);
    }).catch((error) => {
      // A hosted chat model takes no raw prompt.
      throw error instanceof Rejection && software === "unknown" ? noLogprobs(where) : error;
    });
  }
  if (spreads[1] < 1.5 * spreads[0]) return;
  throw new Refusal(
    "The server reports logits, or logprobs with the temperature applied.",
    software === "sglang"
      ? "Start SGLang with SGLANG_RETURN_ORIGINAL_LOGPROB=1."
      : "Serve with --logprobs-mode raw_logprobs, which is vLLM's default.",
    where
  );
}
