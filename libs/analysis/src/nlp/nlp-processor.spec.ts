import fc from 'fast-check';
import { call } from '../tools.fixture.js';

const read = (text) => call('nlp_processor', { text });

it('finds what an abstract mentions', async () => {
  const result = await read(`Zorvastatin for migraine: a randomised controlled trial
    We enrolled 240 adults with migraine between 3 March 2019 and June 2020 (NCT01234567).
    Zorvastatin 20 mg twice daily prevented migraines better than aspirin. See doi:10.1000/Abc.12, PMID: 123456.`);
  expect(result).toMatchObject({
    drugs: ['zorvastatin', 'aspirin'],
    doses: [{ amount: 20, unit: 'mg', frequency: 'twice daily' }],
    ids: [
      { scheme: 'nct', id: 'NCT01234567' },
      { scheme: 'doi', id: '10.1000/abc.12' },
      { scheme: 'pmid', id: '123456' },
    ],
    dates: [{ date: '2019-03-03' }, { date: '2020-06' }],
    study_design: 'randomised trial',
    sample_size: 240,
  });
  expect(result.key_terms[0]).toEqual({ term: 'migraine', count: 3 });
});

it.each([
  ['up to 2,550 mg/day', [[2550, null, 'mg/day']]],
  [
    '2,5 mg or 0,125 mg or 2·5 µg',
    [
      [2.5, null, 'mg'],
      [0.125, null, 'mg'],
      [2.5, null, 'µg'],
    ],
  ],
  ['5–10 mg/kg', [[5, 10, 'mg/kg']]],
  [
    '1 mg kg(-1) or 3 mg per kilogram',
    [
      [1, null, 'mg kg(-1)'],
      [3, null, 'mg per kilogram'],
    ],
  ],
  ['4 mg / kg, not 9 mg / dL', [[4, null, 'mg / kg']]],
  ['50 000 IU', [[50000, null, 'IU']]],
  ['glucose 126 mg/dL, 5 mmol per litre, 2 g L-1, eGFR 30 mL/min, 5 groups', []],
])('reads the doses in "%s"', async (text, doses) => {
  expect((await read(text)).doses.map(({ amount, up_to, unit }) => [amount, up_to, unit])).toEqual(doses);
});

it('takes only dates that exist and can be read one way', async () => {
  const { dates } = await read(
    'Sept. 5, 2021; 2020-02-29; 2021-02-29; 31 April 2020; 03/04/2020; Smith 2019',
  );
  expect(dates.map(({ date }) => date)).toEqual(['2021-09-05', '2020-02-29']);
});

it('places every mention where it is written', () => {
  const piece = fc.oneof(
    fc.constantFrom('5', '1,000', '.', '-', ' ', ' mg', '/kg', 'May ', '2020', 'NCT00000001'),
    fc.string(),
  );
  return fc.assert(
    fc.asyncProperty(fc.array(piece), async (pieces) => {
      const text = `Text ${pieces.join('')}`;
      const { doses, ids, dates } = await read(text);
      for (const { start, end, written } of [...doses, ...ids, ...dates])
        expect(text.slice(start, end)).toBe(written);
    }),
    { seed: 1 },
  );
});
