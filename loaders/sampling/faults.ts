// What a failed request means, and whether to ask again.
import {APIConnectionError, APIConnectionTimeoutError, APIError} from "openai";
import {Refusal} from "../../src/lib/refusal.js";
import type {Key} from "./key.js";

/**
 * A failure that may pass. `down`: the server is gone. `busy`: it turns requests away. `failed`: this request went
 * wrong, and may do so every time.
 */
export class Fault extends Error {
  override name = "Fault";

  constructor(
    readonly kind: "down" | "busy" | "failed",
    message: string,
    /** Milliseconds that the server asked us to wait. */
    readonly retryAfter = 0
  ) {
    // It is quoted within other sentences.
    super(message.replace(/\.$/, ""));
  }
}

/** One request failed every time that it was sent, while the server stayed up. */
export class GivenUp extends Refusal {}

/** The server understood a request and will never accept it. */
export class Rejection extends Refusal {
  constructor(
    readonly status: number,
    readonly said: string,
    server: string
  ) {
    super(`The server refused a request (${status}): ${said}`, fixFor(status, said), server);
  }
}

/** The server's moderation turned one input away. It may take others. */
export class Flagged extends Refusal {
  constructor(said: string, where: string) {
    const fix = "Leave the problem out, or use a server with no moderation.";
    super(`The server's moderation refused the input: ${said}`, fix, where);
  }
}

const FIXES: [RegExp, string][] = [
  [/chat template/i, "A base model has no chat template: give `template` a preset such as qwen-boxed, or a text."],
  [/context (length|size)|max_model_len/i, "Lower `max_tokens`, or serve the model with a larger context."],
  [/image|multimodal/i, "Serve a vision model, with a --limit-mm-per-prompt that allows a problem's images."],
  [/logprobs/i, "Serve the model with --max-logprobs 20 or more."]
];

function fixFor(status: number, said: string): string {
  if (/is a chat model/.test(said)) return "This model takes no raw prompt: use `template: chat`.";
  if (status === 404 || status === 405) return "Check `server` and `model` in study.yaml. The address ends in /v1.";
  return FIXES.find(([cause]) => cause.test(said))?.[1] ?? "Change that setting in study.yaml, or on the server.";
}

interface ErrorBody {
  code?: unknown;
  message?: string;
}

/** OpenRouter sends status 200 before the model has started, so a later failure comes in the body, or in a choice. */
export function errorWithin(reply: {error?: ErrorBody; choices?: {error?: ErrorBody}[]}): APIError | null {
  const error = reply.error ?? (Array.isArray(reply.choices) ? reply.choices[0]?.error : null);
  if (!error) return null;
  const status = Number(error.code);
  return new APIError(status >= 400 && status < 600 ? status : 500, error, undefined, undefined);
}

const MODERATION = /flagged|moderation|guardrail|content.(?:policy|filter)/i;
const NO_CREDIT = /insufficient_quota|key limit exceeded/i;

/** A Fault if it is worth asking again, and a Refusal if not. Neither ever holds the key. */
export function explain(error: unknown, server: string, key: Key): Fault | Refusal {
  const hide = (text: string): string => (key.value ? text.replaceAll(key.value, "…") : text);
  if (error instanceof APIConnectionTimeoutError) return new Fault("failed", "the request timed out");
  if (error instanceof SyntaxError) return new Fault("failed", "the reply was not JSON");
  if (error instanceof APIConnectionError || !(error instanceof APIError))
    return new Fault("down", hide(causeOf(error)));
  const {status, headers, code, type} = error as APIError;
  const said = hide(error.message.replace(/^\d{3} /, "")).slice(0, 500);
  if (status === undefined) return new Fault("failed", said);
  const cause = `${code} ${type} ${said}`;
  const retryAfter = 1000 * (Number(headers?.get("retry-after")) || 0);
  if (NO_CREDIT.test(cause) || (status === 402 && !headers?.has("retry-after"))) {
    const fix = "Add credit or raise the key's limit, then run this again. Only what is missing will be asked for.";
    return new Refusal(`The account's quota is used up (${status}): ${said}`, fix, server);
  }
  if ([400, 403].includes(status) && MODERATION.test(cause)) return new Flagged(said, server);
  if (status === 401 || status === 403) {
    const problem = key.value ? `The server does not accept the key in ${key.variable}` : "The server wants an API key";
    const why = status === 403 ? ` (403): ${said}` : ".";
    return new Refusal(problem + why, `Set ${key.variable} to a key that may use this server and model.`, server);
  }
  if ([402, 408, 409, 429, 502, 503, 504].includes(status)) return new Fault("busy", `${status} ${said}`, retryAfter);
  // llama-server gives a 500 for this, though asking again cannot help.
  const hopeless = /image input is not supported/.test(said);
  return status >= 500 && !hopeless ? new Fault("failed", `${status} ${said}`) : new Rejection(status, said, server);
}

function causeOf(error: unknown): string {
  const {cause, code, message} = error as NodeJS.ErrnoException;
  return cause ? causeOf(cause) : (code ?? message);
}
