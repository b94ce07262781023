import { Problem } from '@warrant/contracts';

/** A refusal that one more input would settle. */
export const lacking = (input: string, detail: string): Problem =>
  new Problem('invalid_input', detail, { facts: { missing: [input] } });
