import fc from 'fast-check';
import { z } from 'zod';
import { outsideTools } from './index.js';
import { toolNamed } from './loopback.fixture.js';

const anyText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({
    unit: fc.constantFrom('labels:', ' ', '"', 'warfarin', 'AND', '\ud800', 'x'.repeat(700), '\n'),
  }),
);

const planned = (id, question) => {
  const { planning } = toolNamed(id);
  return planning.fromQuestion(question).map((input) => planning.describe(input));
};

describe.each(outsideTools)('$id', ({ input, output, planning }) => {
  it('plans a valid input from any text', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        for (const search of [planning.fromQuery(text), ...planning.fromQuestion(text)]) {
          expect(planning.describe(input.parse(search))).not.toBe('');
        }
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  it('refuses unknown fields and amounts out of bounds', () => {
    const valid = planning.fromQuery('warfarin');
    for (const wrong of [{ url: 'x' }, { max_results: 0 }, { max_results: 501 }, { max_results: 1.5 }]) {
      expect(input.safeParse({ ...valid, ...wrong }).success).toBe(false);
    }
  });

  it('can be described in JSON Schema', () => {
    expect(z.toJSONSchema(input, { io: 'input' })).toMatchObject({
      type: 'object',
      additionalProperties: false,
    });
    expect(z.toJSONSchema(output)).toHaveProperty('$schema');
  });
});

it('marks only the open web as high risk', () => {
  expect(outsideTools.filter(({ risk }) => risk === 'high').map(({ id }) => id)).toEqual([
    'web_search',
    'news_search',
  ]);
});

it.each([
  [{ date_from: '2020-06', date_to: '2020' }, true],
  [{ date_from: '2021', date_to: '2020-12-31' }, false],
  [{ date_to: '2023-02-29' }, false],
  [{ date_from: 'last year' }, false],
])('takes the dates %j: %s', (dates, isValid) => {
  expect(toolNamed('pubmed_search').input.safeParse({ query: 'x', ...dates }).success).toBe(isValid);
});

it('plans from a question what each source can answer', () => {
  const question = 'What is the safety of warfarin?';
  expect(planned('pubmed_search', question)).toEqual(['safety warfarin']);
  expect(planned('clinical_trial_search', question)).toEqual(['warfarin']);
  expect(planned('fda_database', 'Was warfarin ever recalled?')).toEqual([
    'labels: warfarin',
    'recalls: warfarin',
  ]);
  expect(planned('fda_database', 'Is Quellix safe?')).toEqual(['labels: Quellix']);
  expect(planned('fda_database', 'What is known about migraine?')).toEqual([]);
  expect(planned('fda_database', 'Does walking help back pain?')).toEqual([]);
});

it.each([
  ['Adverse events: Examplin XR', 'adverse_events: Examplin XR'],
  ['label: warfarin', 'labels: warfarin'],
  ['when was warfarin approved', 'approvals: warfarin'],
])('reads the FDA query "%s"', (query, described) => {
  const { planning } = toolNamed('fda_database');
  expect(planning.describe(planning.fromQuery(query))).toBe(described);
});
