import {readFile} from "node:fs/promises";
import {buffer} from "node:stream/consumers";
import PDFDocument from "pdfkit";
import drawSvg from "svg-to-pdfkit";
import {Refusal} from "../../src/lib/refusal.js";
import {listed} from "../../src/lib/text/words.js";
import {FONT} from "../package.js";
import type {Printed} from "./sheet.js";

/** One page of the figure's own size. Its text stays text, in an embedded font, as publishers require. */
export async function toPdf({svg, size, text, caption}: Printed): Promise<Uint8Array> {
  const font = await readFile(FONT);
  // A fixed date, so that the same figure is the same file.
  const info = {Subject: caption, Creator: "passk", CreationDate: new Date(0)};
  // PDFKit takes a font's bytes here too. With none it would load Helvetica, from files that are not bundled.
  const pdf = new PDFDocument({size, margin: 0, info, font: font as unknown as string});
  pdf.registerFont("text", font).font("text");
  checkGlyphs(pdf, text);
  const [width, height] = size;
  drawSvg(pdf, svg, 0, 0, {width, height, fontCallback: () => "text", warningCallback: fail});
  pdf.end();
  return buffer(pdf);
}

/** PDFKit would print an empty box. */
function checkGlyphs(pdf: PDFKit.PDFDocument, text: string): void {
  const {font} = (pdf as unknown as {_font: {font: {hasGlyphForCodePoint(code: number): boolean}}})._font;
  const lacking = [...new Set(text.replace(/\s/g, ""))].filter(
    (char) => !font.hasGlyphForCodePoint(char.codePointAt(0) ?? 0)
  );
  if (lacking.length > 0)
    throw new Refusal(
      `The PDF's font has no ${listed(lacking)}.`,
      "Write the figure as SVG, or rename what has these in its name."
    );
}

function fail(warning: string): never {
  throw new Error(warning);
}
