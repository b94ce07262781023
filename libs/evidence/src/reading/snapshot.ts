import type { SnapshotBlock, SourceDraft, SourceSnapshot, Span, TextBlock } from '@warrant/contracts';
import { looksLikeInjection, PLANTED_INSTRUCTIONS } from '../rules/injection.js';
import { findAbstractLabels } from './abstract-labels.js';
import { placesWithin } from './places.js';
import { cutToLength, splitSentences } from './split-sentences.js';
import { studyFacts } from './study-facts.js';

export const BLOCK_SEPARATOR = '\n\n';
const LONGEST_ROW = 4_000;

/** Fixes a source's text and its sentences for good. The same draft always gives the same snapshot. */
export function snapshot({ blocks: drafted, ...rest }: SourceDraft): SourceSnapshot {
  const identity = storableValue(rest);
  const written = drafted.map(storableBlock).filter((block) => block.text.trim() !== '');
  const text = written.map((block) => block.text).join(BLOCK_SEPARATOR);

  let start = 0;
  let headingLevel = 0;
  const blocks = written.flatMap((block) => {
    if (block.role === 'heading') headingLevel = block.level ?? 1;
    const parts = splitBlock(text, block, start, headingLevel);
    start += block.text.length + BLOCK_SEPARATOR.length;
    return parts;
  });

  if (looksLikeInjection(text))
    identity.facts.caveats = [...(identity.facts.caveats ?? []), PLANTED_INSTRUCTIONS];
  const read = { ...identity, text, blocks };
  if (identity.kind !== 'article' && identity.kind !== 'document') return read;
  return { ...read, facts: { ...studyFacts(read), ...identity.facts } };
}

/** One block as a rule; several when a structured abstract's labels turn out to be headings. */
function splitBlock(text: string, block: TextBlock, start: number, headingLevel: number): SnapshotBlock[] {
  const { role, level, place } = block;
  const page_breaks = block.page_breaks?.map((at) => ({ ...at, offset: start + at.offset }));
  const part = (shape: Pick<TextBlock, 'role' | 'level'>, span: Span): SnapshotBlock[] => {
    const isProse = ['paragraph', 'list_item', 'footnote'].includes(shape.role);
    const sentences = isProse ? splitSentences(text, span) : cutToLength(text, span, LONGEST_ROW);
    const [first] = sentences;
    return first ? [{ ...shape, ...placesWithin({ place, page_breaks }, first[0], span[1]), sentences }] : [];
  };

  const own = { role, ...(level !== undefined && { level }) };
  const parts: SnapshotBlock[] = [];
  let from = start;
  for (const [labelStart, labelEnd] of role === 'paragraph' ? findAbstractLabels(block.text) : []) {
    parts.push(
      ...part(own, [from, start + labelStart]),
      ...part({ role: 'heading', level: headingLevel + 1 }, [start + labelStart, start + labelEnd]),
    );
    from = start + labelEnd;
  }
  return [...parts, ...part(own, [from, start + block.text.length])];
}

/** Postgres stores neither NUL nor half a surrogate pair. */
function storable(text: string): string {
  return text.replaceAll('\0', '').toWellFormed();
}

function storableValue<T>(value: T): T;
function storableValue(value: unknown): unknown {
  if (typeof value === 'string') return storable(value);
  if (Array.isArray(value)) return value.map((item: unknown) => storableValue(item));
  if (value === null || typeof value !== 'object') return value;
  const defined = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.fromEntries(
    defined.map(([key, field]: [string, unknown]) => [storable(key), storableValue(field)]),
  );
}

/** Page breaks move up by the NULs that are dropped before them. */
function storableBlock(block: TextBlock): TextBlock {
  const clean = storableValue(block);
  let read = 0;
  let kept = 0;
  for (const pageBreak of clean.page_breaks?.sort((first, second) => first.offset - second.offset) ?? []) {
    kept += storable(block.text.slice(read, pageBreak.offset)).length;
    read = pageBreak.offset;
    pageBreak.offset = kept;
  }
  return clean;
}
