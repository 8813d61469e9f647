import {toCsv} from "../../lib/text/csv.js";

export function saveFile(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], {type}));
  Object.assign(document.createElement("a"), {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveCsv(name: string, rows: readonly object[], columns?: readonly string[]): void {
  saveFile(`${name}.csv`, toCsv(rows, columns), "text/csv;charset=utf-8");
}

/** A title as a file's name, without the extension. */
export function fileName(title: string, mostWords = 10): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["figure"];
  return words.slice(0, mostWords).join("-").slice(0, 120);
}
