// A notebook's file, which is Framework's Markdown: prose, with `js` and `sql` fences as its cells of code.

export type CellKind = "md" | "js" | "sql";

export interface Cell {
  kind: CellKind;
  source: string;
  /** What follows the language on a fence, such as `id=scores display`. One without a value is "". */
  attributes: Record<string, string>;
}

export interface Notebook {
  /** The front matter with its dashes, or "". */
  head: string;
  cells: Cell[];
}

/** Stands between two cells of prose, and shows as nothing in any Markdown. */
const BREAK = "<!-- -->";
const FRONT_MATTER = /^---\n[\w-]+:.*?\n---(?:\n|$)/s;
const OPENING = /^(\s*)(`{3,}(?=[^`]*$)|~{3,})\s*(\S*)(.*)$/;

export function newCell(kind: CellKind, source = "", attributes: Cell["attributes"] = {}): Cell {
  return {kind, source, attributes};
}

export function parseNotebook(file: string): Notebook {
  const text = file.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  const head = FRONT_MATTER.exec(text)?.[0] ?? "";
  const cells: Cell[] = [];
  let prose: string[] = [];
  const endProse = (): void => {
    const source = prose.join("\n").replace(/^\s*\n/, "");
    if (source.trim()) cells.push(newCell("md", source.trimEnd()));
    prose = [];
  };
  for (const {lines, fence} of blocks(text.slice(head.length))) {
    if (fence?.cell) {
      endProse();
      cells.push(fence.cell);
    } else if (lines[0] === BREAK) endProse();
    else prose.push(...lines);
  }
  endProse();
  return {head: head.trimEnd(), cells};
}

export function formatNotebook({head, cells}: Notebook): string {
  const kept = cells.filter(({kind, source}) => kind !== "md" || source.trim());
  const parts = kept.flatMap((cell, i) =>
    cell.kind === "md" && kept[i - 1]?.kind === "md" ? [BREAK, formatCell(cell)] : formatCell(cell)
  );
  return `${[head, ...parts].filter(Boolean).join("\n\n")}\n`;
}

export function formatCell({kind, source, attributes}: Cell): string {
  if (kind === "md") {
    // A fence that is left open would swallow the cells below.
    const unclosed = [...blocks(source)].at(-1)?.fence?.unclosed;
    return unclosed ? `${source}\n${unclosed}` : source.trimEnd();
  }
  const longest = Math.max(2, ...(source.match(/`{3,}/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  const info = Object.entries(attributes).map(([name, value]) =>
    value === "" ? name : `${name}=${/\s/.test(value) ? `"${value}"` : value}`
  );
  return `${fence}${[kind, ...info].join(" ")}\n${source}\n${fence}`;
}

/** From the front matter, or else the first heading. */
export function titleOf({head, cells}: Notebook): string | null {
  const stated = /^title: *(["']?)(.+)\1 *$/m.exec(head)?.[2];
  const headings = cells.flatMap(({kind, source}) => (kind === "md" && /^# +(.+)/m.exec(source)?.[1]) || []);
  return stated ?? headings[0]?.replace(/\$\{.*?\}/g, "…").replace(/\\(.)|[*`]/g, "$1") ?? null;
}

interface Block {
  lines: string[];
  fence?: {cell: Cell | null; unclosed: string | null};
}

/** Each fence whole, and each other line alone. */
function* blocks(text: string): Generator<Block> {
  const lines = text.split("\n");
  for (let at = 0; at < lines.length; at++) {
    const opening = OPENING.exec(lines[at]);
    if (!opening) {
      yield {lines: [lines[at]]};
      continue;
    }
    const [, indent, marks, kind, rest] = opening;
    const closing = new RegExp(`^\\s*${marks}${marks[0]}*\\s*$`);
    const start = at;
    do at++;
    while (at < lines.length && !closing.test(lines[at]));
    const attributes = parseAttributes(rest);
    const runs = !indent && (kind === "js" || kind === "sql") && attributes.run !== "false";
    const cell = runs ? newCell(kind, lines.slice(start + 1, at).join("\n"), attributes) : null;
    yield {lines: lines.slice(start, at + 1), fence: {cell, unclosed: at < lines.length ? null : indent + marks}};
  }
}

function parseAttributes(text: string): Cell["attributes"] {
  const pairs = text.matchAll(/([^\s=]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S*)))?/g);
  return Object.fromEntries(Array.from(pairs, ([, name, ...values]) => [name, values.find(Boolean) ?? ""]));
}
