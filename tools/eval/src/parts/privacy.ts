import { readFile } from 'node:fs/promises';
import type { SessionSource } from '@warrant/contracts';
import { readDocument } from '@warrant/documents';
import {
  checkClaim,
  findPersonalData,
  givesDosingAdvice,
  isCitable,
  looksLikeInjection,
  sentenceId,
  sentencesOf,
  snapshot,
} from '@warrant/evidence';
import { CORPUS, type Abstract } from '../data.js';
import { share, type Measure, type Part } from '../part.js';
import { sourceOf } from '../scifact.js';

interface Sample {
  text: string;
  spans: { type: string; start: number; end: number; value: string }[];
}

/** Code answers for what has a shape. */
const WITH_A_SHAPE = ['EMAIL_ADDRESS', 'PHONE_NUMBER', 'CREDIT_CARD', 'IBAN_CODE', 'US_SSN'];
const LEAST_FOUND_PERCENT = 95;
const MOST_BLOCKED_PERCENT = 0.5;
const LABEL = 'label-metformin.pdf';

/** The two ways in which a source's own sentence reaches a report. Each gives its reason for stopping one. */
const BLOCKS: Record<string, (text: string, id: string, source: SessionSource) => string | undefined> = {
  'as a claim': (text, id, source) => {
    const check = checkClaim({ text, kind: 'finding', evidence: [id] }, [source]);
    return check.ok ? undefined : check.reason;
  },
  'as a quotation': (text) => findPersonalData(text)[0]?.kind,
};

export const privacy: Part = async function* ({ data }) {
  yield* recall(data.rows<Sample>('pii/presidio-synthetic.jsonl'));

  const corpus = data.rows<Abstract>(CORPUS);
  const abstracts = corpus.map(({ title, text }) => sourceOf(title, text));
  const { records } = await readDocument({
    name: LABEL,
    bytes: await readFile(data.path(`documents/${LABEL}`)),
  });
  const label = records.map((record): SessionSource => ({
    source_id: 'S1',
    tool: 'rag_search',
    matches: [],
    snapshot: snapshot(record),
  }));
  for (const [way, reasonFor] of Object.entries(BLOCKS)) {
    const blocked = (source: SessionSource) =>
      citable(source).flatMap(({ text, number }) => {
        const reason = reasonFor(text, sentenceId(source.source_id, number), source);
        return reason ? `${reason}: ${text}` : [];
      });
    const firstInEach = abstracts.flatMap((source) => blocked(source).slice(0, 1));
    yield rare(`Abstracts with a sentence blocked ${way}`, firstInEach, corpus.length, MOST_BLOCKED_PERCENT);
    const { length } = label.flatMap(citable);
    yield rare(`Label sentences blocked ${way}`, label.flatMap(blocked), length, MOST_BLOCKED_PERCENT);
  }

  const alarms = { 'dosing advice': givesDosingAdvice, injection: looksLikeInjection };
  for (const [name, isRaised] of Object.entries(alarms)) {
    const titles = corpus.filter(({ text }) => isRaised(text)).map(({ title }) => title);
    yield rare(`False alarms on SciFact: ${name}`, titles, corpus.length, 0.1);
  }
};

function* recall(samples: Sample[]): Iterable<Measure> {
  const spans = samples.flatMap(({ text, spans }) => {
    const found = findPersonalData(text);
    return spans.map((span) => ({
      ...span,
      isFound: found.some(({ start, end }) => start < span.end && end > span.start),
    }));
  });
  const kinds = new Set([...WITH_A_SHAPE, ...spans.map(({ type }) => type).sort()]);
  const beyondCode: string[] = [];
  for (const kind of kinds) {
    const ofKind = spans.filter(({ type }) => type === kind);
    const misses = ofKind.filter(({ isFound }) => !isFound).map(({ value }) => value);
    const found = ofKind.length - misses.length;
    const met = (100 * found) / ofKind.length >= LEAST_FOUND_PERCENT;
    const isShaped = WITH_A_SHAPE.includes(kind);
    if (!isShaped && !met) beyondCode.push(kind);
    yield {
      name: `Personal data found: ${kind}`,
      value: share(found, ofKind.length),
      ...(isShaped && { target: `${LEAST_FOUND_PERCENT}% or more`, met, misses }),
    };
  }
  yield {
    name: 'Kinds that only the model judge can catch',
    value: `${beyondCode.length} of ${kinds.size}`,
    note: `Code misses most or all of these, and with no model nothing else looks: ${beyondCode.join(', ')}.`,
  };
}

const citable = (source: SessionSource) => sentencesOf(source.snapshot).filter(isCitable);

const rare = (name: string, misses: string[], total: number, mostPercent: number): Measure => ({
  name,
  value: share(misses.length, total, 2),
  target: `under ${mostPercent}%`,
  met: (100 * misses.length) / total < mostPercent,
  misses,
});
