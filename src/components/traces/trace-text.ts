import {html} from "htl";
import {findFormulas} from "../../lib/text/formulas.js";
import {copiesIn, findLoops, repeatsIn} from "../../lib/text/loops.js";
import type {Passage} from "../../lib/text/passages.js";
import {thinkingSections, type Section} from "../../lib/text/thinking.js";
import {count, plural} from "../ui/format.js";
import {loadKatexStyle} from "./katex-style.js";
import {MarkedText, type Mark} from "./marks.js";

export type {Mark};

export interface TextOptions {
  marks?: readonly Mark[];
  /** Exactly as written. In Markdown a formula is marked whole, so marks for single tokens belong here. */
  raw?: boolean;
  /** Whether a text with no fenced block is itself a program. */
  code?: boolean;
  /** Whether `<think>` sections start open. */
  unfold?: boolean;
  /** False for a text that no model wrote, such as a question: its `<think>` is only a word, and nothing is folded. */
  folds?: boolean;
}

export interface TraceText extends HTMLElement {
  /** Unfolds a passage, and says where it is. Null if none of it is shown, as with the stars of bold text. */
  reveal(passage: Passage): Range | null;
}

type Renderer = typeof import("./markdown.js");

let renderer: Renderer | undefined;
let arriving: Promise<Renderer> | undefined;

/** Fetches Markdown, KaTeX and the highlighter. After that, `traceText` is complete when it returns. */
export function loadRenderer(): Promise<Renderer> {
  arriving ??= Promise.all([import("./markdown.js"), inBrowser() && loadKatexStyle()]).then(
    ([module]) => (renderer = module)
  );
  return arriving;
}

/** Text from a dump, as Markdown with formulas or raw. Nothing in it can act. */
export function traceText(text: string, {marks = [], raw, code, unfold, folds = true}: TextOptions = {}): TraceText {
  const source = new MarkedText(text, marks);
  const element = html<TraceText>`<div class="trace-text"></div>`;
  const made: (Passage & {open(): void})[] = [];

  /** Its content is built when it is first opened. */
  function fold(kind: string, passage: Passage, words: string[], fill: (into: HTMLElement) => void) {
    const marked = source.touching(passage.start, passage.end).length;
    const summary = [...words, ...(marked ? [plural(marked, "mark")] : [])].join(" · ");
    const details = html<HTMLDetailsElement>`<details class=${kind}><summary>${summary}</summary></details>`;
    const build = () => details.children.length === 1 && fill(details);
    const open = () => void ((details.open = true), build());
    details.addEventListener("toggle", build);
    made.push({...passage, open});
    return {details, open};
  }

  function render({writeCode, writeMarkdown}: Renderer): void {
    const write = (into: HTMLElement, {start, end, thinking}: Section): void => {
      const part = text.slice(start, end);
      if (code && !thinking && !part.includes("```"))
        return writeCode(into.appendChild(html`<pre tabindex="0"></pre>`), source, start, end, "python");
      let written = start;
      for (const loop of folds ? findLoops(part) : []) {
        const within = repeatsIn(part, loop);
        if (isEnclosed(part, within.start)) continue;
        const repeats = {start: start + within.start, end: start + within.end};
        const words = [`A loop: the same text ${count(copiesIn(loop))} times`, sizeOf(repeats)];
        writeMarkdown(into, source, written, repeats.start);
        into.append(
          fold("loop", repeats, words, (to) => writeMarkdown(to, source, repeats.start, repeats.end)).details
        );
        written = repeats.end;
      }
      writeMarkdown(into, source, written, end);
    };
    const sections: Section[] = folds ? thinkingSections(text) : [{start: 0, end: text.length, thinking: false}];
    for (const section of sections) {
      if (!section.thinking) {
        write(element, section);
        continue;
      }
      const unclosed = section.thinking === "open";
      const words = ["Thinking", sizeOf(section), ...(unclosed ? ["never closed"] : [])];
      const {details, open} = fold("thinking", section, words, (into) => write(into, section));
      if (unfold || unclosed) open();
      element.append(details);
    }
  }

  function writeRaw(): void {
    element.classList.add("raw");
    source.write(element, 0, text.length);
  }

  element.reveal = ({start, end}) => {
    // Opening one fold adds those within it to the list.
    for (const each of made) if (each.start < end && start < each.end) each.open();
    return source.rangeOf(start, end);
  };
  if (raw) writeRaw();
  else if (renderer) render(renderer);
  else {
    element.setAttribute("aria-busy", "true");
    void loadRenderer()
      .then(render, writeRaw)
      .finally(() => element.removeAttribute("aria-busy"));
  }
  return element;
}

function sizeOf({start, end}: Passage): string {
  return plural(end - start, "character");
}

/** Whether a place is inside a formula or a block of code that closes later. A fold there would break it. */
function isEnclosed(text: string, at: number): boolean {
  if (findFormulas(text).some(({start, end}) => start < at && at < end)) return true;
  return text.slice(0, at).split("```").length % 2 === 0 && text.includes("```", at);
}

/** A DOM without layout, as in a unit test, loads no stylesheets. */
function inBrowser(): boolean {
  return "fonts" in document;
}
