// Asking a served model how likely it finds a response.
import {tokenLengths} from "../../src/lib/measures/align.js";
import {Refusal} from "../../src/lib/refusal.js";
import type {Client} from "../sampling/client.js";
import {usableContext} from "../sampling/context.js";
import type {Prompt} from "../sampling/prompt.js";
import type {Replica} from "../sampling/replica.js";
import {promptEnd, THINK} from "../sampling/thinking.js";
import {tokenize, tokenizeText} from "../sampling/tokens.js";
import type {Recipe} from "../study/sample-config.js";
import {cleanLogprob, type Scored} from "./scored.js";

function cannotScore(server: string): Refusal {
  return new Refusal(
    "This server cannot score a prompt, so it cannot give a perplexity.",
    "Serve the model with vLLM or SGLang, or compute the scores elsewhere and import them with `passk add --scores`.",
    server
  );
}

/** The prompt goes as token ids, so that the response's tokens are told from the prompt's by counting. */
export function score(client: Client, recipe: Recipe, prompt: Prompt, response: string): Promise<Scored> {
  return client.request(async (replica) => {
    // It ignores `echo`, generates one token and answers 200.
    if (replica.info.software === "llama.cpp") throw cannotScore(replica.url);
    const {before, ids, text} = await split(replica, recipe, prompt, response);
    const all = [...before, ...ids];
    // One token is generated and not used. vLLM hides it, and SGLang must be asked for it.
    const context = usableContext(replica.info);
    if (all.length + 1 > context) return {logprobs: [], lengths: null, exceeds: context};
    const limit = replica.info.software === "sglang" ? 1 : 0;
    const body = {model: recipe.model, prompt: all, echo: true, logprobs: 1, max_tokens: limit, temperature: 1};
    const [{choices}] = await client.dialect.complete(replica, body);
    const {token_logprobs: echoed, tokens} = choices?.[0]?.logprobs ?? {};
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
  const known = (tokens: number[] | null): number[] => {
    if (!tokens?.length) throw cannotScore(replica.url);
    return tokens;
  };
  const before = known(await tokenize(replica, recipe, prompt));
  let text = response;
  if (typeof prompt === "string") {
    // Alone, a response would get a leading space from some tokenisers. Joined, it may merge with the prompt's end.
    const joined = known(await tokenize(replica, recipe, prompt + response));
    if (joined.length > before.length && before.every((id, i) => joined[i] === id))
      return {before, ids: joined.slice(before.length), text};
  } else if (response.startsWith(THINK) && response !== THINK) {
    // Some chat templates open the thinking themselves, and then the model never wrote this tag.
    const end = await promptEnd(replica, recipe.model, before);
    if (end === null) throw cannotScore(replica.url);
    if (end.trimEnd().endsWith(THINK)) text = response.slice(THINK.length);
  }
  return {before, ids: known(await tokenizeText(replica, recipe, text)), text};
}
