// Putting a request in the form that one server takes. What the server refuses is learnt, and not sent again.
import {isDeepStrictEqual} from "node:util";
import {Refusal} from "../../src/lib/refusal.js";
import {Rejection} from "./faults.js";
import type {Replica, ServerInfo} from "./replica.js";
import type {Reply} from "./reply.js";

/** A request for a completion or a chat, with its token limit as `max_tokens`. */
export type Body = Record<string, unknown> & {model: string; max_tokens: number; stop?: string[]};

/** The value at which each setting does nothing. */
const NEUTRAL: Record<string, number> = {
  temperature: 1,
  top_p: 1,
  top_k: 0,
  min_p: 0,
  repetition_penalty: 1,
  presence_penalty: 0,
  frequency_penalty: 0
};
/** These can go at any value. Stop strings are then cut on arrival, and the judge's prompt asks for JSON too. */
const OPTIONAL = ["stop", "seed", "skip_special_tokens", "return_token_ids", "response_format"];
const LEAD_IN = ["continue_final_message", "add_generation_prompt"];
const REMOVABLE = ["add_special_tokens", "stop_token_ids", "chat_template_kwargs"];
const FIELDS = [...Object.keys(NEUTRAL), ...OPTIONAL, ...LEAD_IN, ...REMOVABLE];

const NOT_TAKEN =
  /unrecogni[sz]ed|unknown|unsupported|not (?:supported|permitted|allowed)|does not support|response_format|json_schema/i;
const FEWEST_STOPS = 4;

export class Dialect {
  /** Set once the server has answered a request for several samples with one. */
  ignoresN = false;
  private readonly refused = new Set<string>();
  private mostStops = Infinity;
  private chatLimit: "max_tokens" | "max_completion_tokens";

  constructor(
    private readonly info: ServerInfo,
    private readonly warn: (message: string) => void
  ) {
    // A server that lacks the new name ignores it, while one that has dropped the old name says so.
    this.chatLimit = ["ollama", "unknown"].includes(info.software) ? "max_tokens" : "max_completion_tokens";
  }

  /** The reply, or the chunks of a streamed one. */
  async complete(replica: Replica, body: Body): Promise<Reply[]> {
    const path = body.messages ? "/chat/completions" : "/completions";
    const sent = this.translate(body);
    try {
      return body.stream ? await replica.stream<Reply>(path, sent) : [await replica.post<Reply>(path, sent)];
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      this.learn(error, sent);
      if (isDeepStrictEqual(this.translate(body), sent)) throw error;
      return this.complete(replica, body);
    }
  }

  private translate({max_tokens: limit, stop, ...rest}: Body): Record<string, unknown> {
    const {software, parent} = this.info;
    const body = {
      ...rest,
      // Given an adapter's own name, SGLang samples its parent.
      ...(software === "sglang" && parent && {model: `${parent}:${rest.model}`}),
      ...(stop?.length && {stop: stop.slice(0, this.mostStops)}),
      [rest.messages ? this.chatLimit : "max_tokens"]: limit
    };
    const isLeftOut = (field: string): boolean => this.refused.has(field) && canGo(field, body);
    return Object.fromEntries(Object.entries(body).filter(([field]) => !isLeftOut(field)));
  }

  private learn({said, problem, where}: Rejection, sent: Record<string, unknown>): void {
    if (!NOT_TAKEN.test(said)) {
      if (/stop/i.test(said) && Array.isArray(sent.stop) && sent.stop.length > FEWEST_STOPS) this.limitStops();
      return;
    }
    const words = new Set(said.replaceAll("json_schema", "response_format").match(/\w+/g));
    if (words.has("max_tokens") && words.has("max_completion_tokens")) this.chatLimit = "max_completion_tokens";
    const named = FIELDS.filter((field) => field in sent && words.has(field));
    const needed = named.filter((field) => !canGo(field, sent));
    // The models that take no temperature take no top_p either, though they name one at a time.
    if (needed.includes("temperature") && "top_p" in sent && !canGo("top_p", sent)) needed.push("top_p");
    if (needed.length) throw new Refusal(problem, [...new Set(needed.map(adviceFor))].join(" "), where);
    for (const field of named) this.refused.add(field);
    if (named.length) this.warn(`The server does not take ${named.join(", ")}, so requests go without.`);
  }

  private limitStops(): void {
    this.mostStops = FEWEST_STOPS;
    const faster = this.info.software === "vllm" ? " Raising its VLLM_MAX_STOP_STRINGS is faster." : "";
    this.warn(`The server takes ${FEWEST_STOPS} stop strings, so the rest are cut here.${faster}`);
  }
}

/** Whether a request asks for the same samples without this field. */
function canGo(field: string, body: Record<string, unknown>): boolean {
  // Servers add special tokens to raw text, and leave those of a chat to its template.
  if (field === "add_special_tokens") return body[field] === !body.messages;
  return OPTIONAL.includes(field) || body[field] === NEUTRAL[field];
}

function adviceFor(field: string): string {
  if (field in NEUTRAL) return `Set \`${field}: ${NEUTRAL[field]}\` in study.yaml.`;
  if (LEAD_IN.includes(field))
    return "Remove `guess` from `measures` in study.yaml: this server cannot continue a reply.";
  if (field === "add_special_tokens")
    return "In study.yaml, set `add_special_tokens` to true for raw text, or false for a chat.";
  return `Remove \`${field}\` from study.yaml.`;
}
