import { blocksOf, outline, read } from '../files.fixture.js';

it('finds the title, sections, lists and wrapped paragraphs of plain text', async () => {
  const text =
    'A short trial\n\nRESULTS\nWeight fell in all of the patients, on average by -\n1.4 kg.\n- nausea\n- rash\n\nReferences\n1. Other A. An older trial.';
  const [{ title, blocks }] = (await read('a.txt', text)).records;
  expect(title).toBe('A short trial');
  expect(outline(blocks)).toEqual([
    'heading 1: A short trial',
    'heading 1: RESULTS',
    'paragraph: Weight fell in all of the patients, on average by -1.4 kg.',
    'list_item 1: nausea',
    'list_item 1: rash',
    'reference: References',
    'reference: 1. Other A. An older trial.',
  ]);
});

it('does not take a section that cites nothing for a bibliography', async () => {
  const blocks = await blocksOf('a.md', '# References\n\nNormal values differ between laboratories.');
  expect(blocks.map(({ role }) => role)).toEqual(['heading', 'paragraph']);
});

it('names a text that states no title after its file', async () => {
  expect((await read('notes.txt', 'One sentence.')).records[0]).toMatchObject({
    kind: 'document',
    title: 'notes.txt',
  });
});

it('reads Markdown without its marks, and keeps text that only looks like markup', async () => {
  const text =
    '---\ntitle: "Memo"\n---\n## Dose\n\nLevels **fell** when <LLOQ or >5[^1] for <drug>.\n\n- Adults\n  - over 65\n\n| Arm | n |\n|--|--|\n| A \\| B | 4 |\n\n[^1]: In plasma.';
  expect(outline(await blocksOf('a.md', text))).toEqual([
    'heading 1: Memo',
    'heading 2: Dose',
    'paragraph: Levels fell when <LLOQ or >5[1] for <drug>.',
    'list_item 1: Adults',
    'list_item 2: over 65',
    'table_header: Arm | n',
    'table_row: A ¦ B | 4',
    'footnote: 1 In plasma.',
  ]);
});

describe('HTML', () => {
  it('reads only what a visitor would', async () => {
    const html =
      '<nav>Home</nav><script>run()</script><p hidden>Unseen</p><p><b>Findings</b><p>Of 250<sup>3</sup> adults &amp; <i>two</i> children.<div style="display:none">Unseen</div>';
    expect(outline(await blocksOf('a.html', html))).toEqual([
      'heading 1: Findings',
      'paragraph: Of 250[3] adults & two children.',
    ]);
  });

  it("takes a paper's identity from its publisher's tags", async () => {
    const tags = Object.entries({
      title: 'A trial',
      doi: '10.1000/x',
      author: 'Example, Ann',
      date: '2020/3/4',
    }).map(([name, content]) => `<meta name="citation_${name}" content="${content}">`);
    expect((await read('a.htm', `<title>Site</title>${tags.join('')}<p>Text.`)).records[0]).toMatchObject({
      kind: 'article',
      title: 'A trial',
      identifiers: { doi: '10.1000/x' },
      facts: { authors: ['Example A'], published: '2020-03-04' },
    });
  });

  it('reads a table with spans inside one that only lays out the page', async () => {
    const table =
      '<table><caption>Events</caption><tr><th rowspan=2>Arm<th colspan=2>Grade<tr><th>1<th>2<tr><td rowspan=2>Drug<td>5<td>6<tr><td>7<td>8</table>';
    expect((await read('a.html', `<table><tr><td>Menu<td>${table}</table>`)).tables).toEqual([
      {
        name: 'Events',
        columns: ['Arm', 'Grade 1', 'Grade 2'],
        rows: [
          ['Drug', '5', '6'],
          ['Drug', '7', '8'],
        ],
      },
    ]);
  });

  it('refuses endless nesting', async () => {
    await expect(read('a.html', '<div>'.repeat(100_000))).rejects.toThrow(/nests/);
  });
});

it.each([
  'Dose was 5*10*2 mg.',
  'Give 2*3 or 4*5 mg, 2**3 or 4**5 in all.',
  'It was 5*x*2, 1_000_000, 10^5^2, 5~10~20 or 5~~10~~20.',
  'HLA-B*57:01 and HLA-B*15:02, CYP2C19*2 and CYP2D6*4.',
  'It was (2+3)*4*(1+1) mg.',
  '>65 years was the cut-off.',
])('changes no figure in the Markdown %j', async (text) => {
  expect(outline(await blocksOf('a.md', text))).toEqual([`paragraph: ${text}`]);
});

it.each([
  ['md', 'Of **12** adults, *5* had **CYP2C19*2** or `2*3`.', 'Of 12 adults, 5 had CYP2C19*2 or 2*3.'],
  ['md', '> 12 adults had it.', '12 adults had it.'],
  ['html', '10<sup>5</sup>, 10<sup>5.5</sup> or 2<sup>-3</sup>.', '10^5, 10^5.5 or 2^-3.'],
  ['html', '10<span style="vertical-align:super">5</span> cells.', '10^5 cells.'],
  ['html', 'CO<sub>2</sub>, 101<sub>2</sub> and log<sub>10</sub>5.', 'CO2, 101_2 and log10 5.'],
])('takes the markup from figures in .%s: %s', async (extension, content, text) => {
  expect(outline(await blocksOf(`a.${extension}`, content))).toEqual([`paragraph: ${text}`]);
});
