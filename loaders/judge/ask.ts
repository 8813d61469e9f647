import type {Span} from "../../src/lib/grading/types.js";
import type {Guidelines} from "../../src/lib/labels/guidelines.js";
import type {Opinion} from "../../src/lib/labels/label.js";
import type {Client} from "../sampling/client.js";
import type {Body} from "../sampling/dialect.js";
import {Flagged, Rejection} from "../sampling/faults.js";
import type {Message} from "../sampling/prompt.js";
import {brokenOff, isEnding, readChoices, type Choice} from "../sampling/reply.js";
import {readOpinion, responseFormat} from "./prompt.js";

/** A vote is asked for this many times, each with a seed of its own, before its trace is given up. */
export const TRIES = 3;

export interface Asking {
  model: string;
  temperature: number;
  maxTokens: number;
}

/** Why one trace cannot be judged. The others go on. */
export class Unjudged extends Error {}

const TOO_LONG = "too long for the judge's context, with --max-tokens added";
const FLAGGED = "the server's moderation refused it";

/** One vote. */
export function askOpinion(
  client: Client,
  asking: Asking,
  {messages, steps, seed, asked}: {messages: Message[]; steps: Span[]; seed: number; asked: Guidelines}
): Promise<Opinion> {
  return askUntilRead(client, asking, {messages, seed, format: responseFormat(asked)}, (reply) =>
    readOpinion(reply, steps, asked)
  );
}

/** The request has only fields of OpenAI's own API, so that any server will do. */
export async function askUntilRead<T>(
  client: Client,
  {model, temperature, maxTokens}: Asking,
  {messages, seed, format}: {messages: Message[]; seed: number; format: object},
  read: (reply: string) => T | null
): Promise<T> {
  const body = {model, messages, temperature, max_tokens: maxTokens, response_format: format};
  let cutOff = false;
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const {content, reasoning, finish} = await send(client, {...body, seed: seed + attempt});
    // A reasoning parser leaves no content from a model that does not think.
    const found = finish === "stop" && read(content || reasoning);
    if (found) return found;
    cutOff = finish === "length";
  }
  throw new Unjudged(cutOff ? "the reply was cut off: raise --max-tokens" : "the reply held no judgement");
}

/** A reply that the model itself ended. The server's failures are retried by the client, and cost the vote no try. */
async function send(client: Client, body: Body): Promise<Choice> {
  try {
    return await client.request(async (replica) => {
      const {software, context} = replica.info;
      const replies = await client.dialect.complete(replica, body);
      const [choice] = readChoices(replies, 1);
      if (choice.finish === "content_filter") throw new Unjudged(FLAGGED);
      if (!isEnding(choice.finish)) throw brokenOff(choice);
      // Ollama drops whatever does not fit, and answers as if it had read it all.
      const used = (replies[0].usage?.prompt_tokens ?? 0) + (choice.tokens ?? 0);
      if (software === "ollama" && used >= (context ?? Infinity)) throw new Unjudged(TOO_LONG);
      return choice;
    });
  } catch (error) {
    if (error instanceof Flagged) throw new Unjudged(FLAGGED);
    if (error instanceof Rejection && /context (length|size)/i.test(error.said)) throw new Unjudged(TOO_LONG);
    throw error;
  }
}
