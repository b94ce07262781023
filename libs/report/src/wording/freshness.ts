import { CHANGE_NAMES, type Report, type ReportSource } from '@warrant/contracts';
import { joinPresent, timeText } from './phrases.js';

/** Stands before each statement that a later change affects. */
export const STALE_MARK = 'Stale:';

export const staleClaims = ({ freshness }: Report): Set<string> =>
  new Set(freshness?.changes.flatMap(({ claim_ids }) => claim_ids));

/** The report's sources, with the retractions that were found after its release. */
export const currentSources = ({ sources, freshness }: Report): ReportSource[] =>
  sources.map((source) =>
    freshness?.changes.some(({ source_id, kind }) => source_id === source.source_id && kind === 'retracted')
      ? { ...source, retracted: true }
      : source,
  );

/** What watches have found since the release, for the head of the report. */
export function freshnessFields({ freshness, sources }: Report): [name: string, value: string][] {
  if (!freshness) return [];
  const { stale, checked_at, changes, unchecked } = freshness;
  const numberOf = (id: string) => sources.findIndex(({ source_id }) => source_id === id) + 1;
  const found = changes.map(({ source_id, kind, claim_ids, found_at }): [string, string] => [
    'STALE',
    joinPresent(' ', [
      `${CHANGE_NAMES[kind]}: reference ${numberOf(source_id)}, “${sources[numberOf(source_id) - 1]?.title.replace(/\.$/, '') ?? ''}”.`,
      `Found ${timeText(found_at)}, after this report was released.`,
      claim_ids.length > 0
        ? `Statements affected, and marked “Stale”: ${claim_ids.length}.`
        : 'No statement rests on the part that changed.',
    ]),
  ]);
  const unknown = unchecked.map(numberOf).sort((one, other) => one - other);
  const noneChecked = unknown.length === sources.length;
  const check = joinPresent(' ', [
    `${timeText(checked_at)}.`,
    !stale && !noneChecked && 'Those that were checked show no change that affects this report.',
    unknown.length > 0 &&
      `Not checked, so nothing is known of ${unknown.length > 1 ? 'references' : 'reference'} ${unknown.join(', ')}.`,
  ]);
  return [...found, ['Sources re-checked', check]];
}
