import fc from 'fast-check';
import { call, refusal } from '../tools.fixture.js';

const calculate = (expression) => call('calculator', { expression });

it.each([
  ['0.3 - 0.1 - 0.2', 0, null],
  ['-2^2 + 1e-3', -3.999, null],
  ['round(1.005, 2)', 1.01, null],
  ['floor(10 / 3 * 3)', 10, null],
  ['50% - 10%', 40, 'percentage points'],
  ['(45% - 15%) / 15%', 2, null],
  ['200 * (1 - 15%)', 170, null],
  ['5 mg/kg × 70 kg', 350, 'mg'],
  ['100 mg / 20 mg/mL', 5, 'mL'],
  ['75 mg/m² * 1.8 m2', 135, 'mg'],
  ['80 kg / (2 m)^2', 20, 'kg/m^2'],
  ['1 g + 500 mg', 1.5, 'g'],
  ['max(1 g, 2000 mg, 3 mg)', 2000, 'mg'],
  ['5 mcg/kg/min * 80 kg to mg/h', 24, 'mg/h'],
  ['90 mg/dL / 180 g/mol to mmol/L', 5, 'mmol/L'],
  ['500 mg / 2 kg to mg/kg', 250, 'mg/kg'],
  ['100 IU/mL * 3 mL', 300, 'IU'],
  ['98.6 °F to °C', 37, 'degC'],
])('%s is %d %s', async (expression, value, unit) => {
  expect(await calculate(expression)).toMatchObject({ value, unit });
});

it('states the calculation and a rounded result', async () => {
  expect((await calculate('10 mg / 3')).text).toBe(
    'The calculation 10 mg / 3 gives 3.33333333333333 mg, or about 3.333 mg.',
  );
});

it.each([
  ['1 / 0', 'divides by zero'],
  ['sqrt(-1)', 'no real value'],
  ['9^9^9^9', 'beyond'],
  ['3 kg + 2 mL', 'do not match'],
  ['5 IU to mg', 'do not match'],
  ['20 degC * 2', 'only be converted'],
  ['200 + 10%', 'two things'],
  ['1/2 h', 'brackets'],
  ['max(1,000, 2)', 'thousands separator'],
  ['1 000 mg', 'no operator'],
  ['log(10)', 'which logarithm'],
  ['2 # 3', 'not arithmetic'],
  ['1:1e9', 'not arithmetic'],
  ['f(x) = x', 'not arithmetic'],
  ['evaluate(1)', 'not an operator or function'],
  ['constructor', 'not a known unit'],
])('refuses %s', async (expression, cause) => {
  await expect(calculate(expression)).rejects.toMatchObject(refusal(cause));
});

it('answers any run of tokens with a finite number or a refusal', () => {
  const token = fc.constantFrom(
    ...'1 0 2.5 1e300 mg kg m^2 + - * / ^ ( ) % , . to sqrt( round( min pi'.split(' '),
    ' ',
    ' ',
  );
  return fc.assert(
    fc.asyncProperty(fc.array(token, { maxLength: 7 }), async (tokens) => {
      const outcome = await calculate(tokens.join('')).then(
        ({ value }) => Number.isFinite(value),
        ({ code }) => code === 'invalid_input',
      );
      expect(outcome).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
