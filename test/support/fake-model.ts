// The tokeniser and the probabilities of the fake server's model. Both are made up.

export const BOS = 1;
const pieces: Buffer[] = [Buffer.from("</s>"), Buffer.from("<s>")];
const ids = new Map(pieces.map((piece, id) => [piece.toString("latin1"), id]));

/** Words and special tokens are one token each. Anything else is a token a byte, so characters get split. */
export function encode(text: string): number[] {
  const bytes = Buffer.from(text).toString("latin1");
  return (bytes.match(/<\|\w+\|>|<\/?s>| ?[A-Za-z]+|[^]/g) ?? []).map((piece) => {
    if (!ids.has(piece)) ids.set(piece, pieces.push(Buffer.from(piece, "latin1")) - 1);
    return ids.get(piece)!;
  });
}

export const decode = (tokens: number[]) => Buffer.concat(tokens.map((id) => pieces[id])).toString();

export const isSpecial = (id: number) => /^(<\|\w+\|>|<\/?s>)$/.test(decode([id]));

/** What the model gives any token, wherever it stands: −0.5 for a word, and −2 for anything else. */
export const defaultLogprob = (token: string) => (/[A-Za-z]/.test(token) ? -0.5 : -2);

/** The k likeliest next tokens have probabilities 1/2, 1/4, 1/8… before any temperature. */
export function topLogprobs(k: number, temperature = 1): number[] {
  const ratio = 0.5 ** (1 / temperature);
  return Array.from({length: k}, (_, i) => Math.log((1 - ratio) * ratio ** i));
}

export function chatText(body): string {
  const text = ({content}) =>
    typeof content === "string" ? content : content.map((part) => part.text ?? "<|image|>".repeat(64)).join("");
  const turns = body.messages.map((message) => `<|im_start|>${message.role}\n${text(message)}`).join("<|im_end|>\n");
  const thinking = body.chat_template_kwargs?.enable_thinking ? "<think>\n" : "";
  return body.continue_final_message ? turns : `${turns}<|im_end|>\n<|im_start|>assistant\n${thinking}`;
}

/** As vLLM's deepseek_r1 parser: everything is reasoning until a `</think>`. */
export function parseThinking(output: string) {
  const [reasoning, text = ""] = output.replace(/^[^]*?<think>/, "").split("</think>");
  return {reasoning, text};
}
