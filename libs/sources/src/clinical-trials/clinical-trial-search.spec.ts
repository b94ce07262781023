import { Reply, linesOf, withSources } from '../loopback.fixture.js';

const study = (number, protocol = {}, rest = {}) => ({
  protocolSection: { identificationModule: { nctId: `NCT0000000${number}` }, ...protocol },
  ...rest,
});

async function search(answer, input = {}) {
  const { run, requests } = await withSources('clinical_trials', answer);
  return { ...(await run('clinical_trial_search', { query: 'asthma', ...input })), requests };
}

const lookUp = async (record) => (await search(() => record, { query: 'nct00000001' })).findings[0];

const ids = ({ findings }) => findings.map(({ source }) => source.identifiers.nct.at(-1)).join('');

describe('the request', () => {
  it.each([
    [{ date_to: '2019' }, 'AREA[StartDate]RANGE[MIN,2019-12-31]'],
    [{ date_from: '2019-06', phase: 'PHASE3' }, 'AREA[Phase]PHASE3 AND AREA[StartDate]RANGE[2019-06-01,MAX]'],
    [{ phase: ['PHASE1', 'PHASE2'] }, '(AREA[Phase]PHASE1 OR AREA[Phase]PHASE2)'],
  ])('sends %j', async (filters, advanced) => {
    const { requests } = await search(() => ({ studies: [] }), filters);
    expect(requests[0].query['filter.advanced']).toBe(advanced);
  });

  it('keeps text from being syntax, and says that it did', async () => {
    const input = {
      query: 'ALL AND "relapsed OR AREA[Phase',
      sponsor: 'A" OR B',
      status: ['COMPLETED', 'TERMINATED'],
    };
    const { requests, detail } = await search(() => ({ studies: [] }), input);
    expect(requests[0].query).toMatchObject({
      'query.term': '"ALL" relapsed or "AREA" Phase',
      'query.spons': '"A OR B"',
      'filter.overallStatus': 'COMPLETED,TERMINATED',
    });
    expect(detail).toMatch(/no operators/);
  });

  it('takes an unknown NCT number for no match, but a web page for a failure', async () => {
    expect((await search(() => new Reply(404, 'not found'), { query: 'NCT00000009' })).findings).toEqual([]);
    await expect(search(() => new Reply(404, '<html></html>'), { query: 'NCT00000009' })).rejects.toThrow(
      /status 404/,
    );
  });
});

describe('paging', () => {
  const first = { studies: [study(1)], totalCount: 9, nextPageToken: 'b' };

  it('passes an empty page, and stops at what was asked', async () => {
    const pages = {
      b: { studies: [], nextPageToken: 'c' },
      c: { studies: [study(2), study(3)], nextPageToken: 'd' },
    };
    const found = await search(({ query }) => pages[query.pageToken] ?? first, { max_results: 2 });
    expect([ids(found), found.total_count, found.requests.length]).toEqual(['12', 9, 3]);
  });

  it('stops when pages repeat or never end', async () => {
    expect((await search(() => first)).requests).toHaveLength(2);
    expect((await search(() => ({ studies: [], nextPageToken: 'b' }))).detail).toMatch(
      /stopped after 25 pages/,
    );
  });

  it('keeps earlier pages when a later one fails, and says so', async () => {
    const found = await search(({ query }) => (query.pageToken ? new Reply(400, 'Bad token') : first));
    expect([ids(found), found.detail]).toEqual(['1', expect.stringMatching(/Only the first 1 .*Bad token/)]);
  });
});

describe('a record', () => {
  it('reads as sentences, with an enrolment of nought and its criteria', async () => {
    const protocol = {
      statusModule: { overallStatus: 'WITHDRAWN', whyStopped: 'No funds' },
      designModule: {
        studyType: 'INTERVENTIONAL',
        phases: ['PHASE1', 'PHASE2'],
        enrollmentInfo: { count: 0, type: 'ACTUAL' },
      },
      conditionsModule: { conditions: ['Asthma'] },
      eligibilityModule: { eligibilityCriteria: 'Exclusion Criteria:\n\n* FEV1 \\< 50%' },
    };
    expect(linesOf(await lookUp(study(1, protocol, { hasResults: false }))).slice(1)).toEqual([
      'NCT00000001 is a phase 1/phase 2 trial in Asthma.',
      'The status of NCT00000001 is withdrawn; the reason given is: No funds.',
      'The actual enrolment of NCT00000001 is 0 participants.',
      'No results are posted for NCT00000001 on ClinicalTrials.gov.',
      'Eligibility',
      'Exclusion Criteria:',
      'FEV1 < 50%',
    ]);
  });

  it.each([{ count: 99_999_999 }, { count: 40, type: 'ESTIMATED' }])(
    'has no sample size from %j',
    async (enrollmentInfo) => {
      expect((await lookUp(study(1, { designModule: { enrollmentInfo } }))).source.facts).not.toHaveProperty(
        'sample_size',
      );
    },
  );

  it('joins each posted value to its own group and denominator', async () => {
    const outcome = {
      type: 'PRIMARY',
      title: 'Response',
      timeFrame: 'Week 4',
      paramType: 'NUMBER',
      unitOfMeasure: 'Percentage of participants',
      groups: [
        { id: 'OG000', title: 'Placebo' },
        { id: 'OG001', title: 'Drug' },
      ],
      denoms: [
        {
          units: 'Participants',
          counts: [
            { groupId: 'OG000', value: '50' },
            { groupId: 'OG001', value: '60' },
          ],
        },
      ],
      classes: [
        {
          categories: [
            {
              measurements: [
                { groupId: 'OG001', value: '30.0' },
                { groupId: 'OG000', value: 'NA' },
              ],
            },
          ],
        },
      ],
      analyses: [
        {
          groupIds: ['OG000', 'OG001'],
          paramType: 'Risk Ratio',
          paramValue: '2.0',
          ciPctValue: '90',
          ciLowerLimit: '1.1',
          pValue: '=0.04',
        },
      ],
    };
    const resultsSection = {
      outcomeMeasuresModule: { outcomeMeasures: [outcome] },
      adverseEventsModule: {
        eventGroups: [{ id: 'EG000', title: 'Drug', seriousNumAffected: 0, seriousNumAtRisk: 61 }],
      },
    };
    expect(linesOf(await lookUp(study(1, {}, { resultsSection }))).slice(2)).toEqual([
      'Posted results',
      'In NCT00000001, the primary outcome “Response” (Week 4) was 30.0% of participants (n=60) in Drug and not available (n=50) in Placebo.',
      'In NCT00000001, the analysis of Placebo and Drug on the primary outcome “Response” (Week 4) gave Risk Ratio 2.0 (90% CI lower limit 1.1), p=0.04.',
      'Adverse events',
      'In NCT00000001, serious adverse events occurred in 0/61 participants in Drug.',
    ]);
  });
});
