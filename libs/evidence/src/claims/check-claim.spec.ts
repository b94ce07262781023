import fc from 'fast-check';
import { checkClaim } from '../index.js';
import { header, heading, idOf, row, source } from '../sources.fixture.js';

const check = (text, evidence, sources, kind = 'finding') => checkClaim({ text, kind, evidence }, sources);
const outcome = (...given) => check(...given).reason ?? 'ok';
const against = (sentence, text, identity) => outcome(text, ['S1.1'], [source([sentence], identity)]);

describe('numbers', () => {
  it.each([
    ['Fifteen patients had a rash.', 'A rash affected 15 patients.'],
    ['Two hundred and forty-one women had a rash.', 'A rash affected 241 women.'],
    ['Rash had an odds ratio of 2·9 (P = .03).', 'The odds ratio for rash was 2.90 (p = 0.03).'],
    ['The maximum dose is 2,550 mg per day.', 'The dose goes up to 2550 milligrams daily.'],
    ['Rash affected 12 500 adults, at a cost of $1.5 million.', 'Rash in 12,500 adults cost $1,500,000.'],
    ['It is barred at an eGFR below 30 mL/minute.', 'An eGFR <30 mL/min bars it.'],
    ['Rash affected 12 to 15% of adults.', 'Rash affected between 12% and 15% of adults.'],
    ['Rash fell by 0.5% (95% CI -1.9 to 2.9).', 'Rash fell 0.5% (95% confidence interval −1.9% to 2.9%).'],
    ['Weight changed by -1.4 lbs.', 'Weight fell by 1.4 pounds.'],
    ['Rash was twofold commoner, in 50% of adults.', 'Rash was twice as common, in half of adults.'],
    ['Adults aged 65 years or older had a rash.', 'Rash affected adults over 65 years of age.'],
    ['A phase III trial saw rash over 12 weeks.', 'Rash was one harm in a 12-week phase 3 trial.'],
    ['Rash affected 41.3% to 52.6% of adults.', 'Rash affected 41% to 53% of adults.'],
    ['IL2 drove the rash.', 'Interleukin-2 drove the rash.'],
  ])('finds in "%s" those of "%s"', (sentence, claim) => {
    expect(against(sentence, claim)).toBe('ok');
  });

  it.each([
    ['Rash affected 15 patients.', 'Sixteen patients had a rash.'],
    ['Rash affected 150 patients.', 'A rash hit 15 patients.'],
    ['Rash affected 15 patients.', 'A rash hit 15% of patients.'],
    ['Rash affected 15% of patients.', 'A rash hit 15 patients.'],
    ['Rash affected 64 (5%) adults.', 'A rash hit 64% of adults.'],
    ['Rash followed 5 mg.', 'A rash came after 5 g.'],
    ['Rash followed 5 mg/kg.', 'A rash came after 5 mg.'],
    ['Rash followed 5 mg weekly.', 'A rash came after 5 mg a day.'],
    ['Rash lasted 3 days.', 'The rash went on for three weeks.'],
    ['Weight changed by -1.4 lbs.', 'Weight rose by 1.4 lbs.'],
    ['Weight changed by 1.4 lbs.', 'The weight change was -1.4 lbs.'],
    ['Rash was common [9].', 'Rash affected 9 patients.'],
    ['Rash was commoner (OR 1.4, 95% CI 1.1-1.9).', 'Rash affected 95% of adults.'],
    ['Rash was commoner.', 'Rash was twice as common.'],
    ['Rash affected 41.6% of adults.', 'A rash hit 41% of adults.'],
    ['Rash affected 99.6% of adults.', 'A rash hit 100% of adults.'],
    ['Rash affected 1.4% of adults.', 'A rash hit 1% of adults.'],
    ['Rash affected 41% of adults.', 'A rash hit 41.2% of adults.'],
    ['Rash affected at least 49.6% of adults.', 'A rash hit at least 50% of adults.'],
    ['Rash followed 12.4 mg.', 'A rash came after 12 mg.'],
    ['Rash was rarer.', 'Rash was halved.'],
    ['Rash was seen in type 2 diabetes.', 'Rash was seen in 2 patients.'],
    ['Rash affected 12% on placebo and 53% on zorvex.', 'Rash affected 53% on placebo and 12% on zorvex.'],
  ])('misses in "%s" those of "%s"', (sentence, claim) => {
    expect(against(sentence, claim)).toBe('number_not_in_source');
  });

  it.each([
    ['It is barred at an eGFR below 30.', 'It is barred above eGFR 30.'],
    ['Rash was rarer (p < 0.05).', 'Rash was rarer (p > 0.05).'],
    ['Rash was rarer (p < 0.05).', 'Rash was rarer (p = 0.05).'],
    ['Rash affected no more than 5%.', 'Rash affected at least 5%.'],
    ['Rash affected 5%.', 'Rash affected more than 5%.'],
  ])('sees that "%s" is bounded otherwise than "%s"', (sentence, claim) => {
    expect(against(sentence, claim)).toBe('comparator_differs');
  });

  it('reads the title, year, heading and table header as context', () => {
    const paper = source([heading('Week 24'), header('Event | Zorvex, % (n=141)'), row('Rash | 53')], {
      title: 'The TOES 3 trial',
      facts: { published: '2010-03', authors: ['Okoro A'] },
    });
    const cited = [[idOf(paper, 'Rash')], [paper]];
    expect(outcome('In TOES 3 (Okoro 2010), 53% of 141 patients had a rash by week 24.', ...cited)).toBe(
      'ok',
    );
    expect(outcome('2010 patients had a rash.', ...cited)).toBe('number_not_in_source');
  });

  it('cites another sentence for a number, if it is about the same thing', () => {
    const paper = source([
      'We enrolled 2518 patients. Rash affected 5% of them. The ward was 40% full. Nausea affected 9%.',
    ]);
    expect(check('Among 2518 patients, rash affected 5%.', ['S1.2'], [paper]).claim.evidence).toEqual([
      'S1.2',
      'S1.1',
    ]);
    expect(outcome('A rash was seen in 40%.', ['S1.2'], [paper])).toBe('number_not_in_source');
    expect(outcome('Rash affected 9%.', ['S1.2'], [paper])).toBe('number_not_in_source');
  });

  it('lets a claim count the sources it cites', () => {
    const papers = [source(['Rash was rare.']), source(['Rash was mild.'], { source_id: 'S2' })];
    expect(outcome('Two studies saw rash.', ['S1.1', 'S2.1'], papers)).toBe('ok');
    expect(outcome('Three studies saw rash.', ['S1.1', 'S2.1'], papers)).toBe('number_not_in_source');
  });

  it('passes any stated amount and no other', () => {
    const amount = fc.integer({ min: 1, max: 9_999_999 }).map((hundredths) => hundredths / 100);
    const unit = fc.constantFrom('%', ' mg', ' mL/min', ' days', ' patients');
    const property = fc.property(amount, amount, unit, (stated, claimed, suffix) => {
      const sentence = `Clearance reached ${stated.toLocaleString('en')}${suffix} overall.`;
      expect(against(sentence, `The clearance was ${stated}${suffix}.`)).toBe('ok');
      const isRounded = suffix === '%' && claimed >= 10 && claimed < 100 && Math.round(stated) === claimed;
      expect(against(sentence, `The clearance was ${claimed}${suffix}.`) === 'ok').toBe(
        stated === claimed || isRounded,
      );
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('identifiers', () => {
  const sentence = 'In NCT01234567, IL-6 and p53 made the rash "slow to clear".';
  const identity = { identifiers: { pmid: '123456', doi: '10.1000/abc.1' }, facts: { authors: ['Okoro A'] } };

  it.each([
    'NCT01234567',
    'IL6',
    'P53',
    'PMID 123456',
    'https://doi.org/10.1000/abc.1',
    'Okoro et al.',
    '“slow to clear”',
  ])('finds %s', (named) =>
    expect(against(sentence, `The rash was slow to clear (${named}).`, identity)).toBe('ok'),
  );

  it.each([
    'NCT01234568',
    'NCT0123456',
    'IL-8',
    'p5',
    'PMID: 12345',
    '10.1000/abc.2',
    'https://example.org/a',
    'Smith et al.',
    'Smith, 2004',
    '"quick to clear"',
  ])('misses %s', (named) =>
    expect(against(sentence, `The rash was slow to clear (${named}).`, identity)).toBe(
      'identifier_not_in_source',
    ),
  );
});

describe('a symbol that the source spells otherwise', () => {
  it.each([
    ['K14', 'KRT14', 'ok'],
    ['Notch', 'Notch1', 'ok'],
    ['Smad3', 'SMAD2/3', 'ok'],
    ['K14', 'KRT15', 'identifier_not_in_source'],
    ['Notch and Notch2', 'Notch1', 'identifier_not_in_source'],
    ['CD4', 'CD4 and CD8', 'identifier_not_in_source'],
    ['Keratin', 'BRCA1', 'identifier_not_in_source'],
    ['TOES', 'TOES-2', 'identifier_not_in_source'],
    ['NCT', 'NCT01234567', 'identifier_not_in_source'],
  ])('with "%s" in the source, takes "%s" as %s', (stated, claimed, expected) => {
    expect(against(`${stated} drove the rash.`, `The rash was driven by ${claimed}.`)).toBe(expected);
  });
});

describe('the claim as a whole', () => {
  const paper = source(['Metformin caused diarrhoea in 9% of adults. Increase the dose by 500 mg weekly.']);

  it.each([
    ['no_citation', 'Metformin caused diarrhoea.', []],
    ['unknown_sentence', 'Metformin caused diarrhoea.', ['S1.1', 'S1.9']],
    ['unknown_sentence', 'Metformin caused diarrhoea [S4.1].', ['S1.1']],
    ['unrelated_to_source', '', ['S1.1']],
    ['unrelated_to_source', 'The study found that patients sleep better.', ['S1.1']],
    ['unrelated_to_source', 'Metformin reverses dementia.', ['S1.1']],
    ['unrelated_to_source', 'Metformin cures diarrhoea.', ['S1.1']],
    ['unrelated_to_source', 'Sitagliptin caused diarrhoea in adults.', ['S1.1']],
    ['unrelated_to_source', 'Metformin caused diarrhea in adults. Hair grew back thicker.', ['S1.1']],
    ['personal_data', 'Metformin caused diarrhoea in patient Ann Okoro.', ['S1.1']],
    ['dosing_advice', 'You should increase the dose by 500 mg weekly.', ['S1.2']],
    ['ok', 'Increase the dose by 500 mg weekly.', ['S1.2']],
    ['ok', 'The label says to increase the dose by 500 mg weekly.', ['S1.2']],
  ])('gives %s for "%s"', (expected, text, evidence) => {
    expect(outcome(text, evidence, [paper])).toBe(expected);
  });

  it('sees a subject through a prefix', () => {
    expect(against('Fewer of them had tumours.', 'It is antitumour.')).toBe('ok');
  });

  it('tidies text and ids', () => {
    expect(
      check('Diarrhoea hit\n9% [S1.1] of adults [4].', ['[S1.1]', ' S1.1, S1.2'], [paper]).claim,
    ).toEqual({
      text: 'Diarrhoea hit 9% of adults.',
      kind: 'finding',
      evidence: ['S1.1', 'S1.2'],
    });
  });

  it('calls a claim computed only if it cites a computation', () => {
    const kindFrom = (kind) =>
      check('Mean age: 4.2.', ['S1.1'], [source(['The mean age is 4.2.'], { kind })], 'computed').claim.kind;
    expect([kindFrom('computation'), kindFrom('article')]).toEqual(['computed', 'finding']);
  });

  it.each([
    [true, 'Zorvex cleared the rash.', 'retracted_source'],
    [true, 'Zorvex cleared the rash in a paper that was not retracted.', 'retracted_source'],
    [true, 'A paper, since retracted, said that zorvex cleared the rash.', 'ok'],
    [false, 'A paper, since retracted, said that zorvex cleared the rash.', 'unrelated_to_source'],
  ])('with retracted %s, takes "%s" as %s', (retracted, text, expected) => {
    expect(against('Zorvex cleared the rash.', text, { retracted })).toBe(expected);
  });

  it('passes a copy of any row', () => {
    const piece = fc.constantFrom(
      '-1.4',
      ' ',
      '%',
      'p53',
      '[9]',
      '"',
      'half',
      '<',
      '.',
      ' | ',
      'take 5 mg',
      '[S2.1]',
      'é',
    );
    const property = fc.property(fc.array(piece, { minLength: 1 }), (pieces) => {
      const text = `Row ${pieces.join('')}`;
      expect(outcome(text, ['S1.1'], [source([row(text)])])).toBe('ok');
    });
    fc.assert(property, { seed: 1 });
  });
});

it.each([
  ['absolute', true],
  ['relative', false],
])('reads the percentage of an %s reduction as percentage points: %s', (kind, ok) => {
  const trial = source([`Stockings gave an ${kind} reduction in risk of 0.5% in thrombosis.`]);
  const text = 'With stockings, thrombosis differed by 0.5 percentage points.';
  expect(checkClaim({ text, kind: 'finding', evidence: ['S1.1'] }, [trial]).ok).toBe(ok);
});
