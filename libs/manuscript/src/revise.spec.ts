import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { citedAs, revise } from './index.js';
import { BIB, filled, open, paper, upload } from './manuscript.fixture.js';

const PROSE = 'Gout is common in men.\n';

describe('a new sentence', () => {
  it.each([
    ['a.tex', 'Gout is very common~\\citep[p.~3]{old}.', 'Flares fell~\\citep{new}.'],
    ['a.tex', 'Gout is very common \\autocite{old}.', 'Flares fell \\autocite{new}.'],
    ['a.tex', 'Gout is very common.\\cite{old}', 'Flares fell.\\cite{new}'],
    ['a.tex', '\\citet{old} found that gout is common.', 'Flares fell~\\citep{new}.'],
    [
      'a.tex',
      'One \\cite{old} and two \\parencite{old} and three \\parencite{old}.',
      'Flares fell \\parencite{new}.',
    ],
    ['a.md', 'Gout is very common [@old, p. 3].', 'Flares fell [@new].'],
    ['a.md', 'Gout is very common.[@old]', 'Flares fell.[@new]'],
    ['a.md', 'Gout is very common \\citep{old}.', 'Flares fell \\citep{new}.'],
  ])('cites as the author of %s does: %s', (name, source, added) => {
    expect(filled(name, source).file.text).toBe(`${source} ${added}`);
  });

  it('takes the style of the other chapters when its own cites nothing', () => {
    const manuscript = open({ 'a.tex': PROSE, 'b.tex': 'See \\autocite{old}' });
    expect(revise(manuscript, [paper(manuscript.places)]).chapters[0].file.text).toContain(
      ' \\autocite{new}.',
    );
  });

  it.each([
    [
      'a.tex',
      '5% of \\input{x} & "β" ≥ 2 kg/m²',
      "5\\% of \\textbackslash{}input\\textbraceleft{}x\\textbraceright{} \\& ``\\ensuremath{\\beta}'' \\ensuremath{\\geq} 2 kg/m\\ensuremath{{}^{2}}~\\cite{new}.",
    ],
    [
      'a.md',
      'P < 0.05 for *all* [@evil] <b>$5</b>\n# `x`',
      'P < 0.05 for \\*all\\* \\[\\@evil\\] \\<b>\\$5\\</b> \\# &#96;x&#96; [@new].',
    ],
  ])('stays text in %s', (name, text, escaped) => {
    expect(filled(name, PROSE, text).file.text).toBe(`Gout is common in men. ${escaped}\n`);
  });

  it.each([
    ['a.tex', '{\\"{u}}\\symbol{"4E2D}~\\cite{new}'],
    ['a.md', '&#252;&#20013; [@new]'],
  ])('is ASCII in a %s that is not UTF-8, whose bytes are kept', (name, added) => {
    const source = Buffer.from('Gout is common in G\xf6teborg \x96 they say.', 'latin1');
    const { file } = filled(name, source, 'ü中');
    expect(Buffer.from(file.text, file.encoding)).toEqual(Buffer.concat([source, Buffer.from(` ${added}.`)]));
  });
});

describe('the bibliography', () => {
  const listed = { key: 'old', wasListed: true };
  it.each([
    [{ doi: '10.1000/old_1' }, listed],
    [{ title: 'Gout in the elderly - an old cohort.', year: '2002' }, listed],
    [{ title: 'Gout in the elderly: an old cohort', year: '2011' }, { key: 'new' }],
    [{ title: 'Gout in the elderly: an old cohort', doi: '10.1000/other' }, { key: 'new' }],
  ])('has one entry for each work: %j', (work, expected) => {
    const { papers, bibliography } = revise(open({ 'a.tex': PROSE }), [paper([], undefined, work)]);
    expect(papers[0]).toMatchObject({ ...expected, inBibliography: true });
    expect(bibliography.file.text === BIB).toBe(expected === listed);
  });

  it('gains no key that it has, hides in a comment, or that a chapter cites in vain', () => {
    const manuscript = open(
      { 'a.tex': 'See \\cite{new-3}' },
      '% by me@a.test\n@misc{NEW, note={a}}\n% @misc{new-2, note={b}}\n',
    );
    expect(revise(manuscript, [paper([]), paper([])]).papers.map(({ key }) => key)).toEqual([
      'new-4',
      'new-5',
    ]);
  });

  it('tells a paper that is cited from one that is only listed', () => {
    const work = { title: '', doi: '10.1000/old_1' };
    expect(citedAs(open({ 'a.tex': '\\cites[a]{x}[b]{y,%\n old}' }), work)).toBe('old');
    expect(citedAs(open({ 'a.tex': '% \\cite{old}' }), work)).toBeUndefined();
  });
});

describe('the build check', () => {
  it('rolls back a chapter that does not parse, and keeps the others', () => {
    const broken = `${PROSE}\nIt is \\emph{rare in women.\n`;
    const manuscript = open({ 'a.tex': PROSE, 'b.tex': broken });
    const { chapters, papers, diff } = revise(
      manuscript,
      manuscript.places.slice(0, 2).map((place) => paper([place])),
    );
    expect(chapters[1]).toMatchObject({
      status: 'rolled_back',
      faults: ['line 3: { is never closed'],
      file: { text: broken },
    });
    expect(papers.map(({ citedIn }) => citedIn)).toEqual([['a.tex'], []]);
    expect(diff.text).not.toContain('b.tex');
  });

  it('rolls back an edit whose key could not be listed', () => {
    const manuscript = open({ 'a.md': PROSE });
    const { chapters, bibliography, diff } = revise(manuscript, [
      paper(manuscript.places, undefined, { entry: () => '@a{new, title={' }),
    ]);
    expect([bibliography.status, chapters[0].faults, diff]).toEqual([
      'rolled_back',
      ['new is not in the bibliography'],
      undefined,
    ]);
  });

  it('names a citation that was unresolved already, and keeps the edit', () => {
    expect(filled('a.md', 'Gout is common in men [@old; @gone].')).toMatchObject({
      status: 'edited',
      before: { unresolved: ['gone'] },
    });
  });
});

it.each([
  [
    'app.tex',
    '\\chapter{More}\n\\bibliography{refs}\n',
    '\\chapter{More}\n\n\\subsection*{T}\n\nFlares fell~\\cite{new}.\n\n\\bibliography{refs}\n',
  ],
  [
    'app.md',
    '# More\r\n\r\n# References',
    '# More\r\n\r\n## T\r\n\r\nFlares fell [@new].\r\n\r\n# References',
  ],
])('adds to the appendix %s before its references', (name, source, expected) => {
  const manuscript = open({ 'a.tex': PROSE }, '', upload(name, source));
  expect(revise(manuscript, [paper([], undefined, { title: 'T' })]).appendix.file.text).toBe(expected);
});

it.each([
  [{ 'a.docx': PROSE }, /a\.docx is neither LaTeX/],
  [{ 'a.tex': Buffer.from(PROSE, 'utf16le') }, /a\.tex is UTF-16/],
  [{ 'a.tex': PROSE.repeat(100_000) }, /limit for the chapters .* is 2 MB/],
  [{ 'x/a.tex': PROSE, 'y/a.tex': PROSE }, /named a\.tex/],
])('refuses what it cannot edit (%#)', (chapters, message) => {
  expect(() => open(chapters)).toThrow(message);
});

it.each([
  ['git', 'apply'],
  ['patch', '-p1', '--binary', '-i'],
])('gives a diff that %s turns into the same bytes', (command, ...flags) => {
  const chapters = {
    'my chapter.tex': '\ufeffGout is common\r\nin men.\r\n\r\nIt is rare in women.',
    'Übersicht.md': 'Gout is common in Zürich.\n',
    'old.tex': Buffer.from('Gout is common in Z\xfcrich.\n', 'latin1'),
  };
  const manuscript = open(chapters, '');
  const { diff, bibliography, appendix, ...revision } = revise(manuscript, [paper(manuscript.places)]);
  const cwd = mkdtempSync(join(tmpdir(), 'manuscript-'));
  try {
    const files = { ...chapters, 'refs.bib': '', [diff.path]: Buffer.from(diff.text, diff.encoding) };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
    execFileSync(command, [...flags, diff.path], { cwd, stdio: 'pipe' });
    for (const { status, file } of [...revision.chapters, bibliography, appendix]) {
      expect(status).toBe('edited');
      expect(readFileSync(join(cwd, file.path))).toEqual(Buffer.from(file.text, file.encoding));
    }
  } finally {
    rmSync(cwd, { recursive: true });
  }
});

it('names a sign that it cannot spell for pdfLaTeX, and uses as they are those that the author does', () => {
  const { file, unspelled } = filled('a.tex', 'Gout is common in Zürich.', 'ü ☆ é');
  expect(file.text).toContain("ü ☆ {\\'{e}}");
  expect(unspelled).toEqual(['☆']);
});
