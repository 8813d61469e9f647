/** How a problem is put to a model: as raw text, or as chat messages that the server wraps. */
export interface Template {
  chat: boolean;
  /** Holds `{question}`. In a chat it is the user's message, and null leaves it to the benchmark's kind. */
  text: string | null;
  system: string | null;
  stop: string[];
}

export const BOXED = "Please reason step by step, and put your final answer within \\boxed{}.";
export const PROGRAM = "Solve this problem in Python. Give the whole program in one Markdown code block.\n\n{question}";

// The paper's harness also stops at the bare words "user" and "assistant", which cuts ordinary text.
const QWEN_STOP = ["</s>", "<|im_end|>", "<|endoftext|>"];

/** A continuation has ended once it starts on tests, or leaves its code block. */
const CODE_STOP = ["\nif __name__", "\nprint(", "\nassert ", "\n```"];

function chatMl(system: string, user: string): string {
  return `<|im_start|>system\n${system}<|im_end|>\n<|im_start|>user\n${user}<|im_end|>\n<|im_start|>assistant\n`;
}

const raw = (text: string, stop: string[]): Template => ({chat: false, text, system: null, stop});
const chat = (text: string | null): Template => ({chat: true, text, system: null, stop: []});

/** A preset's wording is part of its samples' origin: to change one, add another under a new name. */
export const PRESETS: Record<string, Template> = {
  chat: chat(null),
  "qwen-boxed": raw(chatMl("You are a helpful assistant.", `{question}\n${BOXED}`), QWEN_STOP),
  "qwen25-math-cot": raw(chatMl(BOXED, "{question}"), QWEN_STOP),
  abel: raw("Question:\n{question}\nAnswer:\nLet's think step by step.\n", ["</s>", "\nQuestion:"]),
  humaneval: raw("{question}", [...CODE_STOP, "\ndef ", "\nclass "]),
  "humaneval+": chat(
    "Complete this Python function. Give all of it in one Markdown code block.\n\n```python\n{question}\n```"
  ),
  "mbpp+": chat("Write a Python function for this task. Give it in one Markdown code block.\n\n{question}"),
  "mbpp+-base": raw("{question}\n", CODE_STOP),
  livecodebench: chat(`${PROGRAM}\n\n{format}`)
};
