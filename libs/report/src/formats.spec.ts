import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { DomUtils, parseDocument } from 'htmlparser2';
import mammoth from 'mammoth';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { SaxesParser } from 'saxes';
import { reportFormats } from './index.js';
import { awkwardText, filledWith, fullReport, report, source } from './report.fixture.js';

const { findAll, findOne, textContent } = DomUtils;
const all = (page, ...names) =>
  findAll(({ name }) => names.length === 0 || names.includes(name), page.children);
const squeezed = (text) => text.replace(/\s/g, '');
const markdownText = ({ value = '', children = [] }) => value + children.map(markdownText).join('');

/** Each format as a page of HTML: Word's is read by a converter that knows nothing of how it was written. */
const pages = {
  html: async (given) => all(parseDocument(await reportFormats.html.render(given)), 'main')[0],
  async docx(given) {
    const buffer = await reportFormats.docx.render(given);
    for (const part of Object.values(unzipSync(buffer))) new SaxesParser().write(strFromU8(part)).close();
    const styleMap = ['Title => h1', 'Heading1 => h2', 'Heading2 => h3'].map((rule) => `p.${rule}:fresh`);
    return parseDocument((await mammoth.convertToHtml({ buffer }, { styleMap })).value);
  },
};

describe.each(Object.entries(pages))('%s', (_, pageOf) => {
  it('says exactly what the Markdown says', async () => {
    const markdown = fromMarkdown(await reportFormats.md.render(fullReport()), {
      extensions: [gfm()],
      mdastExtensions: [gfmFromMarkdown()],
    });
    expect(squeezed(textContent(await pageOf(fullReport())))).toBe(squeezed(markdownText(markdown)));
  });

  it('has real headings, lists and table headers', async () => {
    const page = await pageOf(fullReport());
    expect(all(page, 'h1', 'h2', 'h3').map((node) => `${node.name} ${textContent(node)}`)).toEqual([
      'h1 Norlavir',
      'h2 Bottom line',
      'h2 Label',
      'h3 Norlavir tablets [2]',
      'h2 Evidence table',
      'h2 Timeline',
      'h2 Gaps',
      'h2 Search log',
      'h2 References',
      'h2 Appendix: supporting sentences',
    ]);
    expect(all(page, 'thead').map((head) => all(head, 'th').map(textContent).join())).toEqual([
      'Event,Drug',
      'Study,Benefit,Harm,Bias†',
      'Date,Event',
      'Where,Query,When,Result',
    ]);
    expect(all(page, 'li').flatMap((item) => all(item, 'li').map(textContent))).toEqual([
      '“Gout.”',
      '“Asthma.”',
    ]);
  });

  it("leads from a statement's mark to its sentence, and from a sentence's mark to its reference", async () => {
    const page = await pageOf(fullReport());
    const marks = all(page, 'a').filter(({ attribs }) => attribs.href?.startsWith('#'));
    const reached = marks.map(({ attribs }) => {
      const target = findOne((node) => `#${node.attribs.id}` === attribs.href, page.children);
      return textContent(target.name === 'p' ? target : target.parent);
    });
    expect(reached.slice(0, 3)).toEqual([
      '“Fever fell.” [1, p. 2, retracted]',
      '“Pain eased.” [1, retracted]',
      '“For fever.” [2, p. 1]',
    ]);
    expect(reached.at(-1)).toMatch(/^\[2\]\sNorlavir tablets/);
    const written = textContent(page).match(/\[\d/g).length;
    expect(marks).toHaveLength(written - fullReport().sources.length);
  });

  it('links only web addresses', async () => {
    const sources = ['javascript:alert(1)', 'https://example.org/"><b>'].map((url) => source({ url }));
    const links = all(await pageOf(report({ sources, sections: [], claims: [] })), 'a');
    expect(links.flatMap(({ attribs }) => attribs.href ?? [])).toEqual(['https://example.org/%22%3E%3Cb%3E']);
  });

  it('keeps any text as text', async () => {
    const shapeOf = (page) => all(page).map(({ name }) => name);
    const plain = shapeOf(await pageOf(filledWith('text')));
    await fc.assert(
      fc.asyncProperty(awkwardText, async ({ text, shown }) => {
        const page = await pageOf(filledWith(text));
        expect(shapeOf(page)).toEqual(plain);
        expect(textContent(all(page, 'h1')[0]).trim()).toBe(shown);
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});

it('gives a page that runs no script and loads nothing', async () => {
  const page = parseDocument(
    await reportFormats.html.render(filledWith('</title><script src="a.js"></script>')),
  );
  expect(all(page, 'script', 'link', 'img', 'iframe')).toEqual([]);
  expect(textContent(all(page, 'style'))).not.toMatch(/url\(|@import/);
  expect(all(page, 'meta')[1].attribs).toEqual({
    'http-equiv': 'Content-Security-Policy',
    content: expect.stringContaining("default-src 'none'"),
  });
});

it.each([
  [5, ['portrait']],
  [6, ['portrait', 'landscape', 'portrait']],
])('lays a Word table of %i columns of sentences out as %j', async (length, orientations) => {
  const row = Array(length).fill({ type: 'label', text: 'A cell with many words in it. '.repeat(3) });
  const blocks = [{ type: 'table', columns: Array(length).fill('Column'), rows: [row] }];
  const file = await reportFormats.docx.render(report({ sections: [{ heading: 'Wide', blocks }] }));
  const xml = strFromU8(unzipSync(file)['word/document.xml']);
  expect([...xml.matchAll(/w:orient="(\w+)"/g)].map(([, way]) => way)).toEqual(orientations);
});
