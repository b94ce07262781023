import { findConfidentialTerm, findPersonalData } from '@warrant/evidence';

const QUERY_SYNTAX = /\[[^[\]]*\]|\b(?:AND|OR|NOT)\b|["()]/g;

/**
 * Says why an input may not leave the house, without repeating the secret.
 * A query is often the goal cut into words, in which personal data no longer looks like any;
 * so whatever the goal holds counts as confidential too.
 */
export function whyNotOutbound(input: unknown, confidentialTerms: string[], goal = ''): string | undefined {
  const texts = stringsIn(input).flatMap((text) => [text, text.replace(QUERY_SYNTAX, ' ')]);
  const fromGoal = findPersonalData(goal).map(({ start, end }) => goal.slice(start, end));
  if (texts.some((text) => findPersonalData(text).length > 0 || findConfidentialTerm(text, fromGoal))) {
    return 'The query holds personal data, so it was not sent.';
  }
  if (texts.some((text) => findConfidentialTerm(text, confidentialTerms))) {
    return "The query holds one of the tenant's confidential terms, so it was not sent.";
  }
  return undefined;
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
