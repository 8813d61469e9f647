// A model's Markdown as DOM. It is built node by node from the parser's tokens and never passes through HTML, and it
// has no links, images or tags, so nothing in it can act. Every piece of text is traced back to its place in the
// source, which is what lets marks land on it.
import MarkdownIt from "markdown-it";
import {findFormulas} from "../../lib/text/formulas.js";
import {writeCode} from "./code.js";
import {formulaNode} from "./formula.js";
import type {MarkedText} from "./marks.js";

export {writeCode};

const parser = new MarkdownIt("zero").enable(["table", "fence", "blockquote", "hr", "list", "heading"]);
parser.enable(["newline", "backticks", "emphasis"]);

type Token = ReturnType<typeof parser.parse>[number];

/** Stands for a character that the parser must take as a plain letter. */
const MASK = "\ue000";
/** Underscores, stars that multiply or raise to a power, and TeX's ``quotes'': as markup they would vanish. */
const NOT_MARKUP = /[_\0]|(?<=[\w)\]])\*+(?=[\w(-])|\\\||(?<!`)``(?!`)/g;

export function writeMarkdown(into: HTMLElement, source: MarkedText, from: number, to: number): void {
  const text = source.text.slice(from, to);
  const formulas = findFormulas(text);
  const masked = mask(text, formulas);
  const lineStarts = [0, ...Array.from(masked.matchAll(/\n/g), ({index}) => index + 1)];
  const lineStart = (line: number) => lineStarts[line] ?? text.length;
  const open: HTMLElement[] = [into];
  const add = (tag: string) => open.at(-1)!.appendChild(document.createElement(tag));
  let cursor = 0;
  let blockEnd = 0;
  let next = 0;

  function write(parent: HTMLElement, start: number, end: number): void {
    for (; next < formulas.length && formulas[next].start < end; next++) {
      const formula = formulas[next];
      writeProse(parent, start, formula.start);
      const node = formulaNode(formula, text.slice(formula.start, formula.end));
      parent.append(source.around(node, from + formula.start, from + formula.end));
      start = formula.end;
    }
    writeProse(parent, start, end);
    cursor = end;
  }

  /** Outside code, TeX's `\$5` and `20\%` lose their backslash. */
  function writeProse(parent: HTMLElement, start: number, end: number): void {
    let written = start;
    for (const {index} of parent.matches("code") ? [] : text.slice(start, end).matchAll(/(?<!\\)\\[$%]/g)) {
      source.write(parent, from + written, from + start + index);
      written = start + index + 1;
    }
    source.write(parent, from + written, from + end);
  }

  /** The parser drops a few things, such as a table's extra cells. A reader must still see them. */
  function skipTo(position: number): void {
    if (/[\p{L}\p{N}\ue000]/u.test(masked.slice(cursor, position))) write(open.at(-1)!, cursor, position);
    cursor = Math.max(cursor, position);
  }

  function fence({map, info, content}: Token): void {
    skipTo(lineStart(map![0]));
    const lines = content ? content.replace(/\n$/, "").split("\n").length : 0;
    const [start, end] = [lineStart(map![0] + 1), lineStart(map![0] + 1 + lines)];
    const block = Object.assign(add("pre"), {tabIndex: 0});
    // Only a language's name belongs after the fence. Anything more is the model's text.
    const named = /^[\w+#-]{0,12}$/.test(
      text
        .slice(cursor, start)
        .replace(/^[\s>]*[`~]+/, "")
        .trim()
    );
    writeCode(block, source, from + (named ? start : cursor), from + end, info.trim());
    while (formulas[next]?.start < end) next++;
    cursor = end;
  }

  function visit(token: Token): void {
    if (token.map) blockEnd = lineStart(token.map[1]);
    if (token.children) token.children.forEach(visit);
    else if (token.type === "fence") fence(token);
    else if (token.type === "text" || token.type === "code_inline") {
      // Inside backticks a line break has become a space, and the text may not be there as it stands.
      const start = masked.indexOf(token.content, cursor);
      if (!token.content || start < 0 || start + token.content.length > blockEnd) return;
      skipTo(start);
      write(token.type === "text" ? open.at(-1)! : add("code"), start, start + token.content.length);
    } else if (token.hidden) return;
    else if (token.nesting === 0) add(token.tag);
    else if (token.nesting < 0) open.pop();
    else {
      if (token.type === "list_item_open" && token.info) {
        const start = masked.indexOf(token.info + token.markup, Math.max(cursor, lineStart(token.map![0])));
        skipTo(start);
        cursor = start + token.info.length;
      }
      // A trace's headings are not the page's.
      const element = add(token.type === "heading_open" ? "p" : token.tag);
      if (token.type === "heading_open") element.className = "heading";
      if (token.type === "table_open") element.tabIndex = 0;
      // The marker may have been a plus sign, or the number of a step.
      if (token.type === "list_item_open")
        element.style.listStyleType = `"${token.info}${token.markup.replace(/[-*]/, "•")} "`;
      open.push(element);
    }
  }

  parser.parse(masked, {}).forEach(visit);
  skipTo(text.length);
}

/** The text at the same length, with what is not Markdown hidden. */
function mask(text: string, formulas: {start: number; end: number}[]): string {
  let masked = "";
  for (const {start, end} of formulas) masked += text.slice(masked.length, start) + MASK.repeat(end - start);
  masked += text.slice(masked.length);
  return masked
    .replace(NOT_MARKUP, (hidden) => MASK.repeat(hidden.length))
    .replaceAll("\r\n", " \n")
    .replaceAll("\r", "\n");
}
