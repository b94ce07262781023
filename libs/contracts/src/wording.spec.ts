import { capitalise, oneLine, singleSpaced } from './index.js';

it.each(['\n', ' \t ', '\u00a0', '\u2028', '\0', '\u001b', '\u202e', '\u2066', '\ud800', '\uffff'])(
  'makes one space of %j',
  (gap) => {
    expect(singleSpaced(`${gap}a${gap}b${gap}`)).toBe(' a b ');
    expect(oneLine(`${gap}a${gap}b${gap}`)).toBe('a b');
  },
);

it('keeps letters and signs of any script', () => {
  expect(oneLine('β ≥ 5 µg 💊 痛风')).toBe('β ≥ 5 µg 💊 痛风');
});

it('capitalises a word, but not a name that begins in lower case', () => {
  expect(['gout', 'échec', 'eGFR', 'mRNA', ''].map(capitalise)).toEqual([
    'Gout',
    'Échec',
    'eGFR',
    'mRNA',
    '',
  ]);
});
