import { CHANGE_NAMES, type ChangeKind, type WatchRunView } from '@warrant/contracts';
import { counted, dotted } from '../parts/words.js';

/** What a run found, in a line. */
export function runText({ changes, unchecked, compared_with, released, reason }: WatchRunView): string {
  const found = Object.entries(changes ?? {})
    .filter(([, sources]) => sources > 0)
    .map(([kind, sources]) => `${CHANGE_NAMES[kind as ChangeKind]}: ${sources}`);
  const outcome =
    compared_with === null ? released && 'The whole report' : changes && (found.join(', ') || 'No change');
  return dotted(
    outcome,
    Boolean(unchecked) && `${counted(unchecked ?? 0, 'source')} could not be checked`,
    reason,
  );
}
