import { findConfidentialTerm, repeatsPersonalData } from '@warrant/evidence';

const QUERY_SYNTAX = /\[[^[\]]*\]|\b(?:AND|OR|NOT)\b|["()]/g;

/** Says why an input may not leave the house, without repeating the secret. */
export function whyNotOutbound(
  input: unknown,
  confidentialTerms: string[],
  said: string[] = [],
): string | undefined {
  const texts = stringsIn(input).flatMap((text) => [text, text.replace(QUERY_SYNTAX, ' ')]);
  if (texts.some((text) => repeatsPersonalData(text, said))) {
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
