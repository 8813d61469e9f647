// The body of a request for samples.
import {sha256} from "../sha256.js";
import {MOST_SAMPLES, type Recipe} from "../study/sample-config.js";
import type {ServerInfo} from "./replica.js";
import {leadInOf, type Prompt} from "./prompt.js";

/**
 * The seed of a problem's sample 0. Sample i has this plus i, which is also what a server gives choice i of a request,
 * so batches of any size and on any replica never overlap. All stay below 2³¹.
 */
export function firstSeed(...identity: (string | number)[]): number {
  return parseInt(sha256(JSON.stringify(identity)).slice(0, 8), 16) % (2 ** 31 - MOST_SAMPLES);
}

/** The fields that say what is asked. /tokenize takes the same. */
export function promptFields(
  recipe: Recipe,
  prompt: Prompt,
  {software}: ServerInfo
): {model: string} & Record<string, unknown> {
  const common = {model: recipe.model, add_special_tokens: recipe.addSpecialTokens};
  if (typeof prompt === "string") return {...common, prompt};
  // vLLM continues a reply only with the generation prompt off, which SGLang's /tokenize refuses.
  const continuing = {continue_final_message: true, ...(software !== "sglang" && {add_generation_prompt: false})};
  return {
    ...common,
    messages: prompt,
    ...(leadInOf(prompt) && continuing),
    ...(Object.keys(recipe.templateArguments).length && {chat_template_kwargs: recipe.templateArguments})
  };
}

/** Every parameter is sent, neutral or not: a server fills those left out from the model's own generation config. */
export function samplingFields(recipe: Recipe, {software}: ServerInfo): object {
  return {
    ...recipe.decoding,
    ...(recipe.stopTokenIds.length && {stop_token_ids: recipe.stopTokenIds}),
    // A stop string such as <|im_end|> is a special token, and is matched only if those are kept in the text.
    ...(recipe.template.stop.length && {skip_special_tokens: false}),
    ...(software === "sglang" && {top_k: recipe.decoding.top_k || -1}),
    // llama-server has its own name for one penalty, and by default truncates before it applies the temperature.
    ...(software === "llama.cpp" && {
      repeat_penalty: recipe.decoding.repetition_penalty,
      samplers: ["penalties", "temperature", "top_k", "top_p", "min_p"]
    })
  };
}
