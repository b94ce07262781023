import type { SourceDraft, SourceFacts, SourceKind, TextBlock } from '@warrant/contracts';
import { asSentence, present, tidy, type Maybe } from './text.js';

export const heading = (text: string, level = 2): TextBlock => ({ role: 'heading', level, text: tidy(text) });

export const paragraph = (text: string): TextBlock => ({ role: 'paragraph', text: tidy(text) });

/** A paragraph for each statement that applies, so that each can be cited alone. */
export const statements = (...texts: Maybe<string>[]) =>
  present(texts).map((text) => paragraph(asSentence(tidy(text))));

/** Nothing, if there is nothing to put under the heading. */
export const section = (title: string, blocks: TextBlock[], level = 2) =>
  blocks.some(({ text }) => text) ? [heading(title, level), ...blocks] : [];

interface DraftParts {
  kind: SourceKind;
  title: string;
  url: string | null;
  identifiers: Record<string, string | undefined>;
  retracted?: boolean;
  facts: SourceFacts;
  body: TextBlock[];
}

/** A source whose text opens with its title. Where there is no other text, the title is what can be cited. */
export function draft({ kind, url, identifiers, retracted, facts, body, ...parts }: DraftParts): SourceDraft {
  const title = tidy(parts.title);
  const blocks = body.filter(({ text }) => text);
  return {
    kind,
    title,
    url,
    identifiers: Object.fromEntries(
      Object.entries(identifiers).flatMap(([scheme, id]) => (id ? [[scheme, id]] : [])),
    ),
    retracted: retracted ?? null,
    facts: Object.fromEntries(Object.entries(facts).filter(([, value]) => isKnown(value))),
    blocks: blocks.length > 0 ? [heading(title, 1), ...blocks] : [paragraph(title)],
  };
}

const isKnown = (value: unknown) =>
  value !== undefined && value !== '' && !(Array.isArray(value) && value.length === 0);
