import { call, refusal } from '../tools.fixture.js';

const article = {
  title: 'A made-up trial',
  authors: ['van der Aa AB', 'Bo C', 'Cé, Dora Eve', 'Du F', 'Ek G', 'Fa H', 'Go I'],
  published: '2020-03',
  venue: 'J Ex',
  volume: '12',
  issue: '3',
  pages: '101-109',
  doi: 'https://doi.org/10.1000/x1',
};
const cite = (style, ...references) => call('formatter', { kind: 'references', style, references });

it.each([
  [
    'vancouver',
    '1. van der Aa AB, Bo C, Cé DE, Du F, Ek G, Fa H, et al. A made-up trial. J Ex. 2020 Mar;12(3):101–9.',
  ],
  ['ama', '1. van der Aa AB, Bo C, Cé DE, et al. A made-up trial. J Ex. 2020;12(3):101-109. doi:10.1000/x1'],
  [
    'apa',
    'van der Aa, A. B., Bo, C., Cé, D. E., Du, F., Ek, G., Fa, H., & Go, I. (2020). A made-up trial. J Ex, 12(3), 101–109. https://doi.org/10.1000/x1',
  ],
])('writes a reference in %s style', async (style, entry) => {
  expect((await cite(style, article)).entries).toEqual([entry]);
});

it('keeps a group whole, and nothing from an earlier call', async () => {
  await cite('ama', article);
  const { formatted } = await cite('ama', { title: 'Guidance', authors: ['Example Health Agency'] });
  expect(formatted).toBe('1. Example Health Agency. Guidance.');
});

it('names the true last author of a long list in APA style', async () => {
  const authors = Array.from({ length: 40 }, (_, index) => (index < 39 ? 'Bo C' : 'Last Z'));
  expect((await cite('apa', { ...article, authors })).formatted).toContain('… Last, Z. (2020)');
});

it.each([
  ['markdown', '| a\\|b | c |\n| - | - |\n| \\<b> x | -1.5 |\n| =1+1 | |\n'],
  ['csv', 'a|b,c\n"<b>\nx",-1.5\n\'=1+1,\n'],
])('keeps cells as text in %s', async (format, formatted) => {
  const table = {
    kind: 'table',
    format,
    columns: ['a|b', 'c'],
    rows: [
      ['<b>\nx', -1.5],
      ['=1+1', null],
    ],
  };
  expect(await call('formatter', table)).toMatchObject({ formatted });
});

it('refuses a row of the wrong length', async () => {
  await expect(
    call('formatter', { kind: 'table', columns: ['a'], rows: [[1], [1, 2]] }),
  ).rejects.toMatchObject(refusal('Row 2'));
});
