// Finds the program in a response: a fenced block, or the bare text.
import type {Span} from "../types.js";
import {thinkingSections} from "../../text/thinking.js";
import type {Tests} from "./forms.js";

export interface Program extends Span {
  /** Whether it is the body of the function that the prompt begins. */
  continues: boolean;
  fenced: boolean;
}

interface Block extends Span {
  language: string;
}

const PYTHON = /^(py|python)\d?$/;

/** The program, or why there is none. */
export function extractProgram(response: string, {form, row}: Tests): Program | string {
  const last = thinkingSections(response).at(-1);
  if (!last) return "the response is empty";
  if (last.thinking) return last.thinking === "open" ? "the thinking never ends" : "nothing follows the thinking";
  const entry = form === "livecodebench" ? methodName(row.metadata) : String(row.entry_point);
  const defines = (text: string): boolean => !!entry && definition(entry).test(text);
  const hasHead = form !== "livecodebench" && defines(String(row.prompt ?? ""));
  const isBody = (text: string): boolean => hasHead && /^\s/.test(firstLine(text)) && !defines(firstLine(text));
  const program = ({text, start, end}: Span, fenced: boolean): Program => {
    const continues = isBody(text);
    return {text: continues ? text : text.replace(/^\s+/, ""), start, end, continues, fenced};
  };

  const text = response.slice(last.start, last.end);
  // A base model may go on from a prompt that opened a fence, and so write only the closing one.
  const head = text.split(/^```/m, 1)[0];
  const bare = {text: head, start: last.start, end: last.start + head.length};
  const blocks = fencedBlocks(text, last.start);
  const opens = /^```[ \t]*\w/.test(text.slice(head.length)) || head.trimEnd().endsWith(":");
  const isCode = defines(head.split("```", 1)[0]) || (isBody(head) && /^(\t| {2})/.test(firstLine(head)));
  if (blocks.length === 0 || (isCode && !(opens && blocks.some((block) => defines(block.text))))) {
    return head.trim() ? program(bare, false) : "the code block is empty";
  }

  const filled = blocks.filter((block) => block.text.trim());
  const labelled = filled.filter(({language}) => PYTHON.test(language));
  const possible = filled.filter(({language}) => !language || PYTHON.test(language));
  const block = possible.filter((each) => defines(each.text)).at(-1) ?? labelled.at(-1) ?? possible.at(-1);
  if (block) return program(block, true);
  if (filled.length > 0) return "no code block is in Python";
  return head.trim() ? program(bare, false) : "the code block is empty";
}

/** A block that is never closed runs to the end. One inside a list loses the list's indentation. */
function fencedBlocks(text: string, offset: number): Block[] {
  const blocks: Block[] = [];
  const opening = /(?:^( *)|(?<=[^`\n]))(`{3,}) ?([\w+#-]*)[ \t]*\r?\n/gm;
  for (let open; (open = opening.exec(text));) {
    const [, indent = "", fence, language] = open;
    const closing = new RegExp(`^ {0,${indent.length + 3}}${fence}+|(?<=[^\`\\s])${fence}[ \\t]*$`, "gm");
    const start = (closing.lastIndex = opening.lastIndex);
    const close = closing.exec(text);
    const end = close?.index ?? text.length;
    opening.lastIndex = close ? closing.lastIndex : end;
    const body = text.slice(start, end).replace(new RegExp(`^ {0,${indent.length}}`, "gm"), "");
    blocks.push({text: body, start: offset + start, end: offset + end, language: language.toLowerCase()});
  }
  return blocks;
}

/** The first line that is neither blank nor a comment. */
function firstLine(text: string): string {
  return /^[ \t]*[^\s#].*/m.exec(text)?.[0] ?? "";
}

function definition(name: string): RegExp {
  return new RegExp(`^[ \\t]*def +${name.replace(/[^\p{L}\p{N}_]/gu, "")} *\\(`, "mu");
}

function methodName(metadata: unknown): string | undefined {
  return /"func_name"\s*:\s*"(\w+)"/.exec(String(metadata))?.[1];
}
