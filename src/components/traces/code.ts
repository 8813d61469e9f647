import hljs from "highlight.js/lib/core";
import cpp from "highlight.js/lib/languages/cpp";
import python from "highlight.js/lib/languages/python";
import type {MarkedText} from "./marks.js";

hljs.registerLanguage("python", python);
hljs.registerLanguage("cpp", cpp);

/** Highlighting more than this would stall the page. */
const LONGEST = 20_000;

/** Writes a stretch of code, highlighted where its language is known. */
export function writeCode(into: HTMLElement, source: MarkedText, start: number, end: number, language: string): void {
  if (end - start > LONGEST || !hljs.getLanguage(language)) return source.write(into, start, end);
  const {value} = hljs.highlight(source.text.slice(start, end), {language, ignoreIllegals: true});
  // The highlighter's HTML is read only for its classes and lengths. The text comes from the source.
  let parent = into;
  for (const [piece, className] of value.matchAll(/<span class="([^"]*)">|<\/span>|[^<]+/g)) {
    if (className) parent = parent.appendChild(Object.assign(document.createElement("span"), {className}));
    else if (piece === "</span>") parent = parent.parentElement!;
    else source.write(parent, start, (start += piece.replace(/&[^;]+;/g, "&").length));
  }
}
