import fc from 'fast-check';
import { PDFDocument, PDFHexString } from 'pdf-lib';
import { blocksOf, outline, read, refusal, SEEDED } from '../files.fixture.js';
import { readDocument } from '../index.js';
import { at, FILLER, lines, pdfOf } from './pdf.fixture.js';

const blocks = async (...pages) => blocksOf('a.pdf', await pdfOf(...pages));
const texts = async (...pages) => (await blocks(...pages)).map(({ text }) => text);
const LEFT = [
  'Patients in the first group took a',
  'tablet each morning and those in the',
  'second group took a placebo, so that',
];
const RIGHT = [
  'neither they nor their doctors knew',
  'which group anyone had been put in',
  'until the trial came to its end.',
];
const SENTENCE = [...LEFT, ...RIGHT].join(' ');

describe('reading order', () => {
  const [left, right] = [lines(60, 200, LEFT), lines(300, 200, RIGHT)];

  it.each([
    ['column by column', [left, right]],
    ['right column first', [right, left]],
    ['straight across', left.flatMap((line, index) => [line, right[index]])],
  ])('reads two columns under a wide paragraph, drawn %s', async (_, columns) => {
    expect(await texts([at(60, 150, FILLER), ...columns])).toEqual([FILLER, SENTENCE]);
  });

  it('keeps a footnote out of the sentence that it interrupts', async () => {
    const note = at(60, 700, '* Write to the trial office', { size: 7 });
    expect(outline(await blocks([left, note, right]))).toEqual([
      `paragraph: ${SENTENCE}`,
      'footnote: * Write to the trial office',
    ]);
  });

  it('runs a paragraph on to the next page, without its running header or page number', async () => {
    const frame = (number) => [at(60, 30, 'Annals of Examples'), at(400, 770, String(number))];
    expect(await blocks([frame(41), lines(60, 680, LEFT)], [frame(42), lines(60, 90, RIGHT)])).toEqual([
      {
        role: 'paragraph',
        text: SENTENCE,
        place: { page: 1, printed_page: '41' },
        page_breaks: [{ offset: SENTENCE.indexOf('neither'), place: { page: 2, printed_page: '42' } }],
      },
    ]);
  });

  it('does not join pages whose printed numbers show a gap', async () => {
    const first = [lines(60, 680, LEFT), at(400, 770, 'Page 1 of 9')];
    expect(await texts(first, [lines(60, 90, RIGHT), at(400, 770, 'Page 7 of 9')])).toHaveLength(2);
  });

  it.each([
    [7, ['Pages may be missing from this file: its page numbers jump from 1 to 7.']],
    [2, []],
  ])('says whether pages are missing when the second is numbered %i', async (number, warnings) => {
    const page = (text, printed) => [lines(60, 200, text), at(400, 770, `Page ${printed} of 9`)];
    expect((await read('a.pdf', await pdfOf(page(LEFT, 1), page(RIGHT, number)))).warnings).toEqual(warnings);
  });

  it('reads a page that is turned on its side, and leaves out a watermark', async () => {
    const turned = LEFT.map((text, index) => at(100 + index * 12, 600, text, { angle: 90 }));
    expect(await texts([turned, at(200, 500, 'DRAFT', { size: 60, angle: 45 })])).toEqual([LEFT.join(' ')]);
  });

  it("drops a manuscript's line numbers", async () => {
    expect(
      await texts([lines(30, 200, ['1', '2', '3', '4', '5', '6']), lines(60, 200, Array(6).fill(FILLER))]),
    ).toEqual([Array(6).fill(FILLER).join(' ')]);
  });

  it('does not take stretched, justified lines for a table', async () => {
    const stretched = (y, first, last) => [at(60, y, first), at(276 - last.length * 6, y, last)];
    const page = [
      at(60, 200, LEFT[1]),
      stretched(212, 'immunosuppressed', 'population'),
      stretched(224, 'discontinued', 'anticoagulation'),
    ];
    expect(await texts(page)).toEqual([
      `${LEFT[1]} immunosuppressed population discontinued anticoagulation`,
    ]);
  });

  it('keeps every word once, in order, on its own page', async () => {
    const word = fc.stringMatching(/^[b-h]{3,8}$/);
    const page = fc.array(fc.array(word, { minLength: 4, maxLength: 9 }), { minLength: 1, maxLength: 8 });
    const property = fc.asyncProperty(fc.array(page, { minLength: 1, maxLength: 3 }), async (pages) => {
      const found = pages.map(() => []);
      for (const { text, place, page_breaks = [] } of await blocks(
        ...pages.map((rows) =>
          lines(
            60,
            200,
            rows.map((row) => row.join(' ')),
          ),
        ),
      )) {
        const parts = [{ offset: 0, place }, ...page_breaks];
        parts.forEach((part, index) =>
          found[part.place.page - 1].push(
            ...text
              .slice(part.offset, parts[index + 1]?.offset)
              .trim()
              .split(' '),
          ),
        );
      }
      expect(found).toEqual(pages.map((rows) => rows.flat()));
    });
    await fc.assert(property, { ...SEEDED, numRuns: 15 });
  });
});

describe('words', () => {
  it.each([
    ['weight changed by -', '1.4 kg', 'weight changed by -1.4 kg'],
    ['at doses of 5-', '10 mg', 'at doses of 5-10 mg'],
    ['levels of interleukin-', '6 rose', 'levels of interleukin-6 rose'],
    ['given as thrombo-', 'prophylaxis daily', 'given as thromboprophylaxis daily'],
    ['it was placebo-', 'controlled too', 'it was placebo-controlled too'],
    ['beta-blockers and more beta-', 'blockers', 'beta-blockers and more beta-blockers'],
    ['in both the pre-', 'and postoperative', 'in both the pre- and postoperative'],
  ])('joins "%s" and "%s"', async (first, second, joined) => {
    expect(await texts(lines(60, 200, [first, second]))).toEqual([joined]);
  });

  it('keeps raised marks apart from numbers, and powers with theirs', async () => {
    expect(
      await texts([
        at(60, 200, 'Of 250^12,13^ adults (30 kg/m^2^) with 4 x 10^9^/L, most fell.^4^ Few rose.'),
      ]),
    ).toEqual(['Of 250[12,13] adults (30 kg/m2) with 4 x 10^9/L, most fell.[4] Few rose.']);
  });
});

describe('structure', () => {
  const bold = { bold: true };

  it("reads a label's identity, sections and bullets, and sets its contents aside", async () => {
    const sections = ['WARNING: LIVER FAILURE', '4 CONTRAINDICATIONS', '5 WARNINGS', '5.1 Liver Injury'];
    const { records } = await read(
      'a.pdf',
      await pdfOf(
        [
          at(60, 150, 'EXAMPLOL tablets', { size: 14 }),
          at(60, 180, 'HIGHLIGHTS OF PRESCRIBING INFORMATION', bold),
          at(60, 210, 'Revised: 3/2024'),
          at(60, 240, 'CONTENTS', bold),
          lines(60, 260, sections, bold),
        ],
        [
          [at(60, 150, sections[0], bold), at(60, 162, FILLER, bold), at(60, 200, sections[1], bold)],
          [
            at(60, 220, 'Examplol is contraindicated in:'),
            at(70, 232, '• Cirrhosis'),
            at(100, 244, 'Of any cause', { dot: true }),
          ],
          [
            at(60, 280, sections[2], bold),
            at(60, 300, sections[3], bold),
            at(60, 320, FILLER),
            at(60, 350, 'Manufactured for: Example Ltd'),
          ],
        ].flat(),
      ),
    );
    expect(records[0]).toMatchObject({
      kind: 'label',
      title: 'EXAMPLOL tablets',
      retracted: null,
      facts: { maker: 'Example Ltd', version: 'Revised: 3/2024' },
    });
    expect(outline(records[0].blocks).slice(3, -1)).toEqual([
      ...['CONTENTS', ...sections].map((entry) => `reference: ${entry}`),
      'heading 1: WARNING: LIVER FAILURE',
      `paragraph: ${FILLER}`,
      'heading 1: 4 CONTRAINDICATIONS',
      'paragraph: Examplol is contraindicated in:',
      'list_item 1: Cirrhosis',
      'list_item 2: Of any cause',
      'heading 1: 5 WARNINGS',
      'heading 2: 5.1 Liver Injury',
      `paragraph: ${FILLER}`,
    ]);
  });

  it("reads a paper's identity, but not from its bibliography", async () => {
    const paper = (...stated) => [
      lines(60, 30, stated, { size: 8 }),
      [
        at(60, 150, 'A trial of examplol', { size: 18 }),
        at(60, 180, 'Ann B. Example^1^, Carl van Sample^2^'),
      ],
      [at(60, 210, 'Abstract', bold), at(60, 222, FILLER), at(60, 250, 'References', bold)],
      lines(60, 262, ['1. Other A. An older trial.', 'doi:10.1000/other'], { size: 8 }),
      [at(60, 320, 'Appendix', bold), at(60, 332, FILLER)],
    ];
    const [stated] = (
      await read('a.pdf', await pdfOf(paper('Annals of Examples 2021;4(2):11-19', 'doi:10.1000/Ex.1')))
    ).records;
    expect(stated).toMatchObject({
      kind: 'article',
      title: 'A trial of examplol',
      identifiers: { doi: '10.1000/ex.1' },
      facts: { authors: ['Example AB', 'van Sample C'], published: '2021', venue: 'Annals of Examples' },
    });
    expect(stated.blocks.slice(-4).map(({ role }) => role)).toEqual([
      'reference',
      'reference',
      'heading',
      'paragraph',
    ]);
    const [unstated] = (await read('a.pdf', await pdfOf(paper()))).records;
    expect([unstated.identifiers, unstated.facts.published]).toEqual([{}, undefined]);
  });
});

describe('what cannot be read', () => {
  it('names pages with no text layer, and reports progress', async () => {
    const fractions = [];
    const bytes = await pdfOf([at(60, 200, FILLER)], [], [at(400, 770, 'Page 3 of 3')]);
    const result = await readDocument({ name: 'a.pdf', bytes }, (fraction) => fractions.push(fraction));
    expect(result).toMatchObject({
      pages: 3,
      unread_pages: [2, 3],
      warnings: [expect.stringContaining('2, 3')],
    });
    expect(fractions).toEqual([0.25, 0.5, 0.75, 1]);
  });

  it('tells pages of one line from scans that carry only a stamp', async () => {
    const pages = (y) => [1, 2, 3].map((number) => [at(60, y, `Exhibit sheet ${number}`)]);
    expect(await texts(...pages(72))).toEqual(['Exhibit sheet 1', 'Exhibit sheet 2', 'Exhibit sheet 3']);
    await expect(texts(...pages(20))).rejects.toThrow(/no text layer/);
  });

  it('refuses a scan, and a file that is cut short', async () => {
    await expect(read('a.pdf', await pdfOf([]))).rejects.toMatchObject(
      refusal('unreadable_file', /no text layer/),
    );
    await expect(read('a.pdf', (await pdfOf([at(60, 200, FILLER)])).slice(0, 200))).rejects.toMatchObject(
      refusal('unreadable_file', /corrupt/),
    );
  });

  it('refuses a file that needs a password', async () => {
    const pdf = await PDFDocument.create();
    pdf.addPage();
    const hash = 'ab'.repeat(32);
    pdf.context.trailerInfo.Encrypt = pdf.context.obj({
      Filter: 'Standard',
      V: 1,
      R: 2,
      P: -4,
      O: PDFHexString.of(hash),
      U: PDFHexString.of(hash),
    });
    await expect(read('a.pdf', await pdf.save({ useObjectStreams: false }))).rejects.toMatchObject(
      refusal('unreadable_file', /encrypted/),
    );
  });

  it('refuses more than 5,000 pages', async () => {
    const pdf = await pdfOf(...Array(5001).fill([]));
    await expect(read('a.pdf', pdf)).rejects.toMatchObject(refusal('too_large', /5001 pages/));
  });
});
