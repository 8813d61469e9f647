import {html} from "htl";
import {thinkingSections, type Section} from "../../lib/text/thinking.js";
import {plural} from "../ui/format.js";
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
export function traceText(text: string, {marks = [], raw, code, unfold}: TextOptions = {}): HTMLElement {
  const source = new MarkedText(text, marks);
  const element = html`<div class="trace-text"></div>`;
  const writeRaw = () => {
    element.classList.add("raw");
    source.write(element, 0, text.length);
  };
  const render = ({writeCode, writeMarkdown}: Renderer) => {
    const write = (into: HTMLElement, {start, end, thinking}: Section) => {
      if (code && !thinking && !text.slice(start, end).includes("```")) {
        writeCode(into.appendChild(html`<pre tabindex="0"></pre>`), source, start, end, "python");
      } else writeMarkdown(into, source, start, end);
    };
    for (const section of thinkingSections(text)) {
      if (!section.thinking) write(element, section);
      else element.append(folded(source, section, unfold || section.thinking === "open", write));
    }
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

/** Its content is built when it is first opened. */
function folded(
  source: MarkedText,
  section: Section,
  open: boolean,
  write: (into: HTMLElement, section: Section) => void
): HTMLElement {
  const {start, end, thinking} = section;
  const marked = source.touching(start, end).length;
  const facts = [
    plural(end - start, "character"),
    marked && plural(marked, "mark"),
    thinking === "open" && "never closed"
  ];
  const details = html`<details class="thinking" open=${open}>
    <summary>Thinking · ${facts.filter(Boolean).join(" · ")}</summary>
  </details>`;
  if (open) write(details, section);
  else details.addEventListener("toggle", () => write(details, section), {once: true});
  return details;
}

/** A DOM without layout, as in a unit test, loads no stylesheets. */
function inBrowser(): boolean {
  return "fonts" in document;
}
