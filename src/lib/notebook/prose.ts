// A cell of prose as HTML. Its live values are empty places, which a page fills with nodes and never with markup.
import MarkdownIt from "markdown-it";
import {findFormulas} from "../text/formulas.js";
import {proseTemplate, type Hole} from "./holes.js";

const markdown = new MarkdownIt({html: true, typographer: true});
export const escapeHtml: (text: string) => string = markdown.utils.escapeHtml;

const renderFence = markdown.renderer.rules.fence;
markdown.renderer.rules.fence = (tokens, at, ...rest) => {
  const {info, content} = tokens[at];
  return info.trim() === "tex" ? `<p>${formulaHtml(content, true)}</p>` : (renderFence?.(tokens, at, ...rest) ?? "");
};

/** A browser would hide any other bare tag, and prose about traces is full of them: `<think>`, `<answer>`. */
const ELEMENTS = new Set(
  `a abbr article aside audio b big blockquote br button caption center circle cite code col colgroup dd defs del details
  dfn div dl dt em figcaption figure footer form g h1 h2 h3 h4 h5 h6 header hr i iframe img input ins kbd label li line
  mark math nav ol option p path picture pre q rect s samp script section select small span strong style sub summary sup
  svg table tbody td text textarea tfoot th thead time title tr tspan u ul var video wbr`.split(/\s+/)
);

function isUnknownTag(piece: string): boolean {
  const name = /^<\/?([a-z]\w*)\s*\/?>$/i.exec(piece)?.[1];
  return name !== undefined && !ELEMENTS.has(name.toLowerCase());
}

/** Markdown takes these for plain letters. */
const standIn = (index: number): string => `\uE000${index}\uE001`;
const STAND_INS = /\uE000(\d+)\uE001/g;

/** @param root The path from the page to the site's root. A link is read as from the folder `notebooks`. */
export function renderProse(source: string, root: string): {html: string; holes: Hole[]} {
  const {strings, holes} = proseTemplate(source);
  const parts = holes.map((hole, i) => ({html: `<span data-value="${i}">…</span>`, written: `\${${hole.source}}`}));
  let text = strings.reduce((joined, string, i) => joined + standIn(i - 1) + string);
  for (const {start, end, tex, display} of findFormulas(text).toReversed()) {
    if (tex.includes("\uE000")) continue;
    parts.push({html: formulaHtml(tex, display), written: text.slice(start, end)});
    text = text.slice(0, start) + standIn(parts.length - 1) + text.slice(end);
  }
  const tokens = markdown.parse(text, {});
  for (const link of tokens.flatMap(({children}) => children ?? []).filter(({type}) => type === "link_open"))
    link.attrSet("href", fromRoot(String(link.attrGet("href")), root));
  const html = markdown.renderer
    .render(tokens, markdown.options, {})
    .replace(/<[^>]*>|[^<]+/g, (piece) =>
      isUnknownTag(piece)
        ? escapeHtml(piece)
        : piece.replace(STAND_INS, (_, i) =>
            piece.startsWith("<") ? escapeHtml(parts[i]?.written ?? "") : (parts[i]?.html ?? "")
          )
    );
  return {html, holes};
}

function formulaHtml(tex: string, display: boolean): string {
  return `<span data-formula="${display ? "display" : "inline"}">${escapeHtml(tex)}</span>`;
}

function fromRoot(href: string, root: string): string {
  if (/^([a-z][\w+.-]*:|\/\/|[#?]|$)/i.test(href)) return href;
  const {pathname, search, hash} = new URL(href, "http://site/notebooks/");
  return root + pathname.replace(/(\/[\w-]+)(\.md)?$/, "$1.html").slice(1) + search + hash;
}
