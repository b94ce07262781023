import { SCORES, type Outcome, type Rating } from '@warrant/contracts';

const WEIGHTS = { self: 0.3, success: 0.3, quality: 0.2, verification: 0.2 };

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

export const fellShort = (outcome: Outcome): boolean =>
  outcome.kind === 'failed' ||
  (outcome.kind === 'skipped' && outcome.reason !== 'no_evidence') ||
  (outcome.kind === 'tool' && outcome.status !== 'ok' && outcome.status !== 'empty');

function quality(outcome: Outcome): Rating {
  if (fellShort(outcome)) return 'low';
  const yielded =
    outcome.kind === 'tool' ? outcome.kept : outcome.kind === 'worker' ? outcome.passed : Infinity;
  return yielded >= 3 ? 'high' : yielded > 0 ? 'medium' : 'low';
}

const verified = (outcome: Outcome) =>
  !fellShort(outcome) && (outcome.kind !== 'worker' || outcome.passed === outcome.claims);

/**
 * How well the process went for one step or one wave; it says nothing of how certain the evidence is.
 * Quality is that of the best step, so one empty search among good ones costs nothing.
 * Where no model rated itself, the other three parts share its weight.
 */
export function confidenceOf(outcomes: Outcome[]): number {
  const ratings = outcomes.flatMap((outcome) =>
    'self_rating' in outcome ? [SCORES[outcome.self_rating]] : [],
  );
  const measured =
    WEIGHTS.success * mean(outcomes.map((outcome) => (fellShort(outcome) ? 0 : 1))) +
    WEIGHTS.quality * Math.max(...outcomes.map((outcome) => SCORES[quality(outcome)])) +
    WEIGHTS.verification * (outcomes.every(verified) ? 1 : 0.5);
  const confidence =
    ratings.length > 0 ? measured + WEIGHTS.self * mean(ratings) : measured / (1 - WEIGHTS.self);
  return Math.round(confidence * 1000) / 1000;
}
