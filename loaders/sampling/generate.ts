import type {Client} from "./client.js";
import type {Recipe} from "../study/sample-config.js";
import {countTokens} from "./context.js";
import {Fault, Rejection} from "./faults.js";
import type {Prompt} from "./prompt.js";
import type {Replica, ServerInfo} from "./replica.js";
import {readChoices, responseOf, type Choice, type Logprobs, type Reply} from "./reply.js";
import {endpointFor, promptFields, samplingFields} from "./request.js";

export interface Order {
  recipe: Recipe;
  prompt: Prompt;
  /** One sample is drawn for each. Consecutive seeds share a request. */
  seeds: number[];
  /** The recipe's limit, fitted to the context. */
  maxTokens?: number;
  /** Further fields of the request, such as `response_format`. */
  extra?: object;
}

export interface Generated {
  response: string;
  seed: number;
  finish: string;
  tokens?: number;
  logprobs?: Logprobs;
  /** Its software and version. */
  server: string;
}

/** Anything else, such as `abort`, is the server's doing and not the model's, though it comes with status 200. */
const ENDINGS = new Set(["stop", "length", "repetition", "tool_calls"]);
const FEWEST_STOPS = 4;

/** Calls `keep` once for each seed, as its sample arrives. Only what failed is asked for again. */
export async function generate(client: Client, order: Order, keep: (sample: Generated) => void): Promise<void> {
  const missing = new Set(order.seeds);
  await client.request(async (replica, info, attempt) => {
    // A batch may be larger than the server's queue, and so never get in.
    const most = attempt >= 3 ? 1 : mostChoices(order.recipe, info);
    while (missing.size) {
      const [first] = missing;
      let n = 1;
      while (n < most && missing.has(first + n)) n++;
      const choices = await ask(client, replica, info, order, first, n);
      for (const [i, choice] of choices.entries()) {
        if (!ENDINGS.has(choice.finish!)) continue;
        const {finish, tokens, logprobs} = await cutAtStop(choice, client, replica, order.recipe);
        const server = [info.software, info.version].filter(Boolean).join(" ");
        missing.delete(first + i);
        keep({response: responseOf(choice), seed: first + i, finish: finish!, tokens, logprobs, server});
      }
      const broken = choices.find(({finish}) => !ENDINGS.has(finish!));
      if (broken) throw new Fault("failed", `a response ended with ${broken.finish ?? "no finish reason"}`);
    }
  });
}

/** SGLang gives every choice of a request one seed, and vLLM refuses several greedy choices. */
function mostChoices({decoding}: Recipe, {software, slots}: ServerInfo): number {
  return software === "sglang" || decoding.temperature === 0 ? 1 : (slots ?? Infinity);
}

async function ask(
  client: Client,
  replica: Replica,
  info: ServerInfo,
  order: Order,
  seed: number,
  n: number
): Promise<Choice[]> {
  const {recipe, prompt, maxTokens = recipe.maxTokens} = order;
  const stop = recipe.template.stop.slice(0, client.mostStops);
  // Only in a stream does llama-server count each choice's tokens.
  const stream = n > 1 && info.software === "llama.cpp";
  const body = {
    ...promptFields(recipe, prompt),
    ...samplingFields(recipe, info),
    [typeof prompt === "string" ? "max_tokens" : "max_completion_tokens"]: maxTokens,
    n,
    seed,
    ...(stop.length && {stop}),
    ...(stream ? {stream} : n > 1 && {return_token_ids: true}),
    ...order.extra
  };
  try {
    const path = endpointFor(prompt);
    const choices = readChoices(stream ? await replica.stream<Reply>(path, body) : [await replica.post(path, body)], n);
    if (info.software === "vllm" && choices.some(({finish, tokens}) => finish === "length" && tokens! < maxTokens)) {
      client.warn(`${replica.url} cuts responses short of max_tokens. Serve with --generation-config vllm.`);
    }
    return choices;
  } catch (error) {
    if (!(error instanceof Rejection && /stop/i.test(error.said) && stop.length > FEWEST_STOPS)) throw error;
    client.mostStops = FEWEST_STOPS;
    client.warn(
      `The server takes ${FEWEST_STOPS} stop strings, so the rest are cut here. Raising its VLLM_MAX_STOP_STRINGS is faster.`
    );
    return ask(client, replica, info, order, seed, n);
  }
}

/** Ends a choice where the server would have, had it taken every stop string. */
async function cutAtStop(choice: Choice, client: Client, replica: Replica, recipe: Recipe): Promise<Choice> {
  const places = recipe.template.stop.slice(client.mostStops).map((stop) => choice.content.indexOf(stop));
  const at = Math.min(...places.filter((place) => place >= 0));
  if (at === Infinity) return choice;
  choice.content = choice.content.slice(0, at);
  const tokens = await countTokens(replica, client.info, {...recipe, addSpecialTokens: false}, responseOf(choice));
  return Object.assign(choice, {finish: "stop", tokens: tokens ?? undefined});
}
