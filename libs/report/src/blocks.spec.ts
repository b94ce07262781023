import ExcelJS from 'exceljs';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { exportReport, renderMarkdown, reportFormats } from './index.js';
import { citation, claim, report } from './report.fixture.js';

const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" width="80" height="40"><text y="20" font-family="sans-serif">Fever</text></svg>';
const label = (text) => ({ type: 'label', text });
const rating = (value) => ({ type: 'rating', value, rests_on: 'C1' });
const claims = { type: 'claims', claim_ids: ['C1'] };
const reportOf = (...blocks) => report({ sections: [{ heading: 'Results', blocks }] });

const chart = {
  type: 'chart',
  input: {
    chart: 'line',
    title: 'Fever',
    y_title: 'Cases',
    points: [
      { x: 1, y: 5 },
      { x: 2, y: 7, interval: [6, 8] },
    ],
  },
  claim_ids: ['C1'],
  drawing: { svg: SVG, description: 'It runs from 5 to 7.' },
};
const tree = {
  type: 'tree',
  branches: [{ cells: [label('Supply')], branches: [{ cells: [claims, rating('likely')], branches: [] }] }],
};
const matrix = {
  type: 'table',
  columns: ['Option', 'Cost', 'Remark'],
  rows: [
    [label('007'), rating('4'), rating('low')],
    [{ type: 'excerpt', text: 'We win.', place: { page: 3 } }, { type: 'not_found' }, label('none')],
  ],
};

async function sheetsOf(given) {
  const { worksheets } = await new ExcelJS.Workbook().xlsx.load(await reportFormats.xlsx.render(given));
  const rowsOf = (sheet) =>
    sheet
      .getSheetValues()
      .slice(1)
      .map((row) => row.slice(1));
  return Object.fromEntries(worksheets.map((sheet) => [sheet.name, rowsOf(sheet)]));
}

describe('a chart', () => {
  it('is its caption in Markdown, and a picture beside it in the zip', async () => {
    const caption = '**Figure 1. Fever.** It runs from 5 to 7. [1]';
    expect(renderMarkdown(reportOf(chart))).toContain(`## Results\n\n${caption}`);
    const files = unzipSync(await reportFormats.zip.render(reportOf(chart)));
    expect(strFromU8(files['report.md'])).toContain(`![Fever](figures/figure-1.svg)\n\n${caption}`);
    expect(strFromU8(files['figures/figure-1.svg'])).toBe(SVG);
  });

  it('is an image in HTML, so that no drawing is markup', async () => {
    const page = await reportFormats.html.render(reportOf(chart));
    expect(page).toContain(`<img alt="Fever" src="data:image/svg+xml;base64,${btoa(SVG)}">`);
    expect(page).not.toContain('<svg');
  });

  it('is a PNG in Word, with its text drawn', async () => {
    const pictureOf = async (svg) => {
      const parts = unzipSync(
        await reportFormats.docx.render(reportOf({ ...chart, drawing: { svg, description: '' } })),
      );
      return Buffer.from(Object.entries(parts).find(([name]) => name.endsWith('.png'))[1]);
    };
    const picture = await pictureOf(SVG);
    expect([picture.toString('latin1', 1, 4), picture.readUInt32BE(16)]).toEqual(['PNG', 160]);
    expect(picture.length).toBeGreaterThan((await pictureOf(SVG.replace('Fever', ''))).length);
  });

  it('is a sheet of its values in Excel', async () => {
    const [header, , second] = (await sheetsOf(reportOf(chart)))['Figure 1'];
    expect(header).toEqual(['X', 'Cases', 'Interval, lower', 'Interval, upper', 'Ref.']);
    expect(second).toEqual([2, 7, 6, 8, '[1]']);
  });
});

it('nests a tree, and numbers its branches in Excel', async () => {
  expect(renderMarkdown(reportOf(tree))).toContain(
    "- Supply\n  - It cut fever. [1] · likely *(model's rating)*\n",
  );
  expect((await sheetsOf(reportOf(tree))).Results[2]).toEqual([
    '1.1',
    2,
    "It cut fever. [1] · likely (model's rating)",
    'C1',
  ]);
});

it('marks a column of ratings once, and a rating among other cells by itself', async () => {
  const markdown = renderMarkdown(reportOf(matrix));
  expect(markdown).toContain('| Option | Cost† | Remark |');
  expect(markdown).toContain("| 007 | 4 [1] | low *(model's rating)* [1] |\n| “We win.” *(p. 3)* |");
  expect(markdown).toContain("† A model's rating");
  expect((await sheetsOf(reportOf(matrix))).Results.slice(0, 2)).toEqual([
    ['Option', "Cost (model's rating)", 'Remark', 'Claims'],
    ['007', 4, "low (model's rating) [1]", 'C1'],
  ]);
});

it('keeps a remark, in Excel too', async () => {
  const given = reportOf({ type: 'remark', text: '3 of 4 are met.' });
  expect(renderMarkdown(given)).toContain('## Results\n\n3 of 4 are met.\n');
  expect((await sheetsOf(given)).Report).toContainEqual(['Results', '3 of 4 are met.']);
});

it("states a tool's own sentence without quotation marks", () => {
  const text = 'The mean is 5.';
  const computed = claim({ kind: 'computed', quoted: true, text, citations: [citation({ quote: text })] });
  expect(renderMarkdown(report({ claims: [computed] }))).toContain('- The mean is 5. [1]\n');
});

it('gives figures that stand side by side one mark, and makes them numbers in Excel', async () => {
  const figures = ['4.5', '6'].map((text, index) =>
    claim({ claim_id: `C${index}`, kind: 'computed', quoted: true, text }),
  );
  const row = figures.map(({ claim_id }) => ({ type: 'claims', claim_ids: [claim_id] }));
  const given = { ...reportOf({ type: 'table', columns: ['Low', 'High'], rows: [row] }), claims: figures };
  expect(renderMarkdown(given)).toContain('| 4.5 | 6 [1] |');
  expect((await sheetsOf(given)).Results[1]).toEqual([4.5, 6, 'C0, C1']);
});

describe('zip', () => {
  const filesOf = (paths) =>
    reportFormats.zip
      .render(report({ files: paths.map((path, index) => ({ path, text: `é${index}` })) }))
      .then(unzipSync);

  it("holds the mission's files at their paths", async () => {
    const files = await filesOf(['chapters/one.tex', 'Report.md']);
    expect(Object.keys(files)).toEqual(['report.md', 'chapters/one.tex', 'Report (2).md']);
    expect(strFromU8(files['chapters/one.tex'])).toBe('é0');
  });

  it('loses no file, and lets none out of its folder', async () => {
    const piece = fc.constantFrom('..', '.', '/', '\\', 'C:', 'a', 'A', ' ', '\0', 'nul', '__proto__');
    const path = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(''));
    await fc.assert(
      fc.asyncProperty(fc.array(path, { maxLength: 5 }), async (paths) => {
        const names = Object.keys(await filesOf(paths));
        expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(paths.length + 1);
        for (const part of names.flatMap((name) => name.split('/')))
          expect(part).not.toMatch(/^$|^nul$|[. ]$|[\\:\0]/);
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

it('gives the same export from another thread', async () => {
  expect(await exportReport('md', reportOf(chart, tree))).toBe(renderMarkdown(reportOf(chart, tree)));
});
