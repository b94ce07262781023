import type { SessionSource } from '@warrant/contracts';
import type { Sentence } from '@warrant/evidence';
import { quote } from '../cells.js';
import { noticesOf } from '../changes/compare.js';
import { bodyOf } from '../changes/difference.js';
import { statedAs, type Alert } from './alert.js';

type Raised = Pick<Alert, 'group' | 'stated'> & { sentences: Sentence[] };

/** The recalls, boxed warnings, suspensions, stopped trials and retractions among a session's sources. */
export const raisedAlerts = (sources: SessionSource[]): Alert[] =>
  sources.flatMap((source) => {
    const { sentences = [], group, stated } = raisedBy(source) ?? {};
    if (!group) return [];
    const { source_id, snapshot } = source;
    const text = [
      `Source ${source_id}, ${snapshot.title}.`,
      ...noticesOf(snapshot),
      ...sentences.map((one) => one.text),
    ].join(' ');
    return { key: source_id, text, group, stated, places: [], source, quotation: quote(source, sentences) };
  });

function raisedBy({ snapshot }: SessionSource): Raised | undefined {
  const { kind, retracted, identifiers, facts } = snapshot;
  const body = bodyOf(snapshot);
  const saying = (words: RegExp) => body.filter(({ text }) => words.test(text));
  const found = (group: string, sentences: Sentence[], stated?: Alert['stated']) =>
    sentences.length > 0 ? { group, sentences, stated } : undefined;

  if (retracted)
    return { group: 'Retractions', sentences: [], stated: { word: 'Retracted', severity: 'high' } };
  if (noticesOf(snapshot).length > 0) return { group: 'Corrections and concerns', sentences: [] };
  if (facts.venue === 'FDA enforcement reports')
    return found(
      'Recalls',
      body.slice(0, 3),
      statedAs(/\bClass I{1,3}\b/.exec(body[0]?.text ?? '')?.[0] ?? ''),
    );
  if (identifiers.ema_product)
    return found(
      'EU suspensions and withdrawals',
      saying(/^EMA lists the status .* as (?:Suspended|Withdrawn|Revoked)/),
    );
  if (kind === 'trial')
    return found('Stopped trials', saying(/^The status of \S+ is (?:terminated|suspended|withdrawn)/));
  if (kind !== 'label') return undefined;
  const boxed = body.filter(({ section }) =>
    section.some((heading) => /^(?:boxed warning|warning: )/i.test(heading)),
  );
  return found('Boxed warnings', boxed.slice(0, 2), { word: 'Boxed warning', severity: 'high' });
}
