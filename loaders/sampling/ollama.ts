// Ollama's OpenAI endpoints drop several settings without a word, so its own API is asked what it will do.
import {Refusal} from "../../src/lib/refusal.js";
import type {Recipe} from "../study/sample-config.js";
import type {Replica, ServerInfo} from "./replica.js";

const ELSEWHERE = "serve the model with llama-server or vLLM";

/** Null for any other server. */
export async function describeOllama(replica: Replica, model: string): Promise<Partial<ServerInfo> | null> {
  const about = await replica.get<{version?: string} | null>(replica.beside("/api/version")).catch(() => null);
  if (!about?.version) return null;
  const {parameters = ""} = await replica.post<{parameters?: string}>(replica.beside("/api/show"), {model});
  // The context is chosen when the model is loaded, and a request with no prompt does only that.
  await replica.post(replica.beside("/api/generate"), {model, stream: false});
  const {models} = await replica.get<{models?: {name: string; context_length?: number}[]}>(replica.beside("/api/ps"));
  const settings = parameters.split("\n").map((line) => line.split(/\s+/));
  return {
    software: "ollama",
    version: about.version,
    context: models?.find(({name}) => name === model)?.context_length || null,
    modelfile: new Map(settings.map(([name, value]) => [name, Number(value)]))
  };
}

/** Refuses samples that Ollama would draw under other settings than the recipe's. */
export function checkOllama(
  modelfile: Map<string, number>,
  {name, recipe, leadIn}: {name: string; recipe: Recipe; leadIn?: string}
): void {
  if (leadIn) {
    const fix = `Remove \`guess\` from \`measures\`, or ${ELSEWHERE}.`;
    throw new Refusal("Ollama cannot be relied on to continue a reply that was begun for it.", fix, name);
  }
  if (!recipe.template.chat) {
    const fix = `Use \`template: chat\`, or ${ELSEWHERE}.`;
    throw new Refusal("Ollama wraps a raw prompt in the model's chat template.", fix, name);
  }
  const ignored = {stop_token_ids: recipe.stopTokenIds, chat_template_kwargs: recipe.templateArguments};
  for (const [key, value] of Object.entries(ignored)) {
    if (Object.keys(value).length) throw new Refusal(`Ollama ignores \`${key}\`.`, `Remove it, or ${ELSEWHERE}.`, name);
  }
  const {top_k, min_p, repetition_penalty: repeat_penalty} = recipe.decoding;
  const wanted = Object.entries({top_k, min_p, repeat_penalty});
  if (wanted.every(([key, value]) => modelfile.get(key) === value)) return;
  const lines = [`FROM ${recipe.model}`, ...wanted.map(([key, value]) => `PARAMETER ${key} ${value}`)];
  throw new Refusal(
    "Ollama takes top_k, min_p and the repetition penalty only from a Modelfile, and this model's are not the run's.",
    `Save these lines as Modelfile, run \`ollama create NAME\` beside it, and set \`model: NAME:latest\`.\n${lines.join("\n")}`,
    name
  );
}
