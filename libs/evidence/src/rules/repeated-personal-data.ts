import { findConfidentialTerm } from './confidential-terms.js';
import { findPersonalData } from './personal-data.js';

const NAME_WORD = /(?<!\p{L})(?!(?:Mrs?|Ms|Miss)\b)\p{L}{2,}/gu;

/** Cut into a query's words, personal data no longer looks like any. So what was said is looked for, each word of a name by itself. */
export function repeatsPersonalData(text: string, said: string[]): boolean {
  const secrets = said.flatMap((one) =>
    findPersonalData(one).flatMap(({ kind, start, end }) => {
      const value = one.slice(start, end);
      return kind === 'patient_name' ? (value.match(NAME_WORD) ?? []) : value;
    }),
  );
  return findPersonalData(text).length > 0 || findConfidentialTerm(text, secrets) !== undefined;
}
