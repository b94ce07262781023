import type { Actor } from './identity.js';

export type AuditAction =
  | `session.${'started' | 'steered' | 'resumed' | 'ended' | 'erased'}`
  | `approval.${'approved' | 'rejected' | 'edited' | 'expired'}`
  | `report.${'released' | 'exported' | 'stale'}`
  | `watch.${'created' | 'approved' | 'triggered' | 'ran' | 'paused' | 'resumed' | 'deleted'}`
  | `document.${'uploaded' | 'deleted'}`
  | `key.${'created' | 'revoked' | 'signed_in'}`
  | `agent.${'created' | 'deleted'}`
  | `webhook.${'set' | 'deleted'}`
  | `${'settings' | 'limits'}.changed`;

/** Ids, hashes and small facts, never content. The actor is null for the operator and for Warrant itself. */
export interface AuditEntry {
  at: string;
  action: AuditAction;
  actor: Actor | null;
  [fact: string]: unknown;
}

/** `hash` is the SHA-256 of `previous_hash` followed by `entry`, the exact JSON that was recorded. */
export interface AuditItem extends AuditEntry {
  seq: number;
  entry: string;
  previous_hash: string;
  hash: string;
}
