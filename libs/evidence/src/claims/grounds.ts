import type { SessionSource, SourceSnapshot } from '@warrant/contracts';
import { perSnapshot } from '../per-snapshot.js';
import { inContext, type Evidence } from '../reading/citations.js';
import { withContext, type Sentence } from '../reading/sentences.js';
import { figuresOf, type Figures } from './figures.js';

const SECTION_NUMBER = /^(?=\d+(?:\.\d+)*\.? \p{Lu})/u;

/** All that a claim may draw on: its sentences, their context and headings, and what their sources are. */
export class Grounds {
  readonly sources: SessionSource[];

  constructor(readonly cited: Evidence[]) {
    this.sources = [...new Set(cited.map(({ source }) => source))];
  }

  get sentences(): string[] {
    return inContext(this.cited).map(({ sentence }) => sentence.text);
  }

  get headings(): string[] {
    return [...new Set(this.cited.flatMap(({ sentence }) => sentence.section))];
  }

  get texts(): string[] {
    return [...this.sentences, ...this.headings, ...this.sources.flatMap(({ snapshot }) => identityOf(snapshot))];
  }

  get figures(): Figures[] {
    return [
      ...inContext(this.cited).map(sentenceFigures),
      ...this.headings.map((heading) => figuresOf(heading.replace(SECTION_NUMBER, 'section '))),
      ...this.sources.flatMap(({ snapshot }) => identityFigures(snapshot)),
    ];
  }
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

function identityOf({ title, url, identifiers, facts }: SourceSnapshot): string[] {
  const { authors = [], caveats = [], design, species, venue, maker, version } = facts;
  const named = Object.entries(identifiers).map(([scheme, value]) => `${scheme} ${value}`);
  return [title, url, design, species, venue, maker, version, ...authors, ...caveats, ...named].flatMap((text) => text ?? []);
}

const identityFigures = perSnapshot(({ title, facts }): Figures[] => {
  const stated = [title, facts.design ?? '', ...(facts.caveats ?? [])].map((text) => figuresOf(text));
  // A unit of their own keeps a year or a version from passing as a count or a dose.
  const dated = figuresOf(`${facts.published?.slice(0, 4) ?? ''}; ${facts.version ?? ''}`);
  return [...stated, { ...dated, quantities: dated.quantities.map((quantity) => ({ ...quantity, unit: 'edition' })) }];
});
