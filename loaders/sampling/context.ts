// Fitting a prompt and its response into a model's context.
import {Refusal} from "../../src/lib/refusal.js";
import type {Client} from "./client.js";
import type {Recipe} from "../study/sample-config.js";
import {Rejection} from "./faults.js";
import type {Prompt} from "./prompt.js";
import type {Replica, ServerInfo} from "./replica.js";
import type {Reply} from "./reply.js";
import {endpointFor, promptFields} from "./request.js";

/** More than a chat template adds to its messages. */
const WRAPPING = 2048;

/** The recipe's token limit, or the room that the prompt leaves if that is less: vLLM refuses to be asked for more. */
export async function roomFor(client: Client, recipe: Recipe, prompt: Prompt, where: string): Promise<number> {
  const {context} = client.info;
  // No token is shorter than a byte.
  const most = hasImages(prompt) ? Infinity : Buffer.byteLength(JSON.stringify(prompt)) + WRAPPING;
  if (context === null || most + recipe.maxTokens <= context) return recipe.maxTokens;
  const length = await client.request(
    async (replica, info) => (await countTokens(replica, info, recipe, prompt)) ?? tryPrompt(replica, recipe, prompt)
  );
  if (length >= context) {
    throw new Refusal(
      `Its prompt has ${length} tokens, and ${recipe.model} is served with a context of ${context}.`,
      "Serve it with a larger context (--max-model-len, or -c for llama-server), or leave the problem out.",
      where
    );
  }
  return Math.min(recipe.maxTokens, context - length);
}

/** Null where the server will not say. */
export async function countTokens(
  replica: Replica,
  {software}: ServerInfo,
  recipe: Recipe,
  prompt: Prompt
): Promise<number | null> {
  try {
    if (software !== "llama.cpp") return (await tokenize(replica, promptFields(recipe, prompt)))?.length ?? null;
    if (hasImages(prompt)) return null;
    const content =
      typeof prompt === "string"
        ? prompt
        : (await replica.post<{prompt: string}>(replica.beside("/apply-template"), promptFields(recipe, prompt)))
            .prompt;
    // Given `prompt` in place of `content`, llama-server finds no tokens and no fault.
    return (await tokenize(replica, {content, add_special: true}))?.length ?? null;
  } catch (error) {
    if (error instanceof Rejection && [404, 405].includes(error.status)) return null;
    throw error;
  }
}

export async function tokenize(replica: Replica, fields: object): Promise<number[] | undefined> {
  return (await replica.post<{tokens?: number[]}>(replica.beside("/tokenize"), fields)).tokens;
}

/** Behind a router with no /tokenize, a request for one token tells the prompt's length. */
async function tryPrompt(replica: Replica, recipe: Recipe, prompt: Prompt): Promise<number> {
  const {usage} = await replica.post<Reply>(endpointFor(prompt), {...promptFields(recipe, prompt), max_tokens: 1});
  return usage?.prompt_tokens ?? 0;
}

function hasImages(prompt: Prompt): boolean {
  return typeof prompt !== "string" && prompt.some(({content}) => typeof content !== "string");
}
