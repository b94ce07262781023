import { jest } from '@jest/globals';
import { Reply, linesOf, withSources } from '../loopback.fixture.js';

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
