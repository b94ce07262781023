import { runSql } from '@warrant/testing';
import { Document, Packer, Paragraph } from 'docx';
import ExcelJS from 'exceljs';
import { strToU8, zipSync } from 'fflate';
import { PDFDocument, PDFHexString } from 'pdf-lib';

/** One line a page. A page with none has no text layer, as a scan has none. */
export async function pdfOf(lines, { encrypted = false } = {}) {
  const pdf = await PDFDocument.create();
  for (const line of lines) {
    const page = pdf.addPage();
    if (line) page.drawText(line, { x: 50, y: 500, size: 10 });
    else page.drawRectangle({ x: 50, y: 500 });
  }
  const hash = PDFHexString.of('ab'.repeat(32));
  if (encrypted) {
    pdf.context.trailerInfo.Encrypt = pdf.context.obj({
      Filter: 'Standard',
      V: 1,
      R: 2,
      P: -4,
      O: hash,
      U: hash,
    });
  }
  return pdf.save({ useObjectStreams: false });
}

export const docxOf = (text) =>
  Packer.toBuffer(new Document({ sections: [{ children: [new Paragraph(text)] }] }));

export async function xlsxOf(sheet, rows) {
  const book = new ExcelJS.Workbook();
  book.addWorksheet(sheet).addRows(rows);
  return Buffer.from(await book.xlsx.writeBuffer());
}

export function pptxOf(texts) {
  const link = (id, type, target) => `<Relationship Id="r${id}" Type="x/${type}" Target="${target}"/>`;
  const each = (write) => texts.map((_, index) => write(index)).join('');
  const parts = [
    ['_rels/.rels', `<Relationships>${link(0, 'officeDocument', 'ppt/deck.xml')}</Relationships>`],
    [
      'ppt/deck.xml',
      `<p:presentation><p:sldIdLst>${each((id) => `<p:sldId r:id="r${id}"/>`)}</p:sldIdLst></p:presentation>`,
    ],
    [
      'ppt/_rels/deck.xml.rels',
      `<Relationships>${each((id) => link(id, 'slide', `${id}.xml`))}</Relationships>`,
    ],
    ...texts.map((text, id) => [
      `ppt/${id}.xml`,
      `<p:sld><p:cSld><p:spTree><p:sp><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp></p:spTree></p:cSld></p:sld>`,
    ]),
  ];
  return zipSync(Object.fromEntries(parts.map(([path, xml]) => [path, strToU8(xml)])));
}

export const jsonLines = (records) => records.map((record) => JSON.stringify(record)).join('\n');

/** Each record says "zorvex", and has a word of its own, such as "cohort7". */
export const collectionOf = (count) =>
  jsonLines(
    Array.from({ length: count }, (_, index) => ({
      _id: String(index),
      title: `Study ${index}`,
      text: `Zorvex was given to cohort${index}. ${'The rash cleared within a week in most adults. '.repeat(5)}`,
    })),
  );

export const risOf = (papers) =>
  papers
    .map(({ title, doi, abstract = 'Nothing was found.' }) =>
      [
        'TY  - JOUR',
        `TI  - ${title}`,
        `AB  - ${abstract}`,
        ...(doi ? [`DO  - ${doi}`] : []),
        'ER  - \n',
      ].join('\n'),
    )
    .join('\n');

export const search = (client, query, input = {}) => client.callTool('rag_search', { query, ...input });

export const remove = (client, { document_id }) => client.json('DELETE', `/api/documents/${document_id}`);

/** A new tenant, and a count of its rows in each table of the library. It takes real servers. */
export async function watchedTenant(warrant) {
  const { tenant_id, api_key } = await warrant.operator.createTenant({ name: 'test' });
  const counts = ['documents', 'records', 'passages', 'postings', 'blobs'].map(
    (table) => `(select count(*)::int from ${table} where tenant_id = $1) as ${table}`,
  );
  const stored = async () =>
    (await runSql(warrant.sandbox.env.DATABASE_URL, `select ${counts.join()}`, [tenant_id]))[0];
  return { client: warrant.clientFor(api_key), stored };
}
