import type { SessionSource, SourceSnapshot } from '@warrant/contracts';
import { perSnapshot } from '../per-snapshot.js';
import { inContext, type Evidence } from '../reading/citations.js';
import { withContext, type Sentence } from '../reading/sentences.js';
import { figuresOf, type Figures } from './figures.js';
import { LABEL } from './units.js';

/** All that a claim may draw on: its sentences, their context and headings, and what their sources are. */
export interface Grounds {
  cited: Evidence[];
  sources: SessionSource[];
  /** The cited sentences and those they cannot be read without. */
  sentences: string[];
  /** The sentences, their headings, and each source's title, identifiers and facts. */
  texts: string[];
  figures: Figures[];
}

const SECTION_NUMBER = /^(?=\d+(?:\.\d+)*\.? \p{Lu})/u;

export function groundsOf(cited: Evidence[]): Grounds {
  const read = inContext(cited);
  const sources = [...new Set(cited.map(({ source }) => source))];
  const sentences = read.map(({ sentence }) => sentence.text);
  const headings = [...new Set(cited.flatMap(({ sentence }) => sentence.section))];
  let figures: Figures[] | undefined;
  return {
    cited,
    sources,
    sentences,
    texts: [...sentences, ...headings, ...sources.flatMap(({ snapshot }) => identityTexts(snapshot))],
    // Read only when asked for: a claim that copies its sentence never asks.
    get figures() {
      return (figures ??= [
        ...read.map(sentenceFigures),
        ...headings.map((heading) => figuresOf(heading.replace(SECTION_NUMBER, 'section '))),
        ...sources.flatMap(({ snapshot }) => identityFigures(snapshot)),
      ]);
    },
  };
}

const figuresRead = new WeakMap<Sentence, Figures>();

export function sentenceFigures({ source, sentence }: Evidence): Figures {
  let figures = figuresRead.get(sentence);
  if (!figures) {
    const context = withContext(source.snapshot, sentence).slice(0, -1);
    figures = figuresOf(sentence.text, [...sentence.section.slice(-1), ...context.map(({ text }) => text)]);
    figuresRead.set(sentence, figures);
  }
  return figures;
}

function identityTexts({ title, url, identifiers, retracted, facts }: SourceSnapshot): string[] {
  const { authors = [], caveats = [], design, species, venue, maker } = facts;
  const named = Object.entries(identifiers).map(([scheme, value]) => `${scheme} ${value}`);
  const status = retracted ? 'retracted' : undefined;
  return [title, url, status, design, species, venue, maker, ...authors, ...caveats, ...named].flatMap(
    (text) => text ?? [],
  );
}

const identityFigures = perSnapshot(({ title, facts }): Figures[] => {
  const stated = [title, facts.design ?? '', ...(facts.caveats ?? [])].map((text) => figuresOf(text));
  const dated = figuresOf(`${facts.published?.slice(0, 4) ?? ''}; ${facts.version ?? ''}`);
  return [
    ...stated,
    { ...dated, quantities: dated.quantities.map((quantity) => ({ ...quantity, unit: LABEL })) },
  ];
});
