import type { SessionSource } from '@warrant/contracts';
import { isCitable, sentencesOf, type Sentence } from '../reading/sentences.js';
import { drugNames } from '../words/drug-names.js';
import { subjectWords } from '../words/keywords.js';
import { closestSentences, indexerFor, rarity } from '../words/source-terms.js';
import { termFinder, terms } from '../words/terms.js';

const SAFETY_HEADING = /^[\d. ]*(?:boxed warning|warning:|contraindications?$)/i;
/** What a label is read for, in order. Its leaflet and packaging repeat the drug's name more, and say less. */
const LABEL_HEADINGS = [
  /warnings and precautions|special warnings/i,
  /^[\d. ]*(?:adverse reactions|undesirable effects)$/i,
  /^[\d. ]*(?:therapeutic )?indications/i,
  /dosage and administration|posology/i,
  /^[\d. ]*clinical studies$/i,
];
const CONCLUSION_HEADING = /\b(?:conclusions?|interpretation)\b/i;
const ABSTRACT_HEADING = /^(?:abstract|summary)$/i;
const RESULTS_HEADING = /\b(?:results|findings)\b/i;

// Each in sentences.
const LONGEST_ABSTRACT = 30;
const MOST_CONCLUSIONS = 6;
const MOST_SUMMARY = 15;

/** The sentences that get a line and an id. Headings are shown, but as plain lines. */
export function bodyOf({ snapshot }: SessionSource): Sentence[] {
  return sentencesOf(snapshot).filter((sentence) => isCitable(sentence) && sentence.role !== 'heading');
}

/** Goes by headings, not by kind, because an uploaded label is a plain document. */
export function isSafetyStatement(sentence: Sentence): boolean {
  return isUnder(SAFETY_HEADING, sentence);
}

export type Question = ReturnType<typeof readQuestion>;

/** Its subject is the drugs that it names or, if it names none, whatever else it asks about. */
export function readQuestion(text: string) {
  const drugs = drugNames(text);
  const subject = terms((drugs.length > 0 ? drugs : subjectWords(text)).join(' '));
  const asked = [...new Set(terms(text))];
  const wanted = [...asked, ...subject];
  return { text, subject, asked, indexOf: indexerFor(wanted), termsIn: termFinder(wanted) };
}

/** Sources that hold the question's rarer words come first, more so in the title; retracted ones last. */
export function rankSources(
  sources: SessionSource[],
  { asked, indexOf, termsIn }: Question,
): SessionSource[] {
  const weighted = asked.map((term) => {
    const holders = sources.filter(({ snapshot }) => indexOf(snapshot).has(term)).length;
    return { term, weight: rarity(holders, sources.length) };
  });
  const scored = sources.map((source) => {
    const title = termsIn(source.snapshot.title);
    const score = weighted.reduce((sum, { term, weight }) => {
      const mentions = indexOf(source.snapshot).get(term)?.length ?? 0;
      return sum + weight * (mentions / (mentions + 1) + Number(title.includes(term)));
    }, 0);
    return { source, score: source.snapshot.retracted ? -1 : score };
  });
  return scored.sort((first, second) => second.score - first.score).map(({ source }) => source);
}

export function namesSubject({ snapshot }: SessionSource, { subject, indexOf, termsIn }: Question): boolean {
  const title = termsIn(snapshot.title);
  return subject.some((term) => title.includes(term) || indexOf(snapshot).has(term));
}

/** A source's sentences, those it can least do without first. */
export function rankSentences(source: SessionSource, question: Question): Sentence[] {
  const body = bodyOf(source);
  const matched = source.matches.map(([from, to]) =>
    body.filter(({ start, end }) => start < to && end > from),
  );
  const conclusions = body.filter((sentence) => isUnder(CONCLUSION_HEADING, sentence));
  const isLong = body.length > LONGEST_ABSTRACT;
  const summary = body.filter((sentence) => isUnder(isLong ? ABSTRACT_HEADING : RESULTS_HEADING, sentence));

  const ranked = [
    ...(isLong ? (matched[0] ?? []) : []),
    ...(conclusions.length > 0 || isLong ? conclusions.slice(0, MOST_CONCLUSIONS) : body.slice(-1)),
    ...summary.slice(0, MOST_SUMMARY),
    ...matched.flat(),
    ...(body.some(isSafetyStatement)
      ? LABEL_HEADINGS.flatMap((heading) => body.filter((sentence) => isUnder(heading, sentence)))
      : []),
    ...closestSentences(source.snapshot, question.text, question.indexOf(source.snapshot)),
    ...body,
  ];
  // A stem says nothing by itself, and comes along with its bullets.
  return [...new Set(ranked)].filter(({ role, text }) => role !== 'heading' && !text.endsWith(':'));
}

function isUnder(heading: RegExp, { section }: Sentence): boolean {
  return section.some((text) => heading.test(text));
}
