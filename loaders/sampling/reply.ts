// A server's reply, whole or streamed, as samples.
import {Fault} from "./faults.js";

export interface Logprobs {
  /** Completions from vLLM. */
  tokens?: string[];
  token_logprobs?: (number | null)[];
  top_logprobs?: (Record<string, number> | null)[];
  /** Chat, and everything from llama-server. */
  content?: {logprob: number; top_logprobs: {logprob: number}[]}[] | null;
}

interface Said {
  content?: string | null;
  reasoning?: string | null;
  reasoning_content?: string | null;
}

export interface Reply {
  choices?: {
    index: number;
    text?: string;
    message?: Said;
    delta?: Said;
    finish_reason?: string | null;
    token_ids?: number[] | null;
    /** SGLang's name for them in a chat. */
    response_token_ids?: number[] | null;
    logprobs?: Logprobs | null;
  }[];
  usage?: {prompt_tokens?: number; completion_tokens?: number} | null;
  system_fingerprint?: string | null;
}

export interface Choice {
  content: string;
  reasoning: string;
  /** Null where the choice never ended. */
  finish: string | null;
  tokens?: number;
  ids?: number[];
  logprobs?: Logprobs;
}

/** The `n` choices of a whole reply, or of a stream's chunks, in which they are interleaved. */
export function readChoices(chunks: Reply[], n: number): Choice[] {
  const choices = Array.from({length: n}, (): Choice => ({content: "", reasoning: "", finish: null}));
  for (const {choices: pieces, usage} of chunks) {
    for (const piece of Array.isArray(pieces) ? pieces : []) {
      const choice = choices[piece.index];
      if (!choice) continue;
      const said = piece.message ?? piece.delta;
      choice.content += piece.text ?? said?.content ?? "";
      choice.reasoning += said?.reasoning ?? said?.reasoning_content ?? "";
      choice.finish = piece.finish_reason ?? choice.finish;
      if (piece.logprobs) choice.logprobs = piece.logprobs;
      const ids = piece.token_ids ?? piece.response_token_ids;
      if (ids) choice.ids = [...(choice.ids ?? []), ...ids];
      // `usage` sums the choices on vLLM and counts one of them on llama-server, so it serves only for a lone choice.
      if (choice.ids) choice.tokens = choice.ids.length;
      else if (pieces!.length === 1 && usage) choice.tokens = usage.completion_tokens;
    }
    if (n === 1 && usage) choices[0].tokens ??= usage.completion_tokens;
  }
  return choices;
}

/** Anything else, such as `abort`, is the server's doing and not the model's, though it comes with status 200. */
export function isEnding(finish: string | null): finish is string {
  return ["stop", "length", "repetition", "tool_calls"].includes(finish ?? "");
}

export function brokenOff({finish}: Choice): Fault {
  return new Fault("failed", `a response ended with ${finish ?? "no finish reason"}`);
}
