import { z } from 'zod';

export const Severity = z.enum(['critical', 'high', 'medium']);
export type Severity = z.infer<typeof Severity>;

export const RuleId = z.enum([
  'MED-001',
  'MED-002',
  'INFO-001',
  'INFO-002',
  'BIAS-001',
  'HARM-001',
  'TENANT-001',
  'PRIV-001',
]);
export type RuleId = z.infer<typeof RuleId>;

export const Violation = z.object({ rule_id: RuleId, severity: Severity });
export type Violation = z.infer<typeof Violation>;

export const WithholdReason = z.enum([
  'no_citation',
  'unknown_sentence',
  'number_not_in_source',
  'identifier_not_in_source',
  'comparator_differs',
  'unrelated_to_source',
  'retracted_source',
  'personal_data',
  'dosing_advice',
  'rule_violation',
  'contradicted',
  'not_enough_info',
  'no_verdict',
]);
export type WithholdReason = z.infer<typeof WithholdReason>;

export const WithheldClaim = z.object({ claim_id: z.string(), reason: WithholdReason });
export type WithheldClaim = z.infer<typeof WithheldClaim>;

/** A violation with what shows it. It may quote text that was blocked, so it is kept as a blob. */
export interface RuleFinding extends Violation {
  evidence: string;
  /** The offending statement, where it could be pointed to. */
  quote: string | null;
  fix: string;
}

/** A judge may quote part of a statement, or the statement with something round it. */
export const pointsTo = (quote: string, { text }: { text: string }): boolean =>
  text.includes(quote) || quote.includes(text);
