/**
 * Rows as CSV. Null is an empty field. Text that a spreadsheet would run as a formula gets a leading
 * apostrophe, as OWASP advises; numbers, and text that is only a number, are left alone.
 */
export function toCsv(rows: readonly object[], columns: readonly string[] = columnsOf(rows)): string {
  const records = rows.map((row) => columns.map((column) => (row as Record<string, unknown>)[column]));
  return [columns, ...records].map(csvLine).join("");
}

/** One record with its line end, for writing a long table in pieces. */
export function csvLine(values: readonly unknown[]): string {
  return `${values.map(field).join(",")}\n`;
}

function columnsOf(rows: readonly object[]): string[] {
  const columns = new Set<string>();
  for (const row of rows) for (const column of Object.keys(row)) columns.add(column);
  return [...columns];
}

// Text that already starts with apostrophes gets one more, so that the guard can be taken off exactly.
const FORMULA = /^'*(\s*[=+\-@＝＋－＠]|[\t\r\n])/;
const NUMBER = /^-\d+(\.\d+)?(e[+-]?\d+)?$/i;

function needsGuard(text: string): boolean {
  return FORMULA.test(text) && !NUMBER.test(text);
}

/** The text of a field as it was before it was guarded. */
export function unguarded(text: string): string {
  return text.startsWith("'") && needsGuard(text.slice(1)) ? text.slice(1) : text;
}

function field(value: unknown): string {
  if (value == null) return "";
  if (typeof value === "number") return String(value);
  const text = cellText(value);
  const safe = needsGuard(text) ? `'${text}` : text;
  // Some spreadsheets also split at a semicolon or a tab, which would start a new cell.
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** Any value of a table as text: lists and records as JSON. */
export function cellText(value: unknown): string {
  if (value instanceof Date) return value.toJSON() ?? "";
  if (typeof value !== "object") return String(value);
  return JSON.stringify(value, (_, part) =>
    typeof part === "bigint" ? String(part) : ArrayBuffer.isView(part) ? Array.from(part as Uint8Array) : part
  );
}
