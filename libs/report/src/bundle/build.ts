import { createPublicKey, sign, type KeyObject } from 'node:crypto';
import { promisify } from 'node:util';
import type { Report, SourceView } from '@warrant/contracts';
import { zip, type Zippable } from 'fflate';
import { exportReport } from '../export-report.js';
import {
  digestOf,
  digestOfClaim,
  MANIFEST,
  PUBLIC_KEY,
  REPORT,
  SIGNATURE,
  sourceFile,
  type Manifest,
} from './manifest.js';

export interface BundleParts {
  session_id: string;
  report: Report;
  sources: Omit<SourceView, 'sentences'>[];
  approvals: object[];
  model_calls: object[];
}

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** A zip of a report and all that it rests on, with an Ed25519 signature over the list of its contents. */
export async function buildBundle(
  { session_id, report, sources, approvals, model_calls }: BundleParts,
  key: KeyObject,
): Promise<Uint8Array> {
  const files: Record<string, string> = {
    // What was learnt after the release is no part of what was signed.
    [REPORT]: json({ ...report, freshness: undefined }),
    ...(report.freshness && { 'freshness.json': json(report.freshness) }),
    'report.md': String(await exportReport('md', report)),
    'search-log.json': json(report.search_log),
    'approvals.json': json(approvals),
    'model-calls.json': json(model_calls),
    [PUBLIC_KEY]: createPublicKey(key).export({ type: 'spki', format: 'pem' }).toString(),
    ...Object.fromEntries(sources.map((source) => [sourceFile(source.source_id), json(source)])),
  };
  const manifest = json({
    format: 1,
    session_id,
    files: Object.fromEntries(Object.entries(files).map(([name, content]) => [name, digestOf(content)])),
    claims: Object.fromEntries(report.claims.map((claim) => [claim.claim_id, digestOfClaim(claim)])),
  } satisfies Manifest);

  const all = {
    ...files,
    [MANIFEST]: manifest,
    [SIGNATURE]: sign(null, Buffer.from(manifest), key).toString('base64'),
  };
  const entries = Object.entries(all).map(
    ([name, content]) => [name, new TextEncoder().encode(content)] as const,
  );
  return promisify<Zippable, Uint8Array>(zip)(Object.fromEntries(entries));
}
