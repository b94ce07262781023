import ExcelJS from 'exceljs';
import fc from 'fast-check';
import { reportFormats } from '../index.js';
import { awkwardText, citation, claim, filledWith, fullReport, report } from '../report.fixture.js';

async function sheetsOf(given) {
  const { worksheets } = await new ExcelJS.Workbook().xlsx.load(await reportFormats.xlsx.render(given));
  const rowsOf = (sheet) =>
    sheet
      .getSheetValues()
      .slice(1)
      .map((row) => Array.from(row.slice(1), (value) => value ?? ''));
  return Object.fromEntries(worksheets.map((sheet) => [sheet.name, rowsOf(sheet)]));
}

describe('xlsx', () => {
  it('holds the header, the ledger, each table, the references, the search log and the gaps', async () => {
    const sheets = await sheetsOf(fullReport());
    expect(Object.keys(sheets)).toEqual([
      'Report',
      'Evidence table',
      'Timeline',
      'By source',
      'Claims',
      'References',
      'Search log',
      'Gaps',
    ]);
    expect(Object.fromEntries(sheets.Report)).toMatchObject({
      Mode: expect.stringContaining('language model'),
      Status: expect.stringContaining('Partial'),
      'Sign-off': expect.stringContaining('Unattended'),
      'Bottom line': 'Read with care.',
    });
    expect(sheets.Claims[1]).toEqual([
      'C1',
      'Bottom line; Evidence table; Timeline',
      'Finding',
      'It cut fever.',
      'Fever fell.',
      1,
      'p. 2',
      'Norlavir and eGFR',
      'RETRACTED. Cohort study · mice.',
    ]);
    expect(sheets.Claims.slice(2, 6).map((row) => [row[2], row[4]])).toEqual([
      ...['Pain eased.', 'Sleep improved.', 'For fever.'].map((quote) => [
        'Inference, edited by reviewer',
        quote,
      ]),
      ['Quotation', 'Avoid in: Gout. Asthma.'],
    ]);
    expect(sheets['Evidence table'][1].slice(1)).toEqual([
      'It cut fever. [1, p. 2, retracted]',
      'not found',
      'high',
      'C1',
    ]);
    expect(sheets['Search log'][1]).toEqual(['PubMed', 'norlavir', '2030-05-06 07:08 UTC', '20 of 122']);
    expect(sheets.Gaps[1]).toEqual(['Search incomplete', 'Page 2 is a scan.']);
  });

  it('opens with the bottom line, and lets each table be filtered', async () => {
    const file = await reportFormats.xlsx.render(fullReport());
    const { worksheets } = await new ExcelJS.Workbook().xlsx.load(file);
    expect(worksheets.slice(0, 2).map(({ autoFilter }) => autoFilter)).toEqual([undefined, 'A1:E2']);
    expect((await sheetsOf(fullReport())).Report).toContainEqual([
      'Bottom line',
      'It cut fever. [1, p. 2, retracted]',
    ]);
  });

  it("makes a digest's evidence table from its cards", async () => {
    const { sections, ...rest } = fullReport();
    const sheets = await sheetsOf({ ...rest, mode: 'extractive', sections: sections.slice(0, 2) });
    expect(sheets['Evidence table'][1].slice(0, 2)).toEqual([
      'Norlavir tablets [2] Drug label · Acme · Fictional',
      'Warnings',
    ]);
  });

  it('says so when there is nothing to list', async () => {
    const sheets = await sheetsOf(report({ sections: [], claims: [], sources: [] }));
    expect(sheets).toMatchObject({ Gaps: [['None recorded.']], 'Search log': [['No search was run.']] });
  });

  it('keeps any text as text, and never as a formula', async () => {
    const examples = ['=1+1', '+1', '-1', '@SUM(A1)', '007', '__proto__', 'constructor', '_x0041_'].map(
      (text) => [{ text, shown: text }],
    );
    await fc.assert(
      fc.asyncProperty(awkwardText, async ({ text, shown }) => {
        const { Claims } = await sheetsOf(filledWith(text));
        expect(Claims[1].slice(3, 5).map((value) => value.trim())).toEqual([shown, shown]);
      }),
      { seed: 1, numRuns: 35, examples },
    );
  });

  it('runs text too long for a cell on into the rows below', async () => {
    const quote = `a${'😀'.repeat(40_000)}`;
    const { Claims } = await sheetsOf(report({ claims: [claim({ citations: [citation({ quote })] })] }));
    const pieces = Claims.slice(1).map((row) => row[4]);
    expect(pieces.join('') === quote).toBe(true);
    expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThanOrEqual(32_767);
  });

  it('names sheets as Excel requires', async () => {
    const blocks = [{ type: 'timeline', entries: [{ date: '2029', claim_id: 'C1' }] }];
    const long = 'What the studies found in older adults';
    const sections = ['claims', 'History', "'Risk/benefit?'", '[]', long, long].map((heading) => ({
      heading,
      blocks,
    }));
    expect(Object.keys(await sheetsOf(report({ sections }))).slice(1, -4)).toEqual([
      'claims',
      'History (2)',
      'Risk benefit',
      'Table',
      'What the studies found in older',
      'What the studies found in o (2)',
    ]);
  });
});
