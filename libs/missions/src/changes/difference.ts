import type { SourceSnapshot } from '@warrant/contracts';
import { isCitable, maskContacts, sentencesOf, type Sentence } from '@warrant/evidence';

export interface Difference {
  added: Sentence[];
  removed: Sentence[];
}

export const NO_DIFFERENCE: Difference = { added: [], removed: [] };

/** The outermost heading below the title. */
export const partOf = ({ title }: SourceSnapshot, { section }: Sentence): string =>
  section.find((heading) => heading !== title) ?? '';

export const bodyOf = (snapshot: SourceSnapshot): Sentence[] =>
  sentencesOf(snapshot).filter((sentence) => isCitable(sentence) && sentence.role !== 'heading');

/** A sentence that moves to another section, as into a boxed warning, has changed. */
export function difference(before: SourceSnapshot, after: SourceSnapshot): Difference {
  if (before.text === after.text) return NO_DIFFERENCE;
  const placed = (snapshot: SourceSnapshot) =>
    new Map(
      bodyOf(snapshot).map((sentence) => [`${partOf(snapshot, sentence)}\n${sentence.text}`, sentence]),
    );
  const [old, current] = [placed(before), placed(after)];
  const onlyIn = (one: typeof old, other: typeof old) =>
    [...one].flatMap(([key, sentence]) => (other.has(key) ? [] : sentence));
  return { added: onlyIn(current, old), removed: onlyIn(old, current) };
}

/** Whether a quotation has gone from the source, or stands in a section that has gained one of these sentences. */
export function touchedBy(
  before: SourceSnapshot,
  after: SourceSnapshot,
  added: Sentence[],
): (quote: string) => boolean {
  const [old, current] = [maskContacts(before.text), maskContacts(after.text)];
  const grown = new Set(added.map((sentence) => partOf(after, sentence)));
  const neighbours = bodyOf(after).filter((sentence) => grown.has(partOf(after, sentence)));
  return (quote) =>
    current.includes(quote) ? neighbours.some(({ text }) => quote.includes(text)) : old.includes(quote);
}
