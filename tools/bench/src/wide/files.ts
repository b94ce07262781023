import { Document, HeadingLevel, Packer, Paragraph } from 'docx';
import ExcelJS from 'exceljs';
import { strToU8, zipSync } from 'fflate';
import { PDFDocument, StandardFonts } from 'pdf-lib';
import type { papers } from './feature.js';

type Paper = ReturnType<typeof papers>[number];
type Writer = (papers: Paper[]) => string | Uint8Array | Promise<Uint8Array>;

const PAPERS_A_PAGE = 3;

const each =
  (write: (paper: Paper, id: number) => string, head = '') =>
  (all: Paper[]) =>
    head + all.map((paper, index) => write(paper, index + 1)).join('\n');

/** The same papers in each format that Warrant reads, by extension. */
export const WRITERS: Record<string, Writer> = {
  txt: each(({ title, abstract }) => `${title}\n\n${abstract}\n`),
  md: each(({ title, abstract }) => `## ${title}\n\n${abstract}\n`),
  html: each(({ title, abstract }) => `<h2>${title}</h2><p>${abstract}</p>`, '<!doctype html>'),
  tex: each(({ title, abstract }) => `\\section{${title}}\n${abstract.replaceAll('%', '\\%')}\n`),
  csv: each(({ title, abstract }, id) => `${id},"${title}","${abstract}"`, 'id,title,abstract\n'),
  jsonl: each(({ title, abstract }, id) => JSON.stringify({ id, title, text: abstract })),
  ris: each(({ title, abstract }) => `TY  - JOUR\nTI  - ${title}\nAB  - ${abstract}\nER  - \n`),
  nbib: each(({ title, abstract }, id) => `PMID- ${id}\nTI  - ${title}\nAB  - ${abstract}\n`),
  bib: each(
    ({ title, abstract }, id) =>
      `@article{paper${id}, title={${title}}, abstract={${abstract.replaceAll('%', '\\%')}}}`,
  ),
  docx(all) {
    const children = all.flatMap(({ title, abstract }) => [
      new Paragraph({ text: title, heading: HeadingLevel.HEADING_1 }),
      new Paragraph(abstract),
    ]);
    return Packer.toBuffer(new Document({ sections: [{ children }] }));
  },
  async xlsx(all) {
    const workbook = new ExcelJS.Workbook();
    const rows = all.map(({ title, abstract }, index) => [index + 1, title, abstract]);
    workbook.addWorksheet('Papers').addRows([['id', 'title', 'abstract'], ...rows]);
    return new Uint8Array(await workbook.xlsx.writeBuffer());
  },
  pptx: slides,
  async pdf(all) {
    const pdf = await PDFDocument.create();
    const font = await pdf.embedFont(StandardFonts.TimesRoman);
    for (let first = 0; first < all.length; first += PAPERS_A_PAGE) {
      const lines = all
        .slice(first, first + PAPERS_A_PAGE)
        .flatMap(({ title, abstract }) => [title, ...(abstract.match(/\S.{0,110}(?= |$)/g) ?? []), '']);
      pdf.addPage([595, 842]).drawText(lines.join('\n'), { font, x: 50, y: 790, size: 10, lineHeight: 12 });
    }
    return pdf.save();
  },
};

/** The fewest parts that make a PowerPoint file, with a paper on each slide. */
function slides(all: Paper[]): Uint8Array {
  const types = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const links = (type: string, targets: string[]) =>
    `<Relationships>${targets.map((target, id) => `<Relationship Id="r${id}" Type="${types}/${type}" Target="${target}"/>`).join('')}</Relationships>`;
  const shape = (text: string) => `<sp><txBody><p><r><t>${text}</t></r></p></txBody></sp>`;
  const bodies = all.map(
    ({ title, abstract }, id) =>
      [`slide${id}.xml`, `<sld><spTree>${shape(title)}${shape(abstract)}</spTree></sld>`] as const,
  );
  const list = all.map((_, id) => `<sldId r:id="r${id}"/>`).join('');
  const parts = {
    '[Content_Types].xml': '<Types/>',
    '_rels/.rels': links('officeDocument', ['ppt/presentation.xml']),
    'ppt/presentation.xml': `<presentation xmlns:r="${types}"><sldIdLst>${list}</sldIdLst></presentation>`,
    'ppt/_rels/presentation.xml.rels': links(
      'slide',
      bodies.map(([name]) => name),
    ),
    ...Object.fromEntries(bodies.map(([name, body]) => [`ppt/${name}`, body])),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
