// Putting back together what a server's reasoning parser took apart.
import type {Recipe} from "../study/sample-config.js";
import type {Prompt} from "./prompt.js";
import type {Replica} from "./replica.js";
import type {Choice} from "./reply.js";
import {detokenize, tokenize} from "./tokens.js";

export const THINK = "<think>";
const END_THINK = "</think>";
/** The end of a prompt that opens the thinking, as `<think>`, `<seed:think>` and `[THINK]` do. */
const OPENING = /(?<!\/[\w:]*)(?:think|thinking|thought)\W*$/i;

/** Thinking that was cut off is left open, so that a number in it is not taken for the answer. */
export function responseOf({reasoning, content, finish}: Choice): string {
  if (!reasoning) return content;
  return `${THINK}${reasoning}${content || finish === "stop" ? END_THINK : ""}${content}`;
}

/**
 * A parser that meets no `</think>` calls everything reasoning, even from a model that never began to think. Such
 * text is moved back to the content. Where the tokens cannot be read, a response that ended by itself is taken for an
 * answer, and one that was cut off for thinking.
 */
export async function restoreAnswer(choice: Choice, replica: Replica, recipe: Recipe, prompt: Prompt): Promise<Choice> {
  const {reasoning, content, finish, ids} = choice;
  if (!reasoning || content) return choice;
  const written = ids ? await detokenize(replica, recipe.model, ids) : null;
  if (written !== null && marksThinking(written, reasoning)) return choice;
  if (finish !== "stop") {
    const asked = written === null ? null : await tokenize(replica, recipe, prompt);
    const end = asked && (await promptEnd(replica, recipe.model, asked));
    if (end === null || OPENING.test(end)) return choice;
  }
  return {...choice, reasoning: "", content: reasoning};
}

/** The text of a prompt's last tokens, in which a chat template may open the thinking. */
export function promptEnd(replica: Replica, model: string, prompt: number[]): Promise<string | null> {
  return detokenize(replica, model, prompt.slice(-8));
}

/** Models open their thinking with many different marks, so any that the parser removed counts. */
function marksThinking(written: string, reasoning: string): boolean {
  return written.includes(END_THINK) || !written.trimStart().startsWith(reasoning.trim().slice(0, 16));
}
