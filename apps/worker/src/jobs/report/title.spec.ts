import { titleOf } from './title.js';

it.each([
  ['Write a US and EU safety brief on zorvatide.', 'US and EU safety brief on zorvatide'],
  ['Please map the competitor landscape in gout', 'Competitor landscape in gout'],
  ['Give me the eGFR thresholds in the U.S.', 'eGFR thresholds in the U.S.'],
  ['Draft guidance on gout: what changed?', 'Draft guidance on gout: what changed?'],
  ['Does zorvatide prevent flares?', 'Does zorvatide prevent flares?'],
])('names the subject of "%s"', (question, subject) => {
  expect(titleOf('Briefing', question)).toBe(`Briefing: ${subject}`);
});

it('does not name the mission twice', () => {
  expect(titleOf('Safety brief', 'Write a US safety brief on zorvatide.')).toBe(
    'US safety brief on zorvatide',
  );
});
