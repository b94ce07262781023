import type { SessionSource } from '@warrant/contracts';
import { isCitable, sentencesOf, type Sentence } from '@warrant/evidence';
import { abbreviationsIn } from './abbreviations.js';
import { isLabel, labelledNames, labelPartOf, substancesIn, type LabelPart } from './label-parts.js';
import { isStructuredAsStudy, movesOf, type Move } from './moves.js';
import { Glossary } from './vocabulary.js';

/** A source, and those of its sentences that a digest might quote. */
export interface Reading {
  source: SessionSource;
  genre: 'label' | 'study' | 'record';
  /** The names of the drug that a label is for. */
  drugs: string[];
  titleIdeas: Set<string>;
  abbreviations: Map<string, string>;
  lines: Line[];
}

export interface Line {
  source: SessionSource;
  sentence: Sentence;
  text: string;
  ideas: Set<string>;
  move: Move;
  part?: LabelPart;
}

/** Past this many sentences, only a text's opening, its conclusion and what a search matched are read. */
const READ_WHOLE = 400;
const OPENING = 40;
const LONGEST_QUOTE = 900;

const BOILERPLATE = new RegExp(
  String.raw`©|\bcopyright\b|all rights reserved|creative commons|open access article|^(?:Received|Accepted|Published|Revised|Key ?words|Correspondence|Cite this|doi)\b[: ]|` +
    String.raw`See full prescribing|^See (?:\d|also|boxed)|^These highlights|^To report suspected|clinicaltrials\.gov (?:number|identifier)|\bis registered\b|` +
    String.raw`^(?:Table|Fig(?:ure|\.)) ?\d|^\(?Funded by|^This article (?:forms|is) part of|\.{5}|(?:\. ){5}|\bet al\b.{0,200}\b(?:19|20)\d\d ?[;,] ?\d+ ?[:(]|\b(?:19|20)\d\d ?[;,] ?\d+(?:\(\d+\))?: ?\d+`,
  'i',
);

export function readAll(question: string, sources: SessionSource[]): Reading[] {
  const defined = sources.map((source) => ({ source, own: abbreviationsIn(source.snapshot.text) }));
  // An abbreviation in the question should also find a source that only ever spells it out.
  const asked = new Set(question.match(/\b[A-Z][A-Za-z\d]*[A-Z\d](?=s?\b)/g));
  const borrowed = [
    ...abbreviationsIn(question),
    ...defined.flatMap(({ own }) => [...own].filter(([short]) => asked.has(short))),
  ];
  return defined.map(({ source, own }) => ({
    ...read(source, new Glossary([...own, ...borrowed])),
    abbreviations: own,
  }));
}

function read(source: SessionSource, glossary: Glossary): Omit<Reading, 'abbreviations'> {
  const { snapshot } = source;
  const sentences = sentencesOf(snapshot);
  const isStudy =
    snapshot.kind === 'article' ||
    (snapshot.kind === 'document' && (snapshot.facts.design !== undefined || isStructuredAsStudy(sentences)));
  const genre = isLabel(snapshot) ? 'label' : isStudy ? 'study' : 'record';
  const body = sentences.filter(isStatement);
  const moves = movesOf(body, { isStudy: genre === 'study' });
  const readsAll = genre === 'label' || body.length <= READ_WHOLE || source.matches.length === 0;

  const lines = body.flatMap((sentence, index): Line[] => {
    const { text, section, start, end } = sentence;
    const move = moves[index] ?? 'statement';
    const isMatched = (): boolean => source.matches.some(([from, to]) => start < to && end > from);
    if (move === 'paperwork' || !(readsAll || index < OPENING || move === 'conclusion' || isMatched()))
      return [];
    const part = genre === 'label' ? labelPartOf(section) : undefined;
    return [{ source, sentence, text, ideas: glossary.read(text), move, part }];
  });
  const indication = lines.find(({ part }) => part === 'Indications')?.text;
  const drugs =
    genre === 'label'
      ? [...new Set([...labelledNames(snapshot.title, indication), ...substancesIn(snapshot)])]
      : [];
  return { source, genre, drugs, titleIdeas: new Set([...glossary.read(snapshot.title), ...drugs]), lines };
}

function isStatement(sentence: Sentence): boolean {
  const { role, text } = sentence;
  if (!isCitable(sentence) || role === 'heading' || role === 'table_header') return false;
  return text.length <= LONGEST_QUOTE && /\p{L}{2}/u.test(text) && !BOILERPLATE.test(text);
}

/** What a source itself asserts, as opposed to what it recalls or how it went about its work. */
export const isAsserted = ({ move }: Line): boolean => move !== 'background' && move !== 'methods';
