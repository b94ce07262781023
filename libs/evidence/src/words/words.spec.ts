import fc from 'fast-check';
import { drugNames, keywords, subjectWords, terms } from '../index.js';
import { termFinder } from './terms.js';

describe('terms', () => {
  it.each([
    ['The Sjögren trials', 'sjogren trial'],
    ['randomised haemorrhage, tumours, diarrhoea', 'randomized hemorrhage tumor diarrhea'],
    ['ﬁbrosis/IL-6', 'fibrosis IL 6'],
  ])('are the same for "%s" and "%s"', (first, second) => {
    expect(terms(first)).toEqual(terms(second));
  });

  it('keep other scripts', () => {
    expect(terms('the Диабет of 糖尿病')).toEqual(['диабет', '糖尿', '尿病']);
  });

  it('are the same when only some are looked for', () => {
    const parts = 'a e o y d s ae oe our rrh is l t n b 7 Ö HAEM ies ing ed ation ibility ational ize ator';
    const word = fc.array(fc.constantFrom(...parts.split(' ')), { minLength: 1, maxLength: 5 });
    const text = fc.array(word).map((words) => words.map((one) => one.join('')).join(' '));
    const agrees = fc.property(text, text, (asked, other) => {
      const [wanted, whole] = [terms(asked), `${other}-${asked}`];
      expect(termFinder(wanted)(whole)).toEqual(terms(whole).filter((term) => wanted.includes(term)));
    });
    fc.assert(agrees, { seed: 9, numRuns: 2_000 });
  });
});

describe('questions', () => {
  it.each([
    ['Give me a deep dive on the safety of Metformin', ['safety', 'Metformin'], ['Metformin']],
    ["What's known about GLP-1 efficacy in patients?", ['GLP-1', 'efficacy', 'patients'], ['GLP-1']],
    ['Please summarise the evidence on vitamin A', ['evidence', 'vitamin', 'A'], ['vitamin', 'A']],
    [
      'Does exposure to lead harm children?',
      ['exposure', 'lead', 'harm', 'children'],
      ['exposure', 'lead', 'children'],
    ],
    ['What are the risks?', ['risks'], []],
  ])('reads "%s"', (question, content, subject) => {
    expect([keywords(question), subjectWords(question)]).toEqual([content, subject]);
  });
});

it('knows drugs by stem or name, and not their lookalikes', () => {
  const text = 'In April, Aspirin, zorvatinib and aspirin cut cholesterol, except in the reservoir concept.';
  expect(drugNames(text)).toEqual(['aspirin', 'zorvatinib']);
});
