import { Reply, linesOf, withSources } from '../loopback.fixture.js';

const page = (results, total = results.length) => ({ meta: { results: { total } }, results });

async function ask(query_type, answer, input = {}) {
  const { run, requests } = await withSources('openfda', answer);
  return { ...(await run('fda_database', { query_type, search_term: 'examplin', ...input })), requests };
}

describe('labels', () => {
  it('are read by section, boxed warning first, with tables as rows and no part twice', async () => {
    const label = {
      set_id: 's',
      version: '3',
      effective_time: '20240105',
      openfda: { brand_name: ['Exa'], generic_name: ['EXAMPLIN'], manufacturer_name: ['Example Ltd'] },
      use_in_specific_populations: [
        '8 USE IN SPECIFIC POPULATIONS Avoid in pregnancy (8.1) 8.1 Pregnancy It harms rats.',
      ],
      pregnancy: ['8.1 Pregnancy It harms rats.'],
      adverse_reactions: ['6 ADVERSE REACTIONS See below. Table 1 Event Exa Rash 4% Most were mild.'],
      adverse_reactions_table: [
        '<table><caption>Table 1</caption><tr><td>Event</td><td>Exa</td></tr><tr><td>Rash</td><td>4%</td></tr></table>',
      ],
      overdosage: ['Overdosage of Exa is rare.'],
      boxed_warning: ['WARNING: LIVER Exa can harm the liver.'],
    };
    const [finding] = (await ask('labels', () => page([label]))).findings;
    expect(finding.source).toMatchObject({
      kind: 'label',
      facts: { maker: 'Example Ltd', version: '3', published: '2024-01-05' },
    });
    expect(linesOf(finding)).toEqual([
      'Exa (examplin): US drug label',
      ...['Boxed warning', 'WARNING: LIVER Exa can harm the liver.'],
      ...['Adverse reactions', 'See below.', 'Most were mild.', 'Table 1', 'Event | Exa', 'Rash | 4%'],
      ...['Use in specific populations', 'Avoid in pregnancy (8.1)', '8.1 Pregnancy It harms rats.'],
      ...['Overdosage', 'Overdosage of Exa is rare.'],
    ]);
  });

  it('prefer the maker’s label of the drug alone to a combination’s or a repackager’s', async () => {
    const labels = [
      {
        set_id: 'combination',
        openfda: { substance_name: ['EXAMPLIN', 'OTHER'], is_original_packager: [true] },
      },
      { set_id: 'repackaged', openfda: { substance_name: ['EXAMPLIN'] } },
      { set_id: 'original', openfda: { substance_name: ['EXAMPLIN'], is_original_packager: [true] } },
    ];
    const { findings } = await ask('labels', ({ query }) => page(labels.slice(0, query.limit), 3), {
      max_results: 1,
    });
    expect(findings.map(({ source }) => source.identifiers.set_id)).toEqual(['original']);
  });
});

it('dates an approval by its approved original submission, and pages by position', async () => {
  const submission = (submission_type, submission_status, submission_status_date) => ({
    submission_type,
    submission_status,
    submission_status_date,
  });
  const applications = [
    {
      application_number: 'NDA1',
      submissions: [submission('SUPPL', 'AP', '20210101'), submission('ORIG', 'AP', '20190304')],
    },
    { application_number: 'ANDA2', submissions: [submission('ORIG', 'TA', '20220202')] },
  ];
  const { findings } = await ask('approvals', ({ query }) => page([applications[query.skip]], 2));
  expect(findings.map(({ fields }) => fields.approval_date)).toEqual(['2019-03-04', undefined]);
  expect(linesOf(findings[1])).toContain('Application ANDA2 had only a tentative approval on 2022-02-02.');
});

it('gives adverse events as counts that are not rates, then as reports with no patient details', async () => {
  const drug = [
    { medicinalproduct: 'EXA', drugcharacterization: '2' },
    { medicinalproduct: 'OTHER', drugcharacterization: '1' },
  ];
  const report = {
    safetyreportid: '7',
    serious: '1',
    seriousnessdeath: '1',
    patient: { patientonsetage: '83', drug },
  };
  const answer = ({ query }) =>
    query.count ? { results: [{ term: 'RASH', count: 12 }] } : page([report], 40);
  const { findings, total_count } = await ask('adverse_events', answer, { max_results: 2 });
  expect(total_count).toBe(40);
  expect(linesOf(findings[0])).toContain(
    'FAERS held 12 reports that name examplin and list the reaction RASH.',
  );
  expect(findings.map(({ source }) => source.facts.caveats[0])).toEqual(
    Array(2).fill(expect.stringMatching(/^Counts are not rates/)),
  );
  expect(findings[1].fields).toMatchObject({ suspect_drugs: ['OTHER'], outcomes: ['death'] });
  expect(JSON.stringify(findings)).not.toContain('83');
});

it('tells a recall with its class and reason', async () => {
  const recall = {
    recall_number: 'D-1',
    classification: 'Class II',
    recalling_firm: 'Example Ltd',
    product_description: 'Exa tablets',
    reason_for_recall: 'Impurity',
  };
  expect(linesOf((await ask('recalls', () => page([recall]))).findings[0]).slice(1)).toEqual([
    'Example Ltd began recall D-1 (Class II), of: Exa tablets.',
    'The reason given for recall D-1 is: Impurity.',
  ]);
});

it('keeps the term one phrase', async () => {
  const { requests } = await ask('labels', () => page([]), { search_term: 'a\\" OR _exists_:"b' });
  expect(requests[0].query.search).toBe(
    'openfda.generic_name:"a OR exists b" OR openfda.brand_name:"a OR exists b"',
  );
});

it.each(['drugs', 'labels', 'adverse_events', 'approvals', 'recalls'])(
  'tells no match from a wrong address for %s',
  async (type) => {
    expect(await ask(type, () => new Reply(404, { error: { code: 'NOT_FOUND' } }))).toMatchObject({
      findings: [],
      total_count: 0,
    });
    await expect(ask(type, () => new Reply(404, 'Cannot GET'))).rejects.toThrow(/^openFDA failed.*404/);
  },
);

it('does not repeat a query that the server cannot parse', async () => {
  const { run, requests } = await withSources(
    'openfda',
    () => new Reply(500, { error: { details: '[token_mgr_error]' } }),
  );
  await expect(run('fda_database', { query_type: 'labels', search_term: 'x' })).rejects.toThrow(/status 500/);
  expect(requests).toHaveLength(1);
});
