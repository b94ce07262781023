import { createHash, createPublicKey, type KeyLike } from 'node:crypto';
import type { Claim, Report } from '@warrant/contracts';

export const MANIFEST = 'manifest.json';
export const SIGNATURE = 'manifest.sig';
export const PUBLIC_KEY = 'public-key.pem';
export const REPORT = 'report.json';
export const sourceFile = (source_id: string): string => `sources/${source_id}.json`;

/** What the signature covers. Claims are listed one by one, so that a change can be named. */
export interface Manifest {
  format: 1;
  session_id: string;
  files: Record<string, string>;
  claims: Record<string, string>;
}

export const digestOf = (content: string | Uint8Array): string =>
  createHash('sha256').update(content).digest('hex');

export const digestOfClaim = (claim: Claim): string => digestOf(JSON.stringify(claim));

/** The hash that a sign-off records: that of the report as it was shown, unsigned. */
export const digestOfDraft = (report: Report): string =>
  digestOf(JSON.stringify({ ...report, sign_off: null }));

export const fingerprintOf = (key: KeyLike): string =>
  digestOf(createPublicKey(key).export({ type: 'spki', format: 'der' }));
