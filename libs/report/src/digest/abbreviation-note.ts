import type { DraftClaim } from '@warrant/contracts';
import { findPersonalData, looksLikeInjection } from '@warrant/evidence';
import type { Reading } from './reading.js';

/** Every reader of a trial knows these. */
const FAMILIAR = new Set(['CI', 'OR', 'HR', 'RR', 'SD', 'SE', 'FDA', 'US', 'UK']);

/**
 * Spells out the abbreviations in some quotations, which have lost the sentence that defined them.
 * Those in `explained` are skipped, and the new ones are added to it.
 */
export function abbreviationNote(
  claims: DraftClaim[],
  readings: Reading[],
  explained: Set<string>,
): string | undefined {
  const entries: string[] = [];
  for (const {
    text,
    evidence: [first = ''],
  } of claims) {
    const reading = readings.find(({ source }) => first.startsWith(`${source.source_id}.`));
    for (const word of text.match(/[A-Za-z][A-Za-z\d]*(?:-\d+)?/g) ?? []) {
      const short = word.replace(/s$/, '');
      const expansion = reading?.abbreviations.get(short);
      if (expansion === undefined || FAMILIAR.has(short)) continue;
      const entry = `${short}, ${expansion}`;
      const isSafe = !looksLikeInjection(entry) && findPersonalData(entry).length === 0;
      if (isSafe && !explained.has(entry.toLowerCase()) && !text.includes(expansion)) entries.push(entry);
      explained.add(entry.toLowerCase());
    }
  }
  return entries.length > 0 ? `Abbreviations: ${entries.join('; ')}.` : undefined;
}
