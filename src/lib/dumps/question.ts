// Taking a question out of the prompt that wraps it.
import {parseLiteral} from "./containers/python.js";
import {isChat, messageText, roleOf, toText} from "./values.js";

/** How chat templates open and close a user's turn: ChatML, Llama 3, DeepSeek, Gemma, Mistral, and ChatML as verl logs it. */
const TURNS: [open: string, close: RegExp][] = [
  ["<|im_start|>user\n", /<\|im_end\|>/],
  ["<|start_header_id|>user<|end_header_id|>", /<\|eot_id\|>/],
  ["<｜User｜>", /<｜Assistant｜>/],
  ["<start_of_turn>user\n", /<end_of_turn>/],
  ["[INST]", /\[\/INST\]/],
  ["\nuser\n", /\nassistant\n/]
];

/** Sentences that harnesses put before or after every question. */
const INSTRUCTIONS = [
  /^A conversation between User and Assistant\.[^]{0,800}?\sUser: /,
  /\sAssistant:[^\n]{0,80}(\n<think>)?$/,
  /^Solve the following (math )?problem[^\n]{0,400}\n\n/,
  /Remember to put your answer on its own line after "Answer:"\.$/,
  /Please reason step by step, and put your final answer within \\boxed\{+\}+\.?/,
  /(Let's think step by step and|Please) output the final answer (within \\boxed\{\}|after "####")\.$/
];

/** The last user turn, less the usual instructions. What is not recognised is kept. */
export function unwrapPrompt(prompt: unknown): string | undefined {
  const value = typeof prompt === "string" && /^\[\{['"]/.test(prompt) ? (parseLiteral(prompt) ?? prompt) : prompt;
  const whole = isChat(value)
    ? messageText(value.findLast((message) => roleOf(message) === "user") ?? value[0])
    : toText(value);
  if (whole === undefined) return undefined;
  let text = whole;
  for (const [open, close] of TURNS) {
    const start = `\n${text}`.lastIndexOf(open);
    const turn = start < 0 ? "" : text.slice(start - 1 + open.length);
    const end = turn.search(close);
    if (end < 0) continue;
    text = turn.slice(0, end);
    break;
  }
  for (const instruction of INSTRUCTIONS) text = text.trim().replace(instruction, "");
  text = text.trim();
  // With worked examples before the question, the first label is not the question's.
  const labelled = /^(?:Question|Problem):([^]*)\n(?:Answer|Solution):(?: Let's think step by step\.)?$/.exec(text);
  if (labelled) text = labelled[1].split(/\n\n(?:Question|Problem):/).at(-1)!;
  return text.trim() || whole;
}
