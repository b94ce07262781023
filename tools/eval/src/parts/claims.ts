import { checkClaim, sentenceId, sentencesOf } from '@warrant/evidence';
import { CORPUS, type Abstract } from '../data.js';
import { share, type Measure, type Part } from '../part.js';
import { LABELLED, sourceOf, withCitation, type Cited, type Labelled } from '../scifact.js';

const MOST_WITHHELD = 0.03;
const FIGURE = /(?<![\p{L}\d.,·-])\d+(?![\p{L}\d])/u;
const NUMBER_IN_A_NAME = /(?<=\p{L}-?)\d+/u;

export const claims: Part = function* ({ data }) {
  const supported = data
    .rows<Labelled>(LABELLED)
    .filter(({ label }) => label === 'SUPPORT')
    .map((row) => withCitation(row));
  const misses = supported.flatMap((one) => {
    const reason = reasonFor(one);
    return reason ? `${reason}: ${one.text}` : [];
  });
  yield {
    name: 'Claims: supported, yet withheld',
    value: share(misses.length, supported.length),
    target: `under ${100 * MOST_WITHHELD}%`,
    met: misses.length < MOST_WITHHELD * supported.length,
    misses,
  };

  const passing = supported.filter((one) => !reasonFor(one));
  const halfway = Math.floor(supported.length / 2);
  const strays = supported.map(({ text }, index) => ({
    ...(supported.at(index - halfway) as Cited),
    text,
  }));
  yield caught('Claims caught: citing another abstract', strays);
  yield caught('Claims caught: a figure changed', changed(passing, FIGURE));
  yield caught("Claims caught: a name's number changed", changed(passing, NUMBER_IN_A_NAME));

  const copies = data.rows<Abstract>(CORPUS).flatMap(({ title, text }) => {
    const source = sourceOf(title, text);
    return sentencesOf(source.snapshot)
      .filter(({ role }) => role === 'paragraph')
      .map(({ text, number }) => ({ text, source, evidence: [sentenceId('S1', number)] }));
  });
  yield { name: 'Sentences withheld: copied', value: share(copies.filter(reasonFor).length, copies.length) };
  const altered = changed(copies, FIGURE);
  yield caught('Sentences caught: a figure changed', altered);
  // With its wording broken, a sentence cannot be caught by comparing it with the original word for word.
  const reworded = altered.map((one) => ({ ...one, text: one.text.replace(/ (?=[a-z]{4})/, ' indeed ') }));
  yield caught('Sentences caught: a figure and the wording changed', reworded);
};

function reasonFor({ text, source, evidence }: Cited): string | undefined {
  const check = checkClaim({ text, kind: 'finding', evidence }, [source]);
  return check.ok ? undefined : check.reason;
}

function caught(name: string, cases: Cited[]): Measure {
  return { name, value: share(cases.filter(reasonFor).length, cases.length) };
}

/** Adds from 1 to 9 to the first such number of each case that has one. */
function changed(cases: Cited[], number: RegExp): Cited[] {
  return cases
    .filter(({ text }) => number.test(text))
    .map((one, index) => ({
      ...one,
      text: one.text.replace(number, (digits) => String(Number(digits) + 1 + (index % 9))),
    }));
}
