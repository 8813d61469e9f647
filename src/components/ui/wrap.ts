/** Lines of at most `length` characters, for SVG, which does not wrap. It breaks after spaces, hyphens and slashes. */
export function wrapText(text: string, length: number): string[] {
  const most = Math.max(1, Math.floor(length));
  const lines = [""];
  for (const word of text.match(new RegExp(`[^ /_-]{1,${most}}[/_-]? *|[/_-] *`, "gu")) ?? []) {
    if (lines.at(-1) && (lines.at(-1) + word.trimEnd()).length > most) lines.push("");
    lines[lines.length - 1] += word;
  }
  return lines.map((line) => line.trimEnd());
}
