// Fitting a prompt and its response into a model's context.
import {Refusal} from "../../src/lib/refusal.js";
import type {Recipe} from "../study/sample-config.js";
import type {Client} from "./client.js";
import type {ServerInfo} from "./replica.js";
import {hasImages, type Prompt} from "./prompt.js";
import {promptFields} from "./request.js";
import {tokenize} from "./tokens.js";

/** More than a chat template adds to its messages. */
const WRAPPING = 2048;
/** SGLang keeps back a few tokens, and with speculative decoding as many more as it drafts. */
const SGLANG_RESERVE = 64;

/** How many tokens a request may take up. */
export function usableContext({software, context}: ServerInfo): number {
  return (context ?? Infinity) - (software === "sglang" ? SGLANG_RESERVE : 0);
}

/** The recipe's token limit, or the room that the prompt leaves if that is less: vLLM refuses to be asked for more. */
export async function roomFor(client: Client, recipe: Recipe, prompt: Prompt, where: string): Promise<number> {
  const context = usableContext(client.info);
  // No token is shorter than a byte.
  const most = hasImages(prompt) ? Infinity : Buffer.byteLength(JSON.stringify(prompt)) + WRAPPING;
  if (most + recipe.maxTokens <= context) return recipe.maxTokens;
  const length = await promptLength(client, recipe, prompt);
  if (length >= context) {
    throw new Refusal(
      `Its prompt has ${length} tokens, and ${recipe.model} has room for ${context}.`,
      `Serve it with a larger ${contextOption(client.info)}, or leave the problem out.`,
      where
    );
  }
  return Math.min(recipe.maxTokens, context - length);
}

function contextOption({software}: ServerInfo): string {
  const options = {vllm: "--max-model-len", sglang: "--context-length", "llama.cpp": "-c", ollama: "num_ctx"};
  return software === "unknown" ? "context" : options[software];
}

function promptLength(client: Client, recipe: Recipe, prompt: Prompt): Promise<number> {
  return client.request(async (replica) => {
    const tokens = await tokenize(replica, recipe, prompt);
    if (tokens) return tokens.length;
    // With no /tokenize, a request for one token tells the prompt's length.
    const [{usage}] = await client.dialect.complete(replica, {
      ...promptFields(recipe, prompt, replica.info),
      max_tokens: 1
    });
    return usage?.prompt_tokens ?? 0;
  });
}
