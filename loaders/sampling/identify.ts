// What a server says of itself and of one model.
import {Refusal} from "../../src/lib/refusal.js";
import {describeOllama} from "./ollama.js";
import type {Replica, ServerInfo} from "./replica.js";

interface ModelCard {
  id: string;
  aliases?: string[];
  owned_by?: string;
  root?: string;
  parent?: string | null;
  max_model_len?: number | null;
  meta?: {n_ctx?: number};
}

interface About {
  version?: string;
  build_info?: string;
  total_slots?: number;
}

const SOFTWARE: Record<string, ServerInfo["software"]> = {vllm: "vllm", llamacpp: "llama.cpp", sglang: "sglang"};

/** llama-server and SGLang answer to any name, so it is checked here: else one model could be sampled as two runs. */
export async function identify(replica: Replica, model: string): Promise<ServerInfo> {
  const {data: cards} = (await replica.get<{data?: ModelCard[]} | null>("/models")) ?? {};
  if (!Array.isArray(cards)) {
    throw new Refusal("This is not an OpenAI-compatible server.", "Check `server` in study.yaml.", replica.url);
  }
  const card = cards.find(({id, aliases}) => id === model || aliases?.includes(model));
  if (!card) {
    throw new Refusal(
      `The server has no model named “${model}”. It serves ${cards.map(({id}) => `“${id}”`).join(", ") || "none"}.`,
      "Correct `model` in study.yaml, or serve that model. To serve one model at a time, use `passk sample --run NAME`.",
      replica.url
    );
  }
  const software = SOFTWARE[card.owned_by ?? ""] ?? "unknown";
  const aboutPath = replica.beside(software === "llama.cpp" ? "/props" : "/version");
  const about = await replica.get<About | null>(aboutPath).catch(() => null);
  const ollama = software === "unknown" ? await describeOllama(replica, card.id) : null;
  return {
    software,
    version: about?.version ?? about?.build_info ?? null,
    context: card.max_model_len ?? card.meta?.n_ctx ?? parentCard(card, cards)?.max_model_len ?? null,
    slots: about?.total_slots ?? null,
    weights: card.root ?? null,
    parent: card.parent ?? null,
    ...ollama
  };
}

/** vLLM repeats whatever `base_model_name` an adapter was loaded with, which need not be a served name. */
function parentCard({parent}: ModelCard, cards: ModelCard[]): ModelCard | undefined {
  if (!parent) return undefined;
  return cards.find(({id}) => id === parent) ?? cards.find((card) => !card.parent);
}
