export const VIEWS = ["table", "lines", "bars", "dots", "pass@k"] as const;
export type View = (typeof VIEWS)[number];

export interface Cell {
  sql: string;
  view: View;
  /** Whether the reader ran this very query to its end. Only then does it run again when the page loads. */
  ran: boolean;
}

const MOST_CELLS = 200;

/** Cells from their JSON, or null if that is not what it holds. */
export function parseCells(json: string | null): Cell[] | null {
  try {
    return (JSON.parse(json ?? "") as Partial<Cell>[]).slice(0, MOST_CELLS).map(({sql, view, ran}) => {
      if (typeof sql !== "string") throw new TypeError();
      return {sql, view: VIEWS.find((known) => known === view) ?? "table", ran: ran === true};
    });
  } catch {
    return null;
  }
}

/** For a link. */
export function sharedJson(cells: readonly Cell[]): string {
  return JSON.stringify(cells.map(({sql, view}) => ({sql, view})));
}

/** A link's cells wait for a click, whatever the link says. */
export function parseShared(json: string): Cell[] | null {
  return parseCells(json)?.map((cell) => ({...cell, ran: false})) ?? null;
}
