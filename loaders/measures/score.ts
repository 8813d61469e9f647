// Asking a served model how likely it finds a response.
import {tokenLengths} from "../../src/lib/measures/align.js";
import {Refusal} from "../../src/lib/refusal.js";
import type {Client} from "../sampling/client.js";
import type {Recipe} from "../study/sample-config.js";
import {tokenize} from "../sampling/context.js";
import {Rejection} from "../sampling/faults.js";
import type {Prompt} from "../sampling/prompt.js";
import type {Replica} from "../sampling/replica.js";
import type {Reply} from "../sampling/reply.js";
import {promptFields} from "../sampling/request.js";

export interface Scored {
  /** Null for a token that the model finds impossible. Empty if the response was not scored. */
  logprobs: (number | null)[];
  /** Each token's share of the text; null if unknown. Any text before the first token belongs to the prompt. */
  lengths: number[] | null;
  /** The context that the response was too long for. */
  exceeds?: number;
}

const THINK = "<think>";

/** vLLM writes −∞ as −9999. Six decimals are more than a model's arithmetic holds. */
export function cleanLogprob(logprob: number): number | null {
  return logprob <= -9999 ? null : Number(Math.min(0, logprob).toFixed(6));
}

export function cannotScore(server: string): Refusal {
  return new Refusal(
    "This server cannot score a prompt, so it cannot give a perplexity.",
    "Serve the model with vLLM, or compute the scores elsewhere and import them with `passk add --scores`.",
    server
  );
}

/** The prompt goes as token ids, so that the response's tokens are told from the prompt's by counting. */
export function score(client: Client, recipe: Recipe, prompt: Prompt, response: string): Promise<Scored> {
  return client.request(async (replica, {software, context}) => {
    // It ignores `echo`, generates one token and answers 200.
    if (software === "llama.cpp") throw cannotScore(replica.url);
    const {before, ids, text} = await split(replica, recipe, prompt, response);
    const all = [...before, ...ids];
    // The server generates one hidden token.
    if (context !== null && all.length + 1 > context) return {logprobs: [], lengths: null, exceeds: context};
    const body = {model: recipe.model, prompt: all, echo: true, logprobs: 1, max_tokens: 0, temperature: 1};
    const {token_logprobs: echoed, tokens} =
      (await replica.post<Reply>("/completions", body)).choices?.[0]?.logprobs ?? {};
    const logprobs = echoed?.slice(before.length, all.length) ?? [];
    if (logprobs.length !== ids.length || logprobs.includes(null)) throw cannotScore(replica.url);
    return {
      logprobs: (logprobs as number[]).map(cleanLogprob),
      lengths: tokens ? tokenLengths(text, tokens.slice(before.length, all.length)) : null
    };
  });
}

async function split(
  replica: Replica,
  recipe: Recipe,
  prompt: Prompt,
  response: string
): Promise<{before: number[]; ids: number[]; text: string}> {
  const {model} = recipe;
  const tokensOf = async (fields: object): Promise<number[]> => {
    const tokens = await tokenize(replica, fields).catch((error) => {
      if (!(error instanceof Rejection && error.status === 404)) throw error;
    });
    if (!tokens?.length) throw cannotScore(replica.url);
    return tokens;
  };
  const before = await tokensOf(promptFields(recipe, prompt));
  let text = response;
  if (typeof prompt === "string") {
    // Alone, a response would get a leading space from some tokenisers. Joined, it may merge with the prompt's end.
    const joined = await tokensOf(promptFields(recipe, prompt + response));
    if (joined.length > before.length && before.every((id, i) => joined[i] === id))
      return {before, ids: joined.slice(before.length), text};
  } else if (response.startsWith(THINK) && response !== THINK) {
    // Some chat templates open the thinking themselves, and then the model never wrote this tag.
    const end = await replica.post<{prompt: string}>(replica.beside("/detokenize"), {model, tokens: before.slice(-8)});
    if (end.prompt.trimEnd().endsWith(THINK)) text = response.slice(THINK.length);
  }
  return {before, ids: await tokensOf({model, prompt: text, add_special_tokens: false}), text};
}
