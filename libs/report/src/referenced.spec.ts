import { assembleReport, reportFormats } from './index.js';
import { draftOf, reportParts, sessionSources } from './sources.fixture.js';

const sources = sessionSources(
  draftOf('article', 'Off the subject', ['Rain fell.']),
  draftOf('article', 'Fever trial', ['Fever fell.']),
);
const blocks = [
  { type: 'table', columns: ['Left out'], rows: [[{ type: 'source', source_id: 'S1' }]] },
  { type: 'list', claim_ids: ['C1'] },
];
const claims = [{ claim_id: 'C1', kind: 'finding', text: 'It cut fever.', evidence: ['S2.1'] }];
const report = {
  ...assembleReport(reportParts({ sources, draft: { claims, sections: [{ heading: 'Findings', blocks }] } })),
  screened_out: ['S1'],
};

it('names a source that was screened out, and gives it no reference', () => {
  const [body, references] = reportFormats.md.render(report).split('## References');
  expect(body).toMatch(/Off the subject +\|.*It cut fever\. \[1\]/s);
  for (const list of [references, reportFormats.ris.render(report), reportFormats.bib.render(report)]) {
    expect(list).toContain('Fever');
    expect(list).not.toContain('Off the subject');
  }
});

it('keeps a review readable: each study named once, strays in an appendix, empty searches in one line', () => {
  const strays = Array.from({ length: 11 }, (_, index) => ({ ...report.sources[0], source_id: `X${index}` }));
  const rowOf = ({ source_id }) => [
    { type: 'source', source_id },
    { type: 'label', text: 'Why' },
  ];
  const rows = [report.sources[1], report.sources[1], ...strays].map(rowOf);
  const [body, appendix] = reportFormats.md
    .render({
      ...report,
      sections: [{ heading: 'Studies', blocks: [{ type: 'table', columns: ['Source', 'Reason'], rows }] }],
      sources: [report.sources[1], ...strays],
      screened_out: strays.map(({ source_id }) => source_id),
      gaps: ['a', 'b', 'c', 'd'].map((detail) => ({ reason: 'search_empty', detail })),
    })
    .split('## Appendix: other sources left out');
  expect(body).toMatch(/Fever trial.*\n\| \*The same\*[^]*lists 11 sources[^]*4 searches found nothing/);
  expect([body, appendix].map((part) => part.split('Off the subject').length - 1)).toEqual([0, 11]);
});
