import type {Kind, Problem} from "../../src/lib/model/study.js";
import {Refusal} from "../../src/lib/refusal.js";
import {imageExtension} from "../../src/lib/store/images.js";
import {fingerprint} from "../study/sample-config.js";
import {BOXED, PROGRAM, type Template} from "../study/presets.js";

export type ContentPart = {type: "text"; text: string} | {type: "image_url"; image_url: {url: string}};
export interface Message {
  role: "system" | "user" | "assistant";
  content: string | ContentPart[];
}

/** Raw text, or a chat. A chat that ends with the assistant's words is continued from them. */
export type Prompt = string | Message[];

export type ImageReader = (name: string) => Promise<Uint8Array>;

const MESSAGES: Record<Kind, string> = {
  math: `{question}\n${BOXED}`,
  visual: `{question}\n${BOXED}`,
  code: PROGRAM,
  other: "{question}"
};

/** Refuses a problem that cannot be put to a model as it stands. */
export async function promptFor(problem: Problem, kind: Kind, template: Template, image: ImageReader): Promise<Prompt> {
  const where = `problem ${problem.id}`;
  if (!problem.question?.trim()) {
    throw new Refusal("It has no question.", "Give the benchmark a `problems` file that holds the questions.", where);
  }
  if (problem.missingImages?.length) {
    const missing = `Its image ${problem.missingImages.join(", ")} is missing or cannot be read.`;
    throw new Refusal(missing, "Put it beside the problem set, or leave the problem out.", where);
  }
  const fields: Record<string, string> = {question: withChoices(problem), format: programFormat(problem)};
  // One pass, by a function: a question may itself hold "$&" or "{format}".
  const text = (template.text ?? MESSAGES[kind]).replace(/\{(question|format)\}/g, (_, name) => fields[name]);
  const names = problem.images ?? [];
  if (names.length && !template.chat) {
    throw new Refusal("It has an image, which a raw template cannot carry.", "Use `template: chat`.", where);
  }
  // Tokenisers join a newline to the indent after it, so a bare newline would tell the model that the function is over.
  if (!template.chat) return kind === "code" && template.text!.endsWith("{question}") ? text.trimEnd() : text;
  if (kind === "visual" && !names.length && /<image\s?\d*>/.test(problem.question)) {
    throw new Refusal("Its question refers to an image, but it has none.", "Add the image to the problem set.", where);
  }
  const images = await Promise.all(names.map((name) => imagePart(name, image, where)));
  const user: Message = {role: "user", content: images.length ? placeImages(text, images) : text};
  return template.system === null ? [user] : [{role: "system", content: template.system}, user];
}

/** The same prompt, with the model's reply begun for it. */
export function withLeadIn(prompt: Prompt, leadIn: string): Prompt {
  return typeof prompt === "string" ? prompt + leadIn : [...prompt, {role: "assistant", content: leadIn}];
}

export function hasImages(prompt: Prompt): boolean {
  return typeof prompt !== "string" && prompt.some(({content}) => typeof content !== "string");
}

/** The words that a chat's reply was begun with, if any. */
export function leadInOf(prompt: Prompt): string {
  const last = typeof prompt === "string" ? undefined : prompt.at(-1);
  return last?.role === "assistant" && typeof last.content === "string" ? last.content : "";
}

/** Changes whenever what is asked changes. An image's name is its hash. */
export function askedHash({question, choices, images}: Problem): string {
  return fingerprint([question, choices, images]);
}

function withChoices({question, choices}: Problem): string {
  // Some sets have the options in the picture, and list only their letters.
  const letter = (i: number): string => String.fromCharCode(65 + i);
  if (!choices?.some((choice, i) => choice !== letter(i))) return question!;
  return `${question}\nChoices:\n${choices.map((choice, i) => `(${letter(i)}) ${choice}`).join("\n")}`;
}

/** LiveCodeBench calls a function where a problem has starter code, and feeds standard input where it has none. */
function programFormat({tests}: Problem): string {
  const starter = tests?.starter_code;
  return typeof starter === "string" && starter.trim()
    ? `Start from this code:\n\`\`\`python\n${starter}\n\`\`\``
    : "Read the input from standard input, and write the answer to standard output.";
}

async function imagePart(name: string, read: ImageReader, where: string): Promise<ContentPart> {
  const fix = "Restore it, or correct the problem set and run this again.";
  const bytes = await read(name).then(Buffer.from, () => {
    throw new Refusal(`Its image images/${name} is missing or cannot be read.`, fix, where);
  });
  const type = imageExtension(bytes)?.replace("jpg", "jpeg");
  if (!type) throw new Refusal(`images/${name} is not a PNG, JPEG, GIF or WebP image.`, fix, where);
  return {type: "image_url", image_url: {url: `data:image/${type};base64,${bytes.toString("base64")}`}};
}

/**
 * Each image goes where the text first says `<image1>`, and those with no mark go first. A mark with no image stays as
 * text: MathVision joins a problem's pictures into one, with those labels drawn on it.
 */
function placeImages(text: string, images: ContentPart[]): ContentPart[] {
  const unplaced = new Set(images);
  const parts: ContentPart[] = [];
  let from = 0;
  for (const mark of text.matchAll(/<image\s?(\d*)>/g)) {
    const image = mark[1] ? images[Number(mark[1]) - 1] : [...unplaced][0];
    if (!unplaced.delete(image)) continue;
    parts.push({type: "text", text: text.slice(from, mark.index)}, image);
    from = mark.index + mark[0].length;
  }
  parts.push({type: "text", text: text.slice(from)});
  return [...unplaced, ...parts.filter((part) => part.type !== "text" || part.text)];
}
