// A study's HTML files, made from the prebuilt pages by filling in their navigation, and a notebook's prose.
import {readFile} from "node:fs/promises";
import {join} from "node:path";
import {parseNotebook, type Cell} from "../../src/lib/notebook/document.js";
import {escapeHtml, renderProse} from "../../src/lib/notebook/prose.js";
import {EMBEDDED_ID, type Embedded} from "../../src/lib/notebook/protocol.js";
import type {NotebookFile} from "../notebooks/files.js";
import {BUNDLED_STUDY} from "../package.js";
import type {StudyConfig} from "../study/config.js";
import {layOut, type Layout, type Page} from "./layout.js";
import {groupedHtml, linksHtml, type Link} from "./navigation.js";
import {builtPages} from "./pages.js";

const NOTEBOOK_PAGE = "notebook.html";
const NAVIGATION = /(<nav aria-label="Pages">)(.*?)(<\/nav>)/s;

export interface SiteOptions {
  /** Under `passk serve` no page is left out, and the Notebook page is always listed. */
  serving?: Pick<Embedded, "served">;
}

/** A function for each HTML file's text, by its path in the site. */
export async function siteHtml(
  study: {dir: string; config: StudyConfig},
  notebooks: NotebookFile[],
  {serving}: SiteOptions = {}
): Promise<Map<string, () => Promise<string>>> {
  const read = (file: string): Promise<string> => readFile(join(builtPages(), file), "utf8");
  const builtIn = pagesIn(await read(NOTEBOOK_PAGE));
  const layout = layOut(builtIn, notebooks, study.config.site ?? {}, study.dir !== BUNDLED_STUDY);
  const leftOut = serving ? [] : layout.leftOut;
  if (serving) layout.navigation.push(...layout.leftOut.filter(({from}) => from === NOTEBOOK_PAGE));
  // An author who lists the pages has chosen their order.
  const navigation = study.config.site?.pages ? linksHtml : groupedHtml;
  const report = layout.pages.find(({from}) => from === "index.html")?.file.replace(/\.html$/, "");

  async function render(page: Page): Promise<string> {
    const {from, file, title} = page;
    const root = file.includes("/") ? "../" : "./";
    let html = await read(typeof from === "string" ? from : NOTEBOOK_PAGE);
    // Every path in a built page starts so, in its tags and in its script.
    html = swap(
      html.replaceAll('"./', `"${root}`),
      NAVIGATION,
      (open, _, close) => open + navigation(links(layout, page, root)) + close
    );
    if (leftOut.includes(page)) return absent(html);
    if (leftOut.some((each) => each.from === NOTEBOOK_PAGE))
      html = inHead(html, "<style>.to-notebook {display: none !important}</style>");
    if (from === NOTEBOOK_PAGE) return embed(html, {notebooks, ...serving});
    if (typeof from === "string") return html;
    html = swap(html, /<title>.*?<\/title>/s, () => `<title>${escapeHtml(title)}</title>`);
    html = swap(html, /(<div id="notebook"[^>]*>)/, (open) => open + article(from.text, root));
    return embed(html, {notebooks: [from], article: from.name, report, ...serving});
  }

  return new Map(layout.pages.map((page) => [page.file, () => render(page)]));
}

/** The package's pages, as its own navigation lists them. */
function pagesIn(html: string): Page[] {
  const anchors = (NAVIGATION.exec(html)?.[2] ?? "").matchAll(/<a href="\.\/([^"]*)"[^>]*>(.*?)<\/a>/g);
  return Array.from(anchors, ([, path, title]) => {
    const file = path || "index.html";
    const name = path ? path.replace(/\.html$/, "") : "report";
    return {name, file, title: title.replaceAll("&lt;", "<").replaceAll("&amp;", "&"), from: file};
  });
}

function links({navigation}: Layout, current: Page, root: string): Link[] {
  return navigation.map(({file, title, from}) => ({
    page: typeof from === "string" ? from.replace(/\.html$/, "") : null,
    href: `${root}${file === "index.html" ? "" : file}`,
    title,
    current: from === current.from
  }));
}

/** The prose, which needs no script to be read, with the code folded. The page then runs it. */
function article(text: string, root: string): string {
  const content = ({kind, source}: Cell): string =>
    kind === "md"
      ? `<div class="cell-output">${renderProse(source, root).html}</div>`
      : `<details class="cell-code"><summary>${kind === "sql" ? "SQL" : "JavaScript"}</summary><pre><code>${escapeHtml(source)}</code></pre></details>`;
  const cells = parseNotebook(text).cells.map((cell) => `<div class="cell">${content(cell)}</div>`);
  return `<div class="notebook"><div class="controls notebook-bar"></div><div class="cells">\n${cells.join("\n")}\n</div></div>`;
}

/** Figures link to other pages, so one that is left out says so, and does not end in an error. */
function absent(html: string): string {
  const message =
    '<h1>Not on this site</h1><p>Its author has left this page out. <a href="./">Go to the front page</a>.</p>';
  const bare = html.replace(/<script\b.*?<\/script>\n?|<link rel="modulepreload"[^>]*>\n?/gs, "");
  return swap(bare, /(<main[^>]*>).*(<\/main>)/s, (open, close) => open + message + close);
}

function embed(html: string, embedded: Embedded): string {
  const json = JSON.stringify(embedded).replaceAll("<", "\\u003c");
  return inHead(html, `<script type="application/json" id="${EMBEDDED_ID}">${json}</script>`);
}

function inHead(html: string, tag: string): string {
  return swap(html, /<\/head>/, () => `${tag}\n</head>`);
}

/** Replaces the first match by a function of its groups. A page that lacks it is not the one that this was written for. */
function swap(html: string, pattern: RegExp, make: (...groups: string[]) => string): string {
  if (!pattern.test(html)) throw new Error(`The built pages have no ${pattern.source}. Run npm run build again.`);
  return html.replace(pattern, (_, ...groups: string[]) => make(...groups));
}
