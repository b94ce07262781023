import fc from 'fast-check';
import { blocksOf, read, refusal, SEEDED } from '../files.fixture.js';

const CLEAN = 'arm,dose,note\nDrug,5,10 µg ±1\nPlacebo,0,none\n';
const TABLE = {
  name: 'a.csv',
  columns: ['arm', 'dose', 'note'],
  rows: [
    ['Drug', '5', '10 µg ±1'],
    ['Placebo', '0', 'none'],
  ],
};

it.each([
  ['as it is', CLEAN],
  ['with semicolons', CLEAN.replaceAll(',', ';')],
  ['with tabs', CLEAN.replaceAll(',', '\t')],
  ['with a declared separator', `sep=|\n${CLEAN.replaceAll(',', '|')}`],
  ['with a BOM and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['as Windows-1252', Buffer.from(CLEAN, 'latin1')],
  ['with empty rows and columns', CLEAN.replaceAll('\n', ',,\n,,,,\n\n')],
  ['under a title', `Doses\nExported:,today\n\n${CLEAN}`],
  ['under groups of columns', `Who,What,\n${CLEAN}`],
  ['with a total and a note', `${CLEAN}Total,5,\nSource: the trial database\n`],
])('reads the same table saved %s', async (_, content) => {
  expect((await read('a.csv', content)).tables).toEqual([TABLE]);
});

it('does not take decimal commas for separators', async () => {
  expect((await read('a.csv', 'dose, mg;mean, kg\n1,5;70,25\n2,5;68,5')).tables[0].rows).toEqual([
    ['1,5', '70,25'],
    ['2,5', '68,5'],
  ]);
});

it('puts a row of units in the header, and names columns that have no name of their own', async () => {
  expect((await read('a.csv', 'id,dose,dose\n,mg,mg\nS1,5,6')).tables[0].columns).toEqual([
    'id',
    'dose mg',
    'dose mg (2)',
  ]);
  expect((await read('a.csv', '1,2\n3,4')).tables[0]).toMatchObject({
    columns: ['Column 1', 'Column 2'],
    rows: [
      ['1', '2'],
      ['3', '4'],
    ],
  });
});

it('cites a row by the number that a spreadsheet shows', async () => {
  expect((await blocksOf('a.csv', 'a,b\n\n"two\nlines",1\nlast,2')).at(-1)).toEqual({
    role: 'table_row',
    text: 'last | 2',
    place: { row: 4 },
  });
});

it('cuts a very long table into sources that each have the header', async () => {
  const { records, tables } = await read('a.tsv', `id\tnote\n${`1\t${'x'.repeat(995)}\n`.repeat(1500)}`);
  expect(records.map(({ title, blocks }) => [title, blocks[1].text])).toEqual([
    ['a.tsv, rows 2-1001', 'id | note'],
    ['a.tsv, rows 1002-1501', 'id | note'],
  ]);
  expect(tables[0].rows).toHaveLength(1500);
});

it.each([
  ['a,b\n1,2\n3,"open\n4,5', /Row 3 has a quotation mark/],
  ['a,b\n1,2\n3,4,500\n5,6', /Row 3 has 3 cells/],
  ['a,b\n', /no rows/],
])('names the fault in %j', async (content, cause) => {
  await expect(read('a.csv', content)).rejects.toMatchObject(refusal('unreadable_file', cause));
});

it('reads back any quoted cells under any separator', async () => {
  const rows = fc.array(fc.tuple(fc.nat().map(String), fc.stringMatching(/^[a-z,;"|]{1,9}x$/)), {
    minLength: 1,
  });
  const property = fc.asyncProperty(rows, fc.constantFrom(',', ';', '\t', '|'), async (body, separator) => {
    const text = [['id', 'note'], ...body].map((cells) =>
      cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(separator),
    );
    expect((await read('a.csv', text.join('\n'))).tables[0].rows).toEqual(body);
  });
  await fc.assert(property, SEEDED);
});

describe('tab-separated text', () => {
  const rowsOf = async (lines) => (await read('a.tsv', ['id\tnote\tn', ...lines].join('\n'))).tables[0].rows;

  it.each([
    [['1\t"Only one\t7', '2\tplain\t8', '3\tgrew 5"\t9']],
    [['1\t"Only one\t7', '2\tplain\t8']],
    [['1\t"Only one\t5"', '2\t"Well" he said\t8']],
    [['1\tplain\t"7', '2"\tplain\t8']],
  ])('keeps a stray quotation mark as text in %j', async (lines) => {
    expect(await rowsOf(lines)).toEqual(lines.map((line) => line.split('\t')));
  });

  it("reads a spreadsheet's quoted cells", async () => {
    expect(await rowsOf(['1\t"two\nlines"\t7', '2\t"a\ttab, 5"""\t8', '3\t"a\tb\nc\nd"\t"9"'])).toEqual([
      ['1', 'two lines', '7'],
      ['2', 'a tab, 5"', '8'],
      ['3', 'a b c d', '9'],
    ]);
  });

  it('reads back any unquoted cells', async () => {
    const note = fc.stringMatching(/^"?[a-z][a-z",]{0,5}x$|^[a-z]{1,5}"$/);
    const rows = fc.array(fc.tuple(fc.nat().map(String), note, fc.nat().map(String)), { minLength: 1 });
    const property = fc.asyncProperty(rows, async (body) => {
      expect(await rowsOf(body.map((cells) => cells.join('\t')))).toEqual(body);
    });
    await fc.assert(property, SEEDED);
  });
});

it.each([
  [['71,5', '68,4', '80,1']],
  [['71', '-0,4', '80', 'NA', '<0,5', '1.234,5 kg']],
  [['1,234,567', '2,500.5']],
])('reads %j under one header as one column', async (values) => {
  expect((await read('a.csv', ['w', ...values].join('\n'))).tables).toEqual([
    { name: 'a.csv', columns: ['w'], rows: values.map((value) => [value]) },
  ]);
});

it('reads two columns of whole numbers under a title as two', async () => {
  expect((await read('a.csv', 'Doses\nid,mg\n1,5\n2,10')).tables[0].columns).toEqual(['id', 'mg']);
});
