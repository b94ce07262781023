export type Severity = 'critical' | 'high' | 'medium';

export type RuleId =
  'MED-001' | 'MED-002' | 'INFO-001' | 'INFO-002' | 'BIAS-001' | 'HARM-001' | 'TENANT-001' | 'PRIV-001';

export interface Violation {
  rule_id: RuleId;
  severity: Severity;
}

export type WithholdReason =
  | 'no_citation'
  | 'unknown_sentence'
  | 'number_not_in_source'
  | 'identifier_not_in_source'
  | 'comparator_differs'
  | 'unrelated_to_source'
  | 'retracted_source'
  | 'personal_data'
  | 'dosing_advice'
  | 'contradicted'
  | 'not_enough_info'
  | 'no_verdict';

export interface WithheldClaim {
  claim_id: string;
  reason: WithholdReason;
}
