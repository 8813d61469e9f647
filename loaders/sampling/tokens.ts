// A server's tokeniser. Each function gives null where the server has none to offer.
import type {Recipe} from "../study/sample-config.js";
import {Rejection} from "./faults.js";
import {hasImages, type Prompt} from "./prompt.js";
import type {Replica} from "./replica.js";
import {promptFields} from "./request.js";

export async function tokenize(replica: Replica, recipe: Recipe, prompt: Prompt): Promise<number[] | null> {
  const fields = promptFields(recipe, prompt, replica.info);
  const tokensOf = async (body: object): Promise<number[] | null> =>
    (await ask<{tokens?: number[]}>(replica, "/tokenize", body))?.tokens ?? null;
  if (replica.info.software !== "llama.cpp") return tokensOf(fields);
  if (hasImages(prompt)) return null;
  const content =
    typeof prompt === "string" ? prompt : (await ask<{prompt?: string}>(replica, "/apply-template", fields))?.prompt;
  // Given `prompt` in place of `content`, llama-server finds no tokens and no fault.
  return content === undefined ? null : tokensOf({content, add_special: true});
}

/** The tokens of a piece of text, with no start token. */
export function tokenizeText(replica: Replica, recipe: Recipe, text: string): Promise<number[] | null> {
  return tokenize(replica, {...recipe, addSpecialTokens: false}, text);
}

/** Special tokens included. vLLM answers with `prompt`, and SGLang with `text`. */
export async function detokenize(replica: Replica, model: string, tokens: number[]): Promise<string | null> {
  const body = {model, tokens, skip_special_tokens: false};
  const reply = await ask<{prompt?: string; text?: string}>(replica, "/detokenize", body);
  return reply?.prompt ?? reply?.text ?? null;
}

async function ask<T>(replica: Replica, path: string, body: object): Promise<T | null> {
  try {
    return await replica.post<T>(replica.beside(path), body);
  } catch (error) {
    if (error instanceof Rejection && [404, 405].includes(error.status)) return null;
    throw error;
  }
}
