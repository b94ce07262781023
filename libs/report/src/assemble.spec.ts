import { assembleReport } from './index.js';
import { draftOf, reportParts, sessionSources } from './sources.fixture.js';

const sources = sessionSources(
  draftOf('article', 'First', ['Fever fell. Cough stayed.']),
  draftOf('article', 'Second', [{ role: 'paragraph', text: 'Rash was rare.', place: { page: 3 } }]),
  draftOf('article', 'Never cited', ['Nothing happened.']),
);

const claim = (claim_id, text, ...evidence) => ({ claim_id, kind: 'finding', text, evidence });
const claims = [
  claim('C1', 'It cut fever.', 'S1.1'),
  claim('C2', 'It cures all.', 'S1.2'),
  claim('C3', 'Few had a rash.', 'S2.1'),
];
const cell = (...claim_ids) => ({ type: 'claims', claim_ids });

const assemble = (blocks, parts = {}, more = []) =>
  assembleReport(
    reportParts({
      sources,
      draft: { claims: [...claims, ...more], sections: [{ heading: 'Findings', blocks }] },
      ...parts,
    }),
  );

describe('assembleReport', () => {
  it('lists claims in reading order, once each, and sources in order of first mention', () => {
    const report = assemble([
      { type: 'paragraph', claim_ids: ['C3', 'C1'] },
      { type: 'list', claim_ids: ['C3'] },
    ]);
    expect(report.claims).toEqual([
      {
        claim_id: 'C3',
        kind: 'finding',
        text: 'Few had a rash.',
        citations: [{ source_id: 'S2', quote: 'Rash was rare.', start: 0, end: 14, page: 3 }],
      },
      {
        claim_id: 'C1',
        kind: 'finding',
        text: 'It cut fever.',
        citations: [{ source_id: 'S1', quote: 'Fever fell.', start: 0, end: 11 }],
      },
    ]);
    expect(report.sources.map(({ title }) => title)).toEqual(['Second', 'First']);
    expect(report.sources[0]).not.toHaveProperty('text');
    expect(report.sign_off).toBeNull();
  });

  it('leaves nothing of a withheld claim in any kind of block, and does not call its cell not found', () => {
    const report = assemble(
      [
        { type: 'paragraph', claim_ids: ['C1', 'C2'] },
        { type: 'list', claim_ids: ['C2'], source_id: 'S3' },
        { type: 'timeline', entries: [{ date: '1999', claim_id: 'C2' }] },
        {
          type: 'table',
          columns: ['Source', 'Benefit', 'Harm'],
          rows: [
            [{ type: 'source', source_id: 'S2' }, cell('C2'), cell('C3')],
            [{ type: 'source', source_id: 'S3' }, cell('C2'), { type: 'not_found' }],
            [{ type: 'label', text: 'Children' }, { type: 'not_found' }, { type: 'not_found' }],
          ],
        },
      ],
      { withheld: ['C2'] },
    );
    expect(report.sections[0].blocks).toEqual([
      { type: 'paragraph', claim_ids: ['C1'] },
      {
        type: 'table',
        columns: ['Source', 'Benefit', 'Harm'],
        rows: [
          [{ type: 'source', source_id: 'S2' }, { type: 'not_found', withheld: true }, cell('C3')],
          [{ type: 'label', text: 'Children' }, { type: 'not_found' }, { type: 'not_found' }],
        ],
      },
    ]);
    expect(JSON.stringify(report)).not.toMatch(/cures all|C2|1999|Never cited/);
  });

  it('says why a section was emptied', () => {
    const [section] = assemble([{ type: 'paragraph', claim_ids: ['C2'] }], { withheld: ['C2'] }).sections;
    expect(section).toEqual({ heading: 'Findings', blocks: [], note: expect.stringContaining('withheld') });
  });

  it('treats claims with the same text and evidence as one', () => {
    const twins = [claim('C4', 'It cut fever.', 'S1.1'), claim('C5', 'It cures all.', 'S1.2')];
    const report = assemble([{ type: 'list', claim_ids: ['C4', 'C1', 'C5'] }], { withheld: ['C2'] }, twins);
    expect(report.sections[0].blocks).toEqual([{ type: 'list', claim_ids: ['C1'] }]);
  });

  it('never releases a claim that cites nothing, and says so', () => {
    const report = assemble([{ type: 'list', claim_ids: ['C1', 'C4', 'C99'] }], {}, [
      claim('C4', 'Made up.', 'S9.1'),
    ]);
    expect(report.claims.map(({ claim_id }) => claim_id)).toEqual(['C1']);
    expect(report.gaps).toEqual([{ reason: 'claims_withheld', detail: expect.stringContaining(': 1.') }]);
  });
});
