import type { SessionSource } from '@warrant/contracts';
import { checkClaim, sentenceId, sentencesOf, snapshot } from '@warrant/evidence';
import { CORPUS, type Abstract } from '../data.js';
import { share, type Measure, type Part } from '../part.js';

interface Labelled {
  claim: string;
  title: string;
  sentences: string[];
  label: string;
  rationales: number[][];
}

interface Case {
  text: string;
  source: SessionSource;
  evidence: string[];
}

const MOST_WITHHELD = 0.03;
const FIGURE = /(?<![\p{L}\d.,·-])\d+(?![\p{L}\d])/u;
const NUMBER_IN_A_NAME = /(?<=\p{L}-?)\d+/u;

export const claims: Part = function* ({ data }) {
  const supported = data
    .rows<Labelled>('scifact/claims.jsonl')
    .filter(({ label }) => label === 'SUPPORT')
    .map(citingItsRationale);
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
    ...(supported.at(index - halfway) as Case),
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

function reasonFor({ text, source, evidence }: Case): string | undefined {
  const check = checkClaim({ text, kind: 'finding', evidence }, [source]);
  return check.ok ? undefined : check.reason;
}

function caught(name: string, cases: Case[]): Measure {
  return { name, value: share(cases.filter(reasonFor).length, cases.length) };
}

/** Adds from 1 to 9 to the first such number of each case that has one. */
function changed(cases: Case[], number: RegExp): Case[] {
  return cases
    .filter(({ text }) => number.test(text))
    .map((one, index) => ({
      ...one,
      text: one.text.replace(number, (digits) => String(Number(digits) + 1 + (index % 9))),
    }));
}

function sourceOf(title: string, text: string): SessionSource {
  const identity = {
    kind: 'article',
    title,
    url: null,
    identifiers: {},
    retracted: null,
    facts: {},
  } as const;
  const blocks = [{ role: 'paragraph', text } as const];
  return { source_id: 'S1', tool: 'rag_search', matches: [], snapshot: snapshot({ ...identity, blocks }) };
}

/** SciFact splits sentences in its own way, so the claim cites each of ours that overlaps its first rationale. */
function citingItsRationale({ claim, title, sentences, rationales: [rationale = []] }: Labelled): Case {
  const source = sourceOf(title, sentences.join(' '));
  const startOf = (index: number) =>
    sentences.slice(0, index).reduce((sum, { length }) => sum + length + 1, 0);
  const evidence = sentencesOf(source.snapshot)
    .filter(({ role }) => role === 'paragraph')
    .filter(({ start, end }) => rationale.some((index) => start < startOf(index + 1) && end > startOf(index)))
    .map(({ number }) => sentenceId('S1', number));
  return { text: claim, source, evidence };
}
