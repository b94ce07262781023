import type { SourceFacts, SourceKind, TextBlock } from '@warrant/contracts';
import { type FoundRecord, type Reading, unreadable } from './reader.js';
import { tidy } from './tidy.js';

/** One entry of a reference list or corpus. */
export interface Citation {
  kind?: SourceKind;
  title?: string;
  abstract?: string;
  url?: string;
  identifiers: Record<string, string | undefined>;
  retracted?: boolean;
  facts?: SourceFacts;
}

function citationRecord({ kind = 'article', url, retracted, facts, ...entry }: Citation): FoundRecord {
  const title = tidy(entry.title ?? '');
  const paragraphs = (entry.abstract ?? '')
    .split(/\n\s*\n/)
    .map((text): TextBlock => ({ role: 'paragraph', text: tidy(text) }));
  const blocks: TextBlock[] = [{ role: 'heading', level: 1, text: title }, ...paragraphs];
  const identifiers = Object.entries(entry.identifiers).flatMap(([scheme, id]): [string, string][] =>
    id ? [[scheme, tidy(id)]] : [],
  );
  return {
    kind,
    title: title || identifiers[0]?.[1],
    url: url && /^https?:\/\/\S+$/i.test(url) ? tidy(url) : null,
    identifiers: Object.fromEntries(identifiers),
    retracted: retracted || isMarkedRetracted(title) || null,
    facts: { ...facts, abstract_only: true },
    blocks: blocks.filter(({ text }) => text),
  };
}

/** Publishers put this before the title of a paper that they have retracted. */
export const isMarkedRetracted = (title: string): boolean => /^\[?retracted(?: article)?[:\]]/i.test(title);

export function readCitations(entries: Citation[], format: string): Reading {
  if (entries.length === 0) throw unreadable(`The file holds no ${format} entry.`);
  const records = entries.map(citationRecord);
  const blank = records.filter(({ blocks }) => blocks.length === 0).length;
  const warnings =
    blank > 0 ? [`${blank} of ${records.length} entries have no title or text and were left out.`] : [];
  return { records, warnings };
}
