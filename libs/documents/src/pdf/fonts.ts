import { codePoint } from 'dingbat-to-unicode';
import { OPS, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Operators } from './drawings.js';
import type { Font } from './geometry.js';

const BOLD = /bold|black|heavy|demi|medi(?!um)|[.+-](?:B|BI|Bd\w*)$|^(?:CM|SF)(?:SS)?BX/i;
const ITALIC = /ital|oblique|[.+-](?:I|BI|\w*It)$|^(?:CM|SF)(?:TI|SL)/i;

/** One object for each typeface, however many subsets of it the file embeds. */
export function fontOf(page: PDFPageProxy, id: string, fonts: Map<string, Font>): Font {
  const loaded = page.commonObjs.has(id) ? (page.commonObjs.get(id) as { name?: string } | null) : null;
  const name = (loaded?.name ?? id).replace(/^[A-Z]{6}\+|\+\w\w$/g, '');
  const font: Font = fonts.get(name) ?? {
    name,
    bold: BOLD.test(name),
    italic: ITALIC.test(name),
    widths: new Map(),
  };
  fonts.set(name, font);
  return font;
}

export function learnWidths({ fnArray, argsArray }: Operators, fontById: (id: string) => Font): void {
  let font: Font | undefined;
  for (const [index, operator] of fnArray.entries()) {
    if (operator === OPS.setFont) font = fontById((argsArray[index] as [string])[0]);
    if (operator !== OPS.showText) continue;
    const [glyphs] = argsArray[index] as [(number | { unicode: string; width: number })[]];
    for (const glyph of glyphs) if (typeof glyph !== 'number') font?.widths.set(glyph.unicode, glyph.width);
  }
}

/** Opens ligatures, and turns the private codes of the Symbol font into what they show, such as ≥ and µ. */
export function spelled(text: string, font: Font): string {
  const typeface = /wingdings/i.test(font.name) ? 'Wingdings' : 'Symbol';
  return text
    .replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC'))
    .replace(/[\uf020-\uf0ff]/g, (code) => codePoint(typeface, code.charCodeAt(0) - 0xf000)?.string ?? code);
}
