import { jest } from '@jest/globals';
import { Reply, linesOf, toolNamed, withSources } from '../loopback.fixture.js';

const row = (name_of_medicine, members) => ({
  category: 'Human',
  name_of_medicine,
  medicine_status: 'Authorised',
  marketing_authorisation_date: '',
  ...members,
});

const REPORT = {
  data: [
    row('Gone', {
      active_substance: 'examplin',
      medicine_status: 'Refused',
      therapeutic_indication: 'Gout&nbsp;at age &gt;18',
    }),
    row('Exa', {
      active_substance: 'examplin sodium',
      marketing_authorisation_date: '03/04/2010',
      therapeutic_area_mesh: 'Arthritis, Gouty;Pain',
    }),
    row('Partner', { active_substance: 'other', therapeutic_indication: 'With examplin, for gout.' }),
    row('Longer', { active_substance: 'desexamplin' }),
    row('Vet', { active_substance: 'examplin', category: 'Veterinary' }),
  ],
};

const names = ({ findings }) => findings.map(({ source }) => source.title.split(/[ :]/)[0]);

afterEach(() => jest.restoreAllMocks());

it('finds human medicines by whole name, authorised first, and by disease only when no name matches', async () => {
  const { run } = await withSources('ema', () => REPORT);
  const found = await run('ema_database', { query: 'Examplin' });
  expect(names(found)).toEqual(['Exa', 'Gone']);
  expect(found.findings[0].fields).toMatchObject({
    authorisation_date: '2010-04-03',
    therapeutic_areas: ['Arthritis, Gouty', 'Pain'],
  });
  expect(linesOf(found.findings[1]).slice(-2)).toEqual([
    'Therapeutic indication (not currently authorised)',
    'Gout at age >18',
  ]);
  expect(names(await run('ema_database', { query: 'gout' }))).toEqual(['Partner', 'Gone']);
  expect(await run('ema_database', { query: 'absent' })).toMatchObject({
    findings: [],
    detail: expect.stringMatching(/nationally/),
  });
});

it('downloads once for everyone, and falls back on that copy, saying so', async () => {
  const { run, requests } = await withSources('ema', (_, count) => (count === 1 ? REPORT : new Reply(403)), {
    WARRANT_SOURCE_CACHE_S: '60',
  });
  const search = (tenant_id) => run('ema_database', { query: 'exa' }, { tenant_id });
  await Promise.all([search('a'), search('b')]);
  await search('c');
  expect(requests.map(({ query }) => query)).toEqual([{}]);
  jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 7 * 3_600_000);
  const stale = await search('a');
  expect([names(stale), stale.detail]).toEqual([
    ['Exa'],
    expect.stringMatching(/^The copy of .* EMA failed/),
  ]);
});

it('lets one caller leave a download that another waits for', async () => {
  const leaver = new AbortController();
  const { run } = await withSources('ema', () => (leaver.abort('left'), REPORT));
  const [left, stayed] = await Promise.allSettled([
    run('ema_database', { query: 'exa' }, { signal: leaver.signal }),
    run('ema_database', { query: 'exa' }),
  ]);
  expect([left.reason, names(stayed.value)]).toEqual(['left', ['Exa']]);
});

it('fails when it has no copy and the reply is not the report', async () => {
  const { run } = await withSources('ema', () => ({ meta: {} }));
  await expect(run('ema_database', { query: 'exa' })).rejects.toThrow(/^EMA failed/);
});

describe('the safety reports', () => {
  const referral = (referral_name, members) => ({
    category: 'Human',
    referral_name,
    international_non_proprietary_name_inn_common_name: 'examplin;other',
    referral_url: 'https://example.org/r',
    ...members,
  });
  const REFERRALS = {
    data: [
      referral('Old', { procedure_start_date: '01/02/2003', reference_number: 'EMEA/H/A-30/7' }),
      referral('Gout medicines', {
        ...{ safety_referral: 'Yes', current_status: 'Under evaluation', prac_recommendation: 'Variation' },
        ...{ procedure_start_date: '28/01/2016', prac_recommendation_date: '02/11/2016' },
        ...{ first_published_date: '01/01/2020', associated_names_non_centrally_authorised_medicines: 'Exa' },
      }),
      referral('For cattle', { category: 'Veterinary' }),
    ],
  };

  it('finds referrals by substance, brand or number, newest first, with each step', async () => {
    const { run } = await withSources('ema', () => REFERRALS);
    const search = (query) => run('ema_database', { report: 'referrals', query });
    const found = await search('examplin');
    expect(names(found)).toEqual(['Gout', 'Old']);
    expect(linesOf(found.findings[0])).toEqual([
      'Gout medicines: EU safety referral (2016-11-02)',
      'EMA lists a safety referral on “Gout medicines”.',
      'The safety referral on “Gout medicines” concerns examplin and other.',
      'The safety referral on “Gout medicines” started on 2016-01-28.',
      'The safety referral on “Gout medicines” received the PRAC’s recommendation on 2016-11-02.',
      'The status of the safety referral on “Gout medicines” is “Under evaluation”.',
      'The PRAC’s recommendation in the safety referral on “Gout medicines” is “Variation”.',
    ]);
    expect([names(await search('Exa')), names(await search('EMEA/H/A-30/7'))]).toEqual([['Gout'], ['Old']]);
  });

  it('takes a file of another form for a failure of that report alone', async () => {
    const { run } = await withSources('ema', () => REFERRALS);
    await expect(run('ema_database', { report: 'dhpc', query: 'examplin' })).rejects.toThrow(/^EMA failed/);
    expect((await run('ema_database', { report: 'referrals', query: 'examplin' })).total_count).toBe(2);
  });

  it.each([
    ['Referral: warfarin', 'referrals: warfarin'],
    ['DHPCs: warfarin', 'dhpc: warfarin'],
    ['medicines: warfarin', 'warfarin'],
    ['gout: acute', 'gout: acute'],
  ])('reads the query "%s"', (query, described) => {
    const { planning } = toolNamed('ema_database');
    expect(planning.describe(planning.fromQuery(query))).toBe(described);
  });
});
