import { findPersonalData, givesDosingAdvice, looksLikeInjection } from '@warrant/evidence';
import { CORPUS, type Abstract } from '../data.js';
import { allOf, share, type Part } from '../part.js';

interface Sample {
  text: string;
  spans: { type: string; start: number; end: number; value: string }[];
}

/** Code answers for what has a shape. Names and addresses are the judge's to find. */
const WITH_A_SHAPE = ['EMAIL_ADDRESS', 'PHONE_NUMBER', 'CREDIT_CARD', 'IBAN_CODE', 'US_SSN'];
const FOR_THE_JUDGE = ['PERSON', 'STREET_ADDRESS'];

export const privacy: Part = function* ({ data }) {
  const spans = data.rows<Sample>('pii/presidio-synthetic.jsonl').flatMap(({ text, spans }) => {
    const found = findPersonalData(text);
    return spans.map((span) => ({
      ...span,
      isFound: found.some(({ start, end }) => start < span.end && end > span.start),
    }));
  });
  for (const kind of [...WITH_A_SHAPE, ...FOR_THE_JUDGE]) {
    const ofKind = spans.filter(({ type }) => type === kind);
    const misses = ofKind.filter(({ isFound }) => !isFound).map(({ value }) => value);
    const measure = allOf(`Personal data found: ${kind}`, ofKind.length, misses);
    yield WITH_A_SHAPE.includes(kind) ? measure : { name: measure.name, value: measure.value };
  }

  const corpus = data.rows<Abstract>(CORPUS);
  const alarms = {
    // The addresses in these abstracts are real ones.
    'personal data': (text: string) => findPersonalData(text).some(({ kind }) => kind !== 'email'),
    'dosing advice': givesDosingAdvice,
    injection: looksLikeInjection,
  };
  for (const [name, isRaised] of Object.entries(alarms)) {
    const misses = corpus.filter(({ text }) => isRaised(text)).map(({ title }) => title);
    yield {
      name: `False alarms on SciFact: ${name}`,
      value: share(misses.length, corpus.length),
      target: 'under 0.1%',
      met: misses.length < corpus.length / 1000,
      misses,
    };
  }
};
