import { Problem } from '@warrant/contracts';
import fc from 'fast-check';
import { blocksOf, read, refusal, SEEDED } from './files.fixture.js';
import { formatOf } from './index.js';

it('goes by the extension, in any letter case', () => {
  expect(['A.PDF', 'notes.v2.Md', 'refs.bib'].map(formatOf)).toEqual(['pdf', 'markdown', 'bibtex']);
  expect(() => formatOf('old.doc')).toThrow(/cannot read \.doc files.*\.pdf, \.docx/);
  expect(() => formatOf('README')).toThrow(expect.objectContaining({ code: 'unsupported_type' }));
});

it.each(
  [
    ['', 'unreadable_file', /empty/],
    [' \n\0\n', 'unreadable_file', /empty/],
    [Buffer.from(Array.from({ length: 999 }, (_, index) => (index * 37) % 256)), 'unreadable_file', /binary/],
    [Buffer.alloc(101 * 2 ** 20), 'too_large', /100 MB/],
  ].map((row) => ({ content: row[0], code: row[1], cause: row[2] })),
)('refuses a file as $cause', async ({ content, code, cause }) => {
  await expect(read('a.txt', content)).rejects.toMatchObject(refusal(code, cause));
});

it('reads UTF-8 whose first accent comes late, and text that holds NUL', async () => {
  expect((await blocksOf('a.txt', `${'Plain text.\n\n'.repeat(20_000)}It was 5 µg.`)).at(-1).text).toBe(
    'It was 5 µg.',
  );
  expect((await blocksOf('a.txt', 'It was\0 5 µg.'))[0].text).toBe('It was 5 µg.');
});

it.each(['txt', 'md', 'html', 'csv', 'jsonl', 'ris', 'nbib', 'bib'])(
  'gives storable text or a named cause for any .%s',
  async (extension) => {
    const marks = [
      '\n',
      '\0',
      ',',
      '"',
      '- ',
      '# ',
      '|',
      '<table><tr><td rowspan=9>',
      '<td>',
      '&#xD800;',
      'TY  - ',
      'PMID- ',
      '\nTI  - ',
      '@a{b,title={',
      '}',
      '{"text":"\\udc00',
    ];
    const property = fc.asyncProperty(
      fc.array(fc.oneof(fc.constantFrom(...marks), fc.string({ unit: 'binary' }))),
      async (parts) => {
        const result = await read(`a.${extension}`, parts.join('')).catch((error) => error);
        if (!result.records) return expect(result).toBeInstanceOf(Problem);
        for (const { text } of result.records.flatMap(({ blocks }) => blocks))
          expect(text).toMatch(/^[^\p{Cc}\p{Cs}]+$/u);
      },
    );
    await fc.assert(property, SEEDED);
  },
);

describe('a .txt file', () => {
  const NBIB = 'PMID- 11\nTI  - A trial.\nPT  - Retracted Publication\n';
  const RIS = 'TY  - JOUR\nTI  - A trial.\nER  - \n';
  const BIBTEX = '@ARTICLE{De La Cruz2020,\n title={A trial.}\n}\n';

  it.each([
    ['nbib', NBIB],
    ['nbib', Buffer.from(`\ufeff\n${NBIB}\n${NBIB}`.replaceAll('\n', '\r\n'), 'utf16le')],
    ['ris', RIS],
    ['ris', `Provider: Example Press\nContent: text/plain\n\n${RIS}`],
    ['bib', `% Saved by hand.\nScopus\nEXPORT DATE: 2 May 2024\n\n${BIBTEX}`],
    ['bib', `This file was made by a program.\n\n${BIBTEX}${BIBTEX}`],
  ])('is read as .%s if that is what it holds (%#)', async (extension, content) => {
    const proper = JSON.stringify(await read(`a.${extension}`, content));
    expect(JSON.stringify(await read('a.txt', content))).toBe(proper.replaceAll(`a.${extension}`, 'a.txt'));
  });

  it.each([
    `The rash cleared. Cite this as:\n\n${BIBTEX}`,
    `${RIS}\nWe think that the rash cleared.`,
    `${'The rash cleared. '.repeat(40)}\n\n${NBIB}\n${NBIB}`,
    'PMID- 11 says that the rash cleared.',
  ])('stays prose if it only quotes a reference (%#)', async (content) => {
    expect((await read('a.txt', content)).format).toBe('text');
  });
});
