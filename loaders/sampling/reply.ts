// A server's reply, whole or streamed, as samples.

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
    logprobs?: Logprobs | null;
  }[];
  usage?: {prompt_tokens?: number; completion_tokens?: number} | null;
}

export interface Choice {
  content: string;
  reasoning: string;
  /** Null where the choice never ended. */
  finish: string | null;
  tokens?: number;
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
      // `usage` sums the choices on vLLM and counts one of them on llama-server, so it serves only for a lone choice.
      if (piece.token_ids) choice.tokens = (choice.tokens ?? 0) + piece.token_ids.length;
      else if (pieces!.length === 1 && usage) choice.tokens = usage.completion_tokens;
    }
    if (n === 1 && usage) choices[0].tokens ??= usage.completion_tokens;
  }
  return choices;
}

/** Thinking that was cut off is left open, so that a number in it is not taken for the answer. */
export function responseOf({reasoning, content, finish}: Choice): string {
  if (!reasoning) return content;
  return `<think>${reasoning}${content || finish === "stop" ? "</think>" : ""}${content}`;
}
