// The list of SQL cells that version 0.1.0 keeps in a browser, and puts in a `#cells=` link.
import {formatNotebook, newCell, type Cell} from "./document.js";

export const VIEWS = ["table", "lines", "bars", "dots", "pass@k"] as const;
export type View = (typeof VIEWS)[number];

/** A query as a cell. Any `${` in it stays text. */
export function queryCell(sql: string, view?: unknown): Cell {
  const display = VIEWS.find((known) => known === view) ?? "table";
  return newCell(
    "sql",
    sql.replaceAll("${", () => "\\${"),
    display === "table" ? {} : {display}
  );
}

/** A notebook's text from the JSON of such a list, or null if that is not what it holds. */
export function fromQueryList(json: string | null, title: string): string | null {
  try {
    const cells = (JSON.parse(json ?? "") as {sql: string; view?: unknown}[]).map(({sql, view}) =>
      queryCell(sql, view)
    );
    return formatNotebook({head: "", cells: [newCell("md", `# ${title}`), ...cells]});
  } catch {
    return null;
  }
}
