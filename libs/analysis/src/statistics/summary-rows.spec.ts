import fc from 'fast-check';
import { analyseTable, refusal } from '../tools.fixture.js';

function describeRows(text, more = {}) {
  const rows = text.split(' / ').map((row) => row.split(','));
  const columns = rows[0].length > 2 ? ['site', 'arm', 'w'] : ['arm', 'w'];
  return analyseTable({ method: 'describe', values: 'w', ...more }, columns, ...rows);
}

it.each([
  ['A,1 / B,3 / Mean,2 / SD,1.41 / N,2', 2, 2, '"Mean" (row 3), "SD" (row 4), "N" (row 5)'],
  ['A,1 / A,2 / A Total,3 / B,4 / B,5 / B Total,9 / Grand Total,12', 4, 3, '3 summary rows: "A Total"'],
  ['A,1 / A,2 / Total,3 / B,4 / B,5', 4, 3, '"Total" (row 3)'],
  ['A,1 / A,2 / A Total,3 / N,4 / N,5 / N Total,9', 4, 3, '"N Total" (row 6)'],
  ['A,1 / A,3 / A Average,2 / B,5 / B,7 / B Average,6 / Grand Average,4', 4, 4, '3 summary rows'],
  ['A,1 / A,3 / n,2 / Mean,2 / S.D.,1.4 / B,5 / B,7 / n,2 / Mean,6 / S.D.,1.4', 4, 4, '6 summary rows'],
  ['X,A,1 / X,B,2 / X,Subtotal,3 / Y,A,4 / Y,B,5 / Y,Subtotal,9', 4, 3, '"Subtotal" (row 3)'],
  ['A,1 / B,3 / Min,1 / Max,3', 2, 2, '"Max" (row 4)'],
  ['A,1 / B,3 / Average,2', 2, 2, '"Average" (row 3)'],
  ['SD,1 / PR,3 / CR,5 / Mean,3 / SD,2', 3, 3, '"SD" (row 5)'],
  ['A,1 / B,3 / Overall (random effects),1.7', 2, 2, '1 summary row'],
])('leaves the summaries out of %s', async (rows, n, mean, note) => {
  expect(await describeRows(rows)).toMatchObject({ n, mean, text: expect.stringContaining(note) });
});

it.each([
  'PR,10 / CR,30 / SD,25',
  'Y,1 / Y,3 / N,2 / N,7',
  'Ann,70 / Bob,80 / Max,75',
  'LDL,3.1 / HDL,1.2 / Total cholesterol,5.2',
  'left lobe,1 / right lobe,5 / median lobe,2',
  'mmHg,60 / kg,70 / beats/min,60',
  'Good,9 / Average,5 / Poor,2',
  'Q1,4 / Q2,4 / Q3,4 / Q4,4',
])('keeps every row of %s', async (rows) => {
  expect((await describeRows(rows)).n).toBe(rows.split(' / ').length);
});

it.each([
  ['Ann,70 / Bob,80 / Max,80', 'row 3 ("Max")'],
  ['A,1 / A,2 / Total,7 / B,4', 'row 3 ("Total")'],
  ['Total,3 / A,1 / B,2', 'row 1 ("Total")'],
  ['A,1 / A,2 / A Total,8 / B,4', 'row 3 ("A Total")'],
  ['A,1 / A,2 / B,4 / B,5 / Mean A,1.5', 'row 5 ("Mean A")'],
  ['A,1 / B,3 / Mean,2 / CV,70.7', 'row 4 ("CV")'],
  ['LDL,3 / HDL,1 / Total cholesterol,4', 'row 3 ("Total cholesterol")'],
])('is in doubt about %s', async (rows, row) => {
  await expect(describeRows(rows)).rejects.toMatchObject(refusal(`${row} could be data or a summary`));
});

it('lets the caller settle a doubt', async () => {
  const run = (summary_rows) => describeRows('Ann,70 / Bob,80 / Max,80', { summary_rows });
  expect([(await run([])).n, (await run([3])).n]).toEqual([3, 2]);
  await expect(run([4])).rejects.toMatchObject(refusal('names row 4'));
});

it('numbers rows as the table does', async () => {
  await expect(describeRows('A,1 / A,2 / Total,3 / B,x')).rejects.toMatchObject(refusal('Data row 4 '));
});

it('finds the subtotals of any groups', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.array(fc.integer({ min: -999, max: 999 }), { minLength: 2 }), { minLength: 1 }),
      async (groups) => {
        const rows = groups.flatMap((values, group) => [
          ...values.map((value) => `G${group},${value}`),
          `G${group} Total,${values.reduce((total, value) => total + value)}`,
        ]);
        expect((await describeRows(rows.join(' / '))).n).toBe(groups.flat().length);
      },
    ),
    { seed: 1 },
  ));
