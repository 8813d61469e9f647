import type {Span} from "../../src/lib/grading/types.js";
import type {Opinion} from "../../src/lib/labels/label.js";
import type {Client} from "../sampling/client.js";
import {Rejection} from "../sampling/faults.js";
import type {Message} from "../sampling/prompt.js";
import {readChoices, type Reply} from "../sampling/reply.js";
import {RESPONSE_FORMAT, readOpinion} from "./prompt.js";

/** A vote is asked for this many times, each with a seed of its own, before its trace is given up. */
export const TRIES = 3;

export interface Asking {
  model: string;
  temperature: number;
  maxTokens: number;
}

/** Why one trace cannot be judged. The others go on. */
export class Unjudged extends Error {}

/** Gives a function that gets one vote. It sends only fields of OpenAI's own API, so that any server will do. */
export function asker(
  client: Client,
  {model, temperature, maxTokens}: Asking
): (messages: Message[], steps: Span[], seed: number) => Promise<Opinion> {
  let takesSchema = true;

  async function send(messages: Message[], seed: number): Promise<Reply> {
    const format = takesSchema ? {response_format: RESPONSE_FORMAT} : null;
    const body = {model, messages, temperature, seed, max_completion_tokens: maxTokens, ...format};
    try {
      return await client.request((replica) => replica.post<Reply>("/chat/completions", body));
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      if (/context (length|size)/i.test(error.said))
        throw new Unjudged("too long for the judge's context, with --max-tokens added");
      if (!format || !/response_format|json_schema/i.test(error.said)) throw error;
      takesSchema = false;
      client.warn("The server takes no JSON schema, so only the prompt asks for JSON.");
      return send(messages, seed);
    }
  }

  return async (messages, steps, seed) => {
    let cutOff = false;
    for (let attempt = 0; attempt < TRIES; attempt++) {
      const [{content, finish}] = readChoices([await send(messages, seed + attempt)], 1);
      const opinion = finish === "stop" && readOpinion(content, steps);
      if (opinion) return opinion;
      cutOff = finish === "length";
    }
    throw new Unjudged(cutOff ? "the reply was cut off: raise --max-tokens" : "the reply held no judgement");
  };
}
