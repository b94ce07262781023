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
