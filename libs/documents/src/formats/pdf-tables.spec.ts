import { blocksOf, read } from '../files.fixture.js';
import { at, pdfOf, rule } from './pdf.fixture.js';

const row = (y, ...cells) => cells.map((cell, index) => at([60, 250, 350][index], y, cell));

it('reads rows under their header, with a wrapped label, an empty cell and a note', async () => {
  const page = [
    at(60, 180, 'Table 2. Adverse events'),
    [row(200, 'Event', 'Drug', 'Placebo'), row(212, '', '(n=90)', '(n=88)')].flat(),
    [
      row(224, 'Nausea', '26%', '8%'),
      row(236, 'Admission to', '', '2%'),
      row(248, 'hospital'),
      row(260, 'Rash*', '1%', '0%'),
    ].flat(),
    at(60, 274, '* Of any grade'),
  ];
  const { tables, records } = await read('a.pdf', await pdfOf(page));
  expect(tables).toEqual([
    {
      name: 'Table 2. Adverse events',
      columns: ['Event', 'Drug (n=90)', 'Placebo (n=88)'],
      rows: [
        ['Nausea', '26%', '8%'],
        ['Admission to hospital', '', '2%'],
        ['Rash*', '1%', '0%'],
      ],
    },
  ]);
  expect(records[0].blocks[2]).toEqual({
    role: 'table_row',
    text: 'Nausea | 26% | 8%',
    place: { page: 1, table: 1, row: 2 },
  });
  expect(records[0].blocks.at(-1).role).toBe('footnote');
});

it('goes by the rules of a grid, however tight its cells', async () => {
  const grid = [
    [190, 204, 230, 244].map((y) => rule(55, y, 200, y)),
    [55, 98, 130, 200].map((x) => rule(x, 190, x, 244)),
  ].flat();
  const cells = (y, ...own) => own.map((text, index) => at([60, 101, 133][index], y, text));
  const page = [
    grid,
    cells(200, 'Visits', 'Mean', 'Change'),
    cells(214, 'Week 1', '12.5', '-1.4'),
    at(60, 226, 'Fasted'),
    cells(240, 'Week 2', '11.0', '-3.3'),
  ];
  expect((await read('a.pdf', await pdfOf(page))).tables[0].rows).toEqual([
    ['Week 1 Fasted', '12.5', '-1.4'],
    ['Week 2', '11.0', '-3.3'],
  ]);
});

it("joins a grid's merged header, and ends the grid at the heading below it", async () => {
  const grid = (top) => [
    [0, 28, 42].map((y) => rule(55, top + y, 400, top + y)),
    [rule(245, top + 14, 400, top + 14), rule(345, top + 14, 345, top + 42)],
    [55, 245, 400].map((x) => rule(x, top, x, top + 42)),
    [
      row(top + 10, 'Group', 'Animals'),
      row(top + 24, '', 'F', 'M'),
      row(top + 38, 'Control', '10', '12'),
    ].flat(),
  ];
  const { tables } = await read(
    'a.pdf',
    await pdfOf([...grid(200), at(60, 256, '2.2 Recovery', { bold: true }), ...grid(264)]),
  );
  expect(tables.map(({ columns }) => columns)).toEqual(Array(2).fill(['Group', 'Animals F', 'Animals M']));
});

it('keeps rows apart where rules only divide their groups', async () => {
  const group = (y, name) => [
    rule(55, y - 10, 400, y - 10),
    row(y, `${name} low`, '5', '0.04'),
    row(y + 12, `${name} high`, '7'),
  ];
  const page = [
    row(200, 'Level', 'n', 'P'),
    ...group(216, 'Age'),
    ...group(244, 'Weight'),
    ...group(272, 'Dose'),
  ];
  const [{ rows }] = (await read('a.pdf', await pdfOf(page))).tables;
  expect(rows.slice(-2)).toEqual([
    ['Dose low', '5', '0.04'],
    ['Dose high', '7', ''],
  ]);
});

it('carries a table on to the next page', async () => {
  const first = [row(600, 'Event', 'Drug', 'Placebo'), row(612, 'Nausea', '26%', '8%')];
  const found = await blocksOf(
    'a.pdf',
    await pdfOf(first, [row(200, 'Rash', '1%', '0%'), row(212, 'Cough', '3%', '2%')]),
  );
  expect(found.at(-1)).toEqual({
    role: 'table_row',
    text: 'Cough | 3% | 2%',
    place: { page: 2, table: 1, row: 4 },
  });
});
