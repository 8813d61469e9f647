// Drawing samples of one prompt, and holding what comes back to what was asked.
import {Refusal} from "../../src/lib/refusal.js";
import {whole} from "../../src/lib/text/words.js";
import type {Recipe} from "../study/sample-config.js";
import type {Client} from "./client.js";
import {leadInOf, type Prompt} from "./prompt.js";
import type {Replica, ServerInfo} from "./replica.js";
import {brokenOff, isEnding, readChoices, type Choice, type Logprobs} from "./reply.js";
import {promptFields, samplingFields} from "./request.js";
import {responseOf, restoreAnswer} from "./thinking.js";
import {tokenizeText} from "./tokens.js";

export interface Order {
  recipe: Recipe;
  prompt: Prompt;
  /** One sample is drawn for each. Consecutive seeds share a request. */
  seeds: number[];
  /** The recipe's limit, fitted to the context. */
  maxTokens?: number;
  /** Further fields of the request, such as `logprobs`. */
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

/** Servers differ in whether they count the end-of-text token, and in how close to a full context they go. */
const MOST_OVER = 1;
const MOST_UNDER = 8;

/** Calls `keep` once for each seed, as its sample arrives. Only what failed is asked for again. */
export async function generate(client: Client, order: Order, keep: (sample: Generated) => void): Promise<void> {
  const missing = new Set(order.seeds);
  await client.request(async (replica, attempt) => {
    const {info} = replica;
    const server = [info.software, info.version].filter(Boolean).join(" ");
    while (missing.size) {
      // A batch may be larger than the server's queue, and so never get in.
      const most = attempt >= 3 || client.dialect.ignoresN ? 1 : mostChoices(order.recipe, info);
      const [first] = missing;
      let n = 1;
      while (n < most && missing.has(first + n)) n++;
      const choices = await ask(client, replica, order, first, n);
      for (const [i, sent] of choices.entries()) {
        if (!isEnding(sent.finish)) continue;
        checkLength(sent, order.maxTokens ?? order.recipe.maxTokens, replica);
        const restored = await restoreAnswer(sent, replica, order.recipe, order.prompt);
        const choice = await cutAtStop(restored, replica, order);
        const {finish, tokens, logprobs} = choice;
        missing.delete(first + i);
        keep({response: responseOf(choice), seed: first + i, finish: finish ?? sent.finish, tokens, logprobs, server});
      }
      const broken = choices.find(({finish}) => !isEnding(finish));
      if (broken) throw brokenOff(broken);
    }
  });
}

/** SGLang gives every choice of a request one seed, and vLLM refuses several greedy choices. */
function mostChoices({decoding}: Recipe, {software, slots}: ServerInfo): number {
  return software === "sglang" || decoding.temperature === 0 ? 1 : (slots ?? Infinity);
}

async function ask(client: Client, replica: Replica, order: Order, seed: number, n: number): Promise<Choice[]> {
  const {info, dialect} = client;
  const {recipe, prompt, maxTokens = recipe.maxTokens} = order;
  // Only in a stream does llama-server count each choice's tokens.
  const stream = n > 1 && info.software === "llama.cpp";
  // The ids count each choice's tokens, and show what a reasoning parser took out.
  const mayBeParsed = typeof prompt !== "string" && ["vllm", "sglang"].includes(info.software);
  const replies = await dialect.complete(replica, {
    ...promptFields(recipe, prompt, info),
    ...(await promptAsTokens(replica, order)),
    ...samplingFields(recipe, info),
    max_tokens: maxTokens,
    n,
    seed,
    stop: recipe.template.stop,
    ...(stream ? {stream} : (n > 1 || mayBeParsed) && {return_token_ids: true}),
    ...order.extra
  });
  if (info.software !== "ollama" && replies[0]?.system_fingerprint === "fp_ollama") {
    throw new Refusal(
      "This is Ollama, which drops some sampling settings, and its own API cannot be reached to check them.",
      "Give `server` Ollama's own address, or let the proxy pass on /api.",
      replica.url
    );
  }
  const isLone = !stream && replies[0].choices?.length === 1;
  if (isLone && n > 1) dialect.ignoresN = true;
  return readChoices(replies, isLone ? 1 : n);
}

/** SGLang gives raw text a start token whatever it is told, and takes token ids as they are. */
async function promptAsTokens(replica: Replica, {recipe, prompt}: Order): Promise<object | null> {
  if (replica.info.software !== "sglang" || typeof prompt !== "string" || recipe.addSpecialTokens) return null;
  const tokens = await tokenizeText(replica, recipe, prompt);
  if (tokens) return {prompt: tokens};
  throw new Refusal(
    "SGLang adds a start token to raw text, and has no /tokenize here by which to avoid it.",
    "Take any start token out of `template`, and set `add_special_tokens: true`.",
    replica.url
  );
}

/** A sample drawn under another token limit would be published under this one. */
function checkLength({finish, tokens}: Choice, limit: number, replica: Replica): void {
  if (!tokens) return;
  if (tokens > limit + MOST_OVER) {
    throw new Refusal(
      `The server ignores the token limit: it wrote ${whole(tokens)} tokens where ${whole(limit)} were allowed.`,
      "Serve the model with vLLM, SGLang or llama-server, with no proxy that changes requests.",
      replica.url
    );
  }
  if (finish === "length" && tokens < limit - MOST_UNDER) {
    const lift =
      replica.info.software === "vllm"
        ? "Serve with --generation-config vllm"
        : "Raise the server's own limit or context";
    throw new Refusal(
      `The server cut a response at ${whole(tokens)} tokens, where ${whole(limit)} were allowed.`,
      `${lift}, or set \`max_tokens\` to ${tokens} or less.`,
      replica.url
    );
  }
}

/** Ends a choice where the server would have, had it taken and obeyed every stop string. */
async function cutAtStop(choice: Choice, replica: Replica, order: Order): Promise<Choice> {
  const {recipe, prompt} = order;
  // llama-server repeats a lead-in.
  const leadIn = leadInOf(prompt);
  const from = choice.content.startsWith(leadIn) ? leadIn.length : 0;
  const places = recipe.template.stop.map((stop) => choice.content.indexOf(stop, from));
  const at = Math.min(...places.filter((place) => place >= 0));
  if (at === Infinity) return choice;
  const cut = {...choice, content: choice.content.slice(0, at), finish: "stop"};
  const tokens = replica.info.software === "unknown" ? null : await tokenizeText(replica, recipe, responseOf(cut));
  return {...cut, tokens: tokens?.length};
}
