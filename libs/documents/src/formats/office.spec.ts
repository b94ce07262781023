import {
  DeletedTextRun,
  Document,
  FootnoteReferenceRun,
  InsertedTextRun,
  Packer,
  Paragraph,
  Table,
  TableCell,
  TableRow,
  TextRun,
} from 'docx';
import ExcelJS from 'exceljs';
import fc from 'fast-check';
import { blocksOf, outline, read, refusal, SEEDED, zip } from '../files.fixture.js';

const relationships = (...links) =>
  `<Relationships>${links.map(([type, target], index) => `<Relationship Id="r${index}" Type="x/${type}" Target="${target}"/>`).join('')}</Relationships>`;

describe('Word', () => {
  const docx = (children, footnotes) =>
    Packer.toBuffer(new Document({ footnotes, sections: [{ children }] }));

  it('reads headings, lists and footnotes, with tracked changes accepted', async () => {
    const change = { id: 1, author: 'Reviewer', date: '2024-01-01T00:00:00Z' };
    const dose = [
      new TextRun('The dose was '),
      new DeletedTextRun({ ...change, text: '50' }),
      new InsertedTextRun({ ...change, text: '25' }),
      new FootnoteReferenceRun(1),
      new TextRun(' mg.'),
    ];
    const bytes = await docx(
      [
        new Paragraph({ text: 'Study 12', heading: 'Title' }),
        new Paragraph({ text: 'Dosing', heading: 'Heading2' }),
        new Paragraph({ children: dose }),
        new Paragraph({ text: 'With food', bullet: { level: 0 } }),
      ],
      { 1: { children: [new Paragraph('As the salt.')] } },
    );
    const [{ title, blocks }] = (await read('a.DOCX', bytes)).records;
    expect(title).toBe('Study 12');
    expect(outline(blocks)).toEqual([
      'heading 1: Study 12',
      'heading 2: Dosing',
      'paragraph: The dose was 25[1] mg.',
      'list_item 1: With food',
      'footnote: As the salt.',
    ]);
  });

  it('joins a merged header, and counts rows as the file does', async () => {
    const row = (...cells) =>
      new TableRow({
        children: cells.map(([text, span]) => new TableCell({ children: [new Paragraph(text)], ...span })),
      });
    const rows = [
      row(['Group', { rowSpan: 2 }], ['Animals', { columnSpan: 2 }]),
      row(['F'], ['M']),
      row(['Control'], ['10'], ['12']),
    ];
    const { records, tables } = await read('a.docx', await docx([new Table({ rows })]));
    expect(tables).toEqual([
      { name: 'Table 1', columns: ['Group', 'Animals F', 'Animals M'], rows: [['Control', '10', '12']] },
    ]);
    expect(records[0].blocks[1]).toEqual({
      role: 'table_row',
      text: 'Control | 10 | 12',
      place: { table: 1, row: 3 },
    });
  });
});

describe('PowerPoint', () => {
  const text = (words, properties = '') => `<a:p>${properties}<a:r><a:t>${words}</a:t></a:r></a:p>`;
  const shape = (type, ...paragraphs) =>
    `<p:sp><p:ph type="${type}"/><p:txBody>${paragraphs.join('')}</p:txBody></p:sp>`;
  const slide = (...shapes) => `<p:sld><p:spTree>${shapes.join('')}</p:spTree></p:sld>`;
  const row = (...cells) => `<a:tr>${cells.map((cell) => `<a:tc>${text(cell)}</a:tc>`).join('')}</a:tr>`;

  it('reads slides in the order shown, with their tables and notes, and names one with no text', async () => {
    const deck = zip({
      '_rels/.rels': relationships(['officeDocument', 'ppt/deck.xml']),
      'ppt/deck.xml':
        '<p:presentation><p:sldIdLst><p:sldId r:id="r1"/><p:sldId r:id="r2"/><p:sldId r:id="r0"/></p:sldIdLst></p:presentation>',
      'ppt/_rels/deck.xml.rels': relationships(
        ['slide', 'a.xml'],
        ['slide', '/ppt/b.xml'],
        ['slide', 'c.xml'],
      ),
      'ppt/a.xml': slide(`<a:tbl>${row('Arm', 'n')}${row('Drug', '40')}</a:tbl>`),
      'ppt/b.xml': slide(
        shape('body', text('On time'), text('By May', '<a:pPr lvl="1"/>')),
        shape('title', text('R&amp;D update')),
        shape('sldNum', text('1')),
      ),
      'ppt/_rels/b.xml.rels': relationships(['notesSlide', 'notes.xml']),
      'ppt/notes.xml': slide(shape('body', text('Two sites are late.'))),
      'ppt/c.xml': slide(),
    });
    const { records, unread_pages } = await read('a.pptx', deck);
    expect(records[0].title).toBe('R&D update');
    expect(outline(records[0].blocks)).toEqual([
      'heading 1: R&D update',
      'list_item 1: On time',
      'list_item 2: By May',
      'heading 2: Speaker notes',
      'paragraph: Two sites are late.',
      'table_header: Arm | n',
      'table_row: Drug | 40',
    ]);
    expect(records[0].blocks.at(-1).place).toEqual({ slide: 3, table: 1, row: 2 });
    expect(unread_pages).toEqual([2]);
  });
});

describe('Excel', () => {
  async function xlsx(fill) {
    const book = new ExcelJS.Workbook();
    fill(book.addWorksheet('Visits'), book);
    return Buffer.from(await book.xlsx.writeBuffer());
  }

  it('makes a source of each sheet, with a merged header under a title', async () => {
    const bytes = await xlsx((sheet, book) => {
      sheet.addRows([
        ['Weights by visit'],
        [],
        ['Subject', 'Weight'],
        [null, 'Before', 'After'],
        ['S1', 70.5, 69],
      ]);
      ['A1:C1', 'A3:A4', 'B3:C3'].forEach((range) => sheet.mergeCells(range));
      book.addWorksheet('Blank');
      book.addWorksheet('Notes').addRow(['Scales were checked daily.']);
    });
    const { records, tables } = await read('a.xlsx', bytes);
    expect(records.map(({ kind, title }) => [kind, title])).toEqual([
      ['table', 'a.xlsx, sheet Visits'],
      ['table', 'a.xlsx, sheet Notes'],
    ]);
    expect(records[0].blocks.slice(1)).toEqual([
      { role: 'paragraph', text: 'Weights by visit', place: { sheet: 'Visits', row: 1 } },
      {
        role: 'table_header',
        text: 'Subject | Weight Before | Weight After',
        place: { sheet: 'Visits', row: 3 },
      },
      { role: 'table_row', text: 'S1 | 70.5 | 69', place: { sheet: 'Visits', row: 5 } },
    ]);
    expect(tables[0].rows).toEqual([['S1', '70.5', '69']]);
  });

  it('takes frozen rows as the header, and computes by its variable names', async () => {
    const bytes = await xlsx((sheet) => {
      sheet.addRows([
        ['Subject', 'Planned arm'],
        ['USUBJID', 'ARM'],
        ['S1', 'Drug'],
      ]);
      sheet.views = [{ state: 'frozen', ySplit: 2 }];
    });
    expect((await read('a.xlsx', bytes)).tables).toEqual([
      { name: 'Visits', columns: ['USUBJID', 'ARM'], rows: [['S1', 'Drug']] },
    ]);
  });

  it('reads dates, percentages, codes and formulas, and says when a formula has no result', async () => {
    const bytes = await xlsx((sheet) => {
      sheet.addRows([
        [...'abcdef'],
        [
          new Date('2024-02-29'),
          0.125,
          7,
          { formula: '0.1+0.2', result: 0.1 + 0.2 },
          true,
          { formula: 'A1' },
        ],
      ]);
      sheet.getCell('B2').numFmt = '0%';
      sheet.getCell('C2').numFmt = '000';
    });
    const { tables, warnings } = await read('a.xlsx', bytes);
    expect(tables[0].rows).toEqual([['2024-02-29', '12.5%', '007', '0.3', 'TRUE', '']]);
    expect(warnings).toEqual([expect.stringContaining('no saved result')]);
  });

  it('keeps any cell at its row and column', async () => {
    const row = fc.tuple(fc.stringMatching(/^[a-z<&>"é]{1,8}$/), fc.integer());
    const property = fc.asyncProperty(
      fc.array(row, { minLength: 1, maxLength: 5 }),
      fc.integer({ min: 1, max: 900 }),
      async (rows, top) => {
        const bytes = await xlsx((sheet) =>
          [['name', 'value'], ...rows].forEach((cells, index) => (sheet.getRow(top + index).values = cells)),
        );
        expect(
          (await blocksOf('a.xlsx', bytes)).slice(2).map(({ text, place }) => [text, place.row]),
        ).toEqual(rows.map((cells, index) => [cells.join(' | '), top + index + 1]));
      },
    );
    await fc.assert(property, { ...SEEDED, numRuns: 10 });
  });
});

describe.each(['a.docx', 'a.pptx', 'a.xlsx'])('%s', (name) => {
  it('is refused when encrypted or corrupt', async () => {
    await expect(read(name, Buffer.from('d0cf11e0a1b11ae1', 'hex'))).rejects.toMatchObject(
      refusal('unreadable_file', /encrypted/),
    );
    for (const bytes of ['not a zip', zip({ 'other.xml': '<a/>' }), zip({ '_rels/.rels': '<a>' })]) {
      await expect(read(name, bytes)).rejects.toMatchObject(refusal('unreadable_file', /corrupt/));
    }
  });

  it('is refused, before it is unpacked, when it would unpack past the limit', async () => {
    const bytes = zip({ 'big.xml': 'a'.repeat(1000) });
    bytes.writeUInt32LE(600 * 2 ** 20, bytes.indexOf('PK\x01\x02') + 24);
    await expect(read(name, bytes)).rejects.toMatchObject(refusal('too_large', /500 MB/));
  });
});
