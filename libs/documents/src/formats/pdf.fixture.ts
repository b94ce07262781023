import { degrees, PDFDocument, StandardFonts } from 'pdf-lib';

export const FILLER =
  'The trial enrolled adults at nine sites and followed each one of them for a whole year in all.';

/** A line of text, placed from the page's top left corner. */
export const at = (x, y, text, style = {}) => ({ x, y, text, ...style });

/** Lines one beneath another. */
export const lines = (x, y, texts, style = {}) =>
  texts.map((text, index) => at(x, y + index * 12, text, style));

export const rule = (x, y, toX, toY) => ({ rule: [x, y, toX, toY] });

/** Draws each page's marks in the order given. Text between carets, as in "m^2^", is raised and drawn last. */
export async function pdfOf(...pages) {
  const pdf = await PDFDocument.create();
  const regular = await pdf.embedFont(StandardFonts.Courier);
  const heavy = await pdf.embedFont(StandardFonts.CourierBold);
  for (const marks of pages) {
    const page = pdf.addPage([800, 800]);
    const raised = [];
    for (const { x, y, text = '', size = 10, bold, angle = 0, rule, dot } of marks.flat()) {
      if (rule)
        page.drawLine({ start: { x: rule[0], y: 800 - rule[1] }, end: { x: rule[2], y: 800 - rule[3] } });
      if (dot) page.drawCircle({ x: x - 10, y: 803 - y, size: 1.5 });
      const font = bold ? heavy : regular;
      let left = x;
      for (const [index, part] of text.split('^').entries()) {
        const style = { x: left, y: 800 - y, size, font, rotate: degrees(angle) };
        if (index % 2) raised.push([part, { ...style, y: style.y + size * 0.35, size: size * 0.65 }]);
        else if (part) page.drawText(part, style);
        left += font.widthOfTextAtSize(part, index % 2 ? size * 0.65 : size);
      }
    }
    for (const [part, style] of raised) page.drawText(part, style);
  }
  return pdf.save();
}
