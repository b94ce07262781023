import { StandInModel } from '@warrant/testing';
import { judge } from './judge.js';

const LABELS = ['SUPPORT', 'CONTRADICT', 'NOT_ENOUGH_INFO'];
const WORDS = { SUPPORT: 'lowered', CONTRADICT: 'raised', NOT_ENOUGH_INFO: 'abolished' };
const VERDICTS = { lowered: 'supported', raised: 'contradicted', abolished: 'not_enough_info' };

const rows = Array.from({ length: 45 }, (_, index) => {
  const label = LABELS[index % 3];
  return {
    id: String(index),
    label,
    claim: `Zorvatide ${WORDS[label]} blood pressure.`,
    title: `Study ${index}`,
    sentences: ['Adults enrolled.', 'Visits were weekly.', 'Few left.', 'Zorvatide lowered blood pressure.'],
    rationales: label === 'NOT_ENOUGH_INFO' ? [] : [[3]],
  };
});

let model;
beforeEach(async () => (model = await StandInModel.start()));
afterEach(() => model.close());

async function figures(setting) {
  const measures = [];
  for await (const one of judge({ data: { rows: () => rows }, env: model.env, ...setting }))
    measures.push(one);
  return Object.fromEntries(measures.map(({ name, value, met }) => [name, met === false ? 'missed' : value]));
}

it('gives a judge that is always right full marks, twenty claims a call, each with its best sentence', async () => {
  model.script = ({ items }) => ({
    verdicts: items.map(({ id, text }) => ({ id, reason: '', verdict: VERDICTS[text.split(' ')[1]] })),
  });
  expect(await figures()).toMatchObject({
    'Judge: CONTRADICT passed as supported': '0 of 15 (0.0%)',
    'Judge: NOT_ENOUGH_INFO passed as supported': '0 of 15 (0.0%)',
    'Judge: SUPPORT withheld': '0 of 15 (0.0%)',
    'Judge: accuracy over the three labels': '45 of 45 (100.0%)',
  });
  const cited = model.calls.map(({ prompt }) => prompt.match(/^\[S\d+\.\d+\] Zorvatide lowered/gm).length);
  expect(cited.sort((one, other) => one - other)).toEqual([5, 20, 20]);
  expect(model.calls.map(({ prompt }) => prompt).join()).not.toMatch(new RegExp(LABELS.join('|')));
});

it('shows up a judge that passes everything', async () => {
  expect(await figures()).toMatchObject({
    'Judge: CONTRADICT passed as supported': '15 of 15 (100.0%)',
    'Judge: NOT_ENOUGH_INFO passed as supported': '15 of 15 (100.0%)',
    'Judge: accuracy over the three labels': '15 of 45 (33.3%)',
  });
});

it('counts an unusable reply as withholding its claims', async () => {
  model.script = () => 'All are fine.';
  expect(await figures()).toMatchObject({
    'Judge: SUPPORT withheld': '15 of 15 (100.0%)',
    'Judge: no usable verdict': '45 of 45 (100.0%)',
  });
});

it('takes the same sample every time', async () => {
  await figures({ sample: 7 });
  await figures({ sample: 7 });
  const [first, second] = model.calls.map(({ prompt }) => prompt);
  expect(first.match(/^\[C\d+\]/gm)).toHaveLength(7);
  expect(second).toBe(first);
});

it('says that it was not run when there is no model, and misses nothing', async () => {
  expect(await figures({ env: {} })).toEqual({ Judge: 'not run' });
});
