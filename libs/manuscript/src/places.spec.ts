import fc from 'fast-check';
import { latex, markdown } from './index.js';
import { filled, open } from './manuscript.fixture.js';

const PROSE = 'This is ordinary running prose.';
const HIDDEN = 'No sentence may follow this one.';
const THRICE = `${HIDDEN}\n\n${HIDDEN}\n\n${HIDDEN}`;

const CLOSED = {
  'a.tex': [
    `% ${HIDDEN}`,
    ...['verbatim', 'Verbatim', 'lstlisting', 'comment'].map(
      (name) => `\\begin{${name}}\n{ $ \\cite{no}\n\n${THRICE}\n\\end{${name}}`,
    ),
    ...['figure', 'table*', 'abstract', 'quote', 'theorem', 'equation'].map(
      (name) => `\\begin{${name}}\n${THRICE}\n\\end{${name}}`,
    ),
    `\\begin{itemize}\n\\item ${THRICE}\n\\end{itemize}`,
    `\\begin{tabular}{>{$}l<{$}r}\n${HIDDEN}\n\\end{tabular}`,
    `\\iffalse\n{ \\ifx\\a\\b \\fi \\cite{no}\n\n${THRICE}\n\n\\fi`,
    `\\ifdraft\n\n${THRICE}\n\n\\fi`,
    `\\frontmatter\n${THRICE}\n\\mainmatter`,
    `\\captionof{figure}{${HIDDEN}}`,
    `{\\small ${THRICE}}`,
    `\\[ ${HIDDEN} \\]`,
    '\\newcommand{\\be}{\\begin{equation}}\\newif\\ifdraft',
    'The list that follows has these parts:',
    'The rate is then given by this.\n\\begin{equation}x\\end{equation}',
    '\\url{http://a.test/%20} \\verb|{%$| \\href{http://a.test/%7B}{a}',
  ],
  'a.md': [
    `\`\`\`\n[@no]\n\n${THRICE}\n\`\`\``,
    `<!--\n[@no]\n\n${THRICE}\n-->`,
    `$$\n${THRICE}\n$$`,
    `::: {.callout-note}\n${THRICE}\n:::`,
    `\\begin{figure}\n${THRICE}\n\\end{figure}`,
    `<details>\n\n${THRICE}\n\n</details>`,
    `| a | b |\n| - | - |\n| c | ${HIDDEN}`,
    `Drug    Result\n------  ------\nA       ${HIDDEN}`,
    `Table: ${HIDDEN}`,
    `**Figure 2.** ${HIDDEN}`,
    `![${HIDDEN}](a.png)`,
    `[^1]: ${HIDDEN}`,
    `> ${HIDDEN}`,
    `- ${HIDDEN}`,
    `## ${HIDDEN}`,
    'Write to me@no.test, see @fig-one, `[@no]` or \\@no',
  ],
};

describe.each(Object.entries(CLOSED))('the places in %s', (name, closed) => {
  it('are the ends of running prose and nothing else, however the rest is mixed in', () => {
    const parts = fc.array(fc.constantFrom(PROSE, PROSE, ...closed), { maxLength: 12 });
    fc.assert(
      fc.property(
        parts,
        fc.constantFrom('\n', '\r\n'),
        fc.constantFrom('', '\ufeff'),
        (blocks, ending, mark) => {
          const source = mark + blocks.join('\n\n').replaceAll('\n', ending);
          const cited = `Flares fell${name === 'a.tex' ? '~\\cite{new}' : ' [@new]'}.`;
          const { file, before } = filled(name, source);
          expect(file.text).toBe(source.replaceAll(PROSE, `${PROSE} ${cited}`));
          expect(before).toEqual({ faults: [], unresolved: [] });
        },
      ),
      { seed: 6, numRuns: 200 },
    );
  });

  it('leave any text whole, whatever is added to it', () => {
    const signs = fc.constantFrom(
      ...'\\{}[]$%`@*_<>#&~^|-!:"',
      '\n',
      '\n\n',
      ' ',
      '<!--',
      '-->',
      '\\begin{a}',
      '\\end{a}',
      '\\fi',
      'β',
      PROSE,
      `${PROSE}\n`,
    );
    const noise = fc.array(signs, { maxLength: 14 }).map((pieces) => pieces.join(''));
    fc.assert(
      fc.property(noise, noise, (source, text) => {
        const { file, status } = filled(name, `${source}${PROSE}`, text);
        if (status !== 'edited') expect(file.text).toBe(`${source}${PROSE}`);
        const syntax = name === 'a.tex' ? latex : markdown;
        const wrapped = filled(name, 'Two lines of\nplain prose.\n', `${text} end`);
        const { passages, citations, faults } = syntax.read(wrapped.file.text);
        expect([wrapped.status, passages.length, citations.length, faults]).toEqual(['edited', 1, 1, []]);
      }),
      { seed: 6, numRuns: 400 },
    );
  });
});

it('finds none in a preamble, in front matter, or under a heading that takes no citation', () => {
  const { places } = open({
    'a.tex': `\\documentclass{book}\n${HIDDEN}\n\\begin{document}\n\\chapter{Gout}\\section[Short]{The \\emph{na\\"ive} view}\\label{s}\n${PROSE}\n\\section*{Acknowledgements}\n${HIDDEN}\n\\end{document}\n${HIDDEN} {`,
    'b.md': `---\ntitle: Gout\n\nabstract: ${HIDDEN}\n\n...\n\n# Abstract\n\n${HIDDEN}\n\n# Drugs\n\n${PROSE}\n`,
  });
  expect(places.map(({ headings, text, line }) => [headings, text, line])).toEqual([
    [['Gout', 'The naïve view'], PROSE, 5],
    [['Drugs'], PROSE, 14],
  ]);
});

it.each([
  ['Gout is common in men. % check\n', 'Gout is common in men. NEW % check\n'],
  ['Gout is common\r\nin men.\r\n', 'Gout is common\r\nin men.\r\nNEW\r\n'],
  [
    'Gout is common in men.\\footnote{Or so.} \\newpage',
    'Gout is common in men.\\footnote{Or so.} NEW \\newpage',
  ],
  [
    'Gout is common in men.\n\\begin{figure}\\end{figure}',
    'Gout is common in men. NEW\n\\begin{figure}\\end{figure}',
  ],
])('adds to %j without disturbing what follows', (source, expected) => {
  expect(filled('a.tex', source).file.text).toBe(expected.replace('NEW', 'Flares fell~\\cite{new}.'));
});

it.each([
  ['a { b', 'line 1: { is never closed'],
  ['a\n} b', 'line 2: } closes nothing'],
  ['costs $5\n\nor $6$', 'line 1: $ is never closed'],
  ['\n\\begin{quote} a', 'line 2: \\begin{quote} is never closed'],
  ['a \\end{quote}', 'line 1: \\end{quote} closes nothing'],
  ['\\a{'.repeat(50_000), 'line 1: braces and environments nest over 100 deep'],
])('names the line of a fault in LaTeX (%#)', (source, fault) => {
  expect(latex.read(source).faults).toEqual([fault]);
});
