import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { renderMarkdown, reportFormats } from '../index.js';
import { AT, citation, claim, filledWith, report, source } from '../report.fixture.js';

const render = (more) => renderMarkdown(report(more));

/** The reader's own pass that turns bare addresses into links is left out: no escape can reach it. */
const parse = (markdown) =>
  fromMarkdown(markdown, {
    extensions: [gfm()],
    mdastExtensions: gfmFromMarkdown().map((part) => ({ ...part, transforms: [] })),
  });
const shapeOf = ({ type, children = [] }) => [
  type,
  ...children.filter((child) => child.type !== 'text').map(shapeOf),
];

describe('renderMarkdown', () => {
  it('runs from the header and the bottom line to the supporting sentences', () => {
    expect(render({ claims: [claim({ citations: [citation({ page: 2, printed_page: '9' })] })] }))
      .toBe(`# Norlavir

- **Question:** Does it work?
- **Data cut-off:** 2030-05-06 07:08 UTC
- **Mode:** Written by a language model. Each statement was checked against the sentences that it cites.
- **Sign-off:** Draft, not signed.

## Bottom line

- It cut fever. [1, p. 2 (printed 9)]

## Gaps

None recorded.

## Search log

No search was run.

## References

[1] A trial.

## Appendix: supporting sentences

It cut fever. [1, p. 2 (printed 9)]

> “Fever fell.” [1, p. 2 (printed 9)]
`);
  });

  it('labels extractive and partial work, and an approval that nobody attended', () => {
    const sign_off = {
      key_id: 'k',
      name: 'nightly',
      role: 'analyst',
      at: AT,
      unattended: true,
      sha256: 'ab12',
    };
    expect(render({ mode: 'extractive', status: 'partial', sign_off })).toMatch(
      /Extractive digest.*\n.*Partial.*\n.*Unattended: approved in advance by nightly \(analyst\), 2030-05-06 07:08 UTC.*SHA-256 ab12/,
    );
    expect(render({ sign_off: { ...sign_off, unattended: false } })).toContain('Signed by nightly (analyst)');
  });

  it.each([
    [{ kind: 'inference' }, '- *Inference:* It cut fever. [1]'],
    [{ kind: 'computed' }, '- *Computed:* It cut fever. [1]'],
    [{ citations: [citation({ slide: 4 })] }, '[1, slide 4]'],
    [{ citations: [1, 2, 3].map((row) => citation({ sheet: 'AE', row })) }, '[1, sheet AE, rows 1–3]'],
    [{ citations: [1, 5].map((row) => citation({ row })) }, '[1, rows 1, 5]'],
    [{ citations: [4, 4, 5].map((page) => citation({ page })) }, '[1, p. 4; p. 5]'],
    [{ quoted: true, text: 'Avoid in:\nGout.\nAsthma.' }, '- “Avoid in:” [1]\n  - “Gout.”\n  - “Asthma.”'],
    [{ quoted: true, text: 'Event | Drug\nRash | 4%' }, '  | Event | Drug |\n  | - | - |\n  | Rash | 4% |'],
  ])('writes the claim %j', (more, expected) => {
    expect(render({ claims: [claim(more)] })).toContain(expected);
  });

  it('keeps with a quotation what kind of study it is from, and needs no appendix for it', () => {
    const facts = { design: 'cohort study', species: 'rats', caveats: ['Corrected'] };
    const markdown = render({ claims: [claim({ quoted: true })], sources: [source({ facts })] });
    expect(markdown).toContain('- “It cut fever.” *(cohort study, rats; Corrected)* [1]');
    expect(markdown).not.toContain('Appendix');
  });

  it('shows on a card and in the references what a reader needs to weigh a source', () => {
    const facts = {
      design: 'randomised trial',
      species: 'mice',
      sample_size: 1200,
      maker: 'Acme',
      version: '3',
      abstract_only: true,
      peer_reviewed: false,
      published: '2029',
      venue: 'Fever',
      volume: '4',
      issue: '2',
      pages: '7-9',
    };
    const markdown = render({
      sections: [{ heading: 'Studies', blocks: [{ type: 'list', source_id: 'S7', claim_ids: ['C1'] }] }],
      sources: [
        source({ facts, retracted: true, identifiers: { pmid: '12' }, url: 'https://example.org/12' }),
      ],
    });
    const profile =
      '*Randomised trial · mice · n = 1,200 · Acme · version 3 · abstract only · not peer-reviewed* · **RETRACTED**';
    expect(markdown).toContain(`### A trial [1, retracted]\n\n${profile}`);
    expect(markdown).toContain(
      `[1] A trial. Fever. 2029;4(2):7-9. PMID: 12. <https://example.org/12> ${profile}`,
    );
  });

  it('writes tables, timelines, gaps and the search log', () => {
    const search = (status, more = {}) => ({
      tool: 'web',
      query: 'q',
      at: AT,
      status,
      total_count: null,
      kept: 0,
      ...more,
    });
    const blocks = [
      {
        type: 'table',
        columns: ['Study', 'Benefit', 'Harm'],
        rows: [
          [{ type: 'source', source_id: 'S7' }, { type: 'claims', claim_ids: ['C1'] }, { type: 'not_found' }],
        ],
      },
      { type: 'timeline', entries: [{ date: '2029-01', claim_id: 'C1' }] },
    ];
    const markdown = render({
      sections: [{ heading: 'All', blocks }],
      gaps: [{ reason: 'search_incomplete', detail: 'Page 2 is a scan.' }],
      search_log: [
        search('ok', { kept: 20, total_count: 122 }),
        search('failed', { detail: 'timed out' }),
        search('not_configured'),
      ],
    });
    expect(markdown).toContain('| A trial [1] | It cut fever. [1] | *not found* |');
    expect(markdown).toContain('| 2029-01 | It cut fever. [1] |');
    expect(markdown).toContain('- **Search incomplete:** Page 2 is a scan.');
    expect(markdown).toMatch(/\| 20 of 122 \|\n.*\| failed: timed out \|\n.*\| not configured \|/);
  });

  it.each(['javascript:alert(1)', 'file:///notes.txt', 'https://'])('does not link %s', (url) => {
    expect(shapeOf(parse(render({ sources: [source({ url })] }))).flat(Infinity)).not.toContain('link');
  });

  it('lets no text change the structure of the page', () => {
    const plain = shapeOf(parse(renderMarkdown(filledWith('text'))));
    const markup = [
      '<b>',
      '<!--',
      '![a](b)',
      '[a](b)',
      '[1]: b',
      '[^1]',
      '\n\n# ',
      '\n',
      '|',
      '\\',
      '`',
      '*',
      '_',
      '~~',
      '- ',
      '1. ',
      '> ',
      '[ ] ',
      '===',
      '    ',
      'www.example.org',
      'https://example.org',
      'a@example.org',
      '&lt;',
      '(',
      ']',
      '!',
      ':',
    ];
    const text = fc.array(fc.constantFrom(...markup), { maxLength: 4 }).map((parts) => parts.join(''));
    fc.assert(
      fc.property(text, text, (before, after) => {
        expect(shapeOf(parse(renderMarkdown(filledWith(`${before}x${after}`))))).toEqual(plain);
      }),
      { seed: 1, numRuns: 120 },
    );
  });
});

describe('reportFormats', () => {
  it('gives the whole report as JSON, and as Markdown', async () => {
    expect(JSON.parse(await reportFormats.json.render(report()))).toEqual(report());
    expect(await reportFormats.md.render(report())).toMatch(/^# Norlavir\n/);
  });
});
