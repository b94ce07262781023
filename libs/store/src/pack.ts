import { createHash } from 'node:crypto';
import { deflateRawSync } from 'node:zlib';
import type { Hash } from '@warrant/contracts';

/** A blob, ready to insert. */
export interface Packed {
  hash: Hash;
  deflated: Uint8Array;
  /** The hashes in its text. The blobs that they name are kept for as long as this one is. */
  mentions: Hash[];
}

/** For JavaScript and for Postgres. */
export const HASH_PATTERN = '[0-9a-f]{64}';

const HASHES = new RegExp(HASH_PATTERN, 'g');

export const sha256 = (content: string | Uint8Array): Hash =>
  createHash('sha256').update(content).digest('hex');

export const pack = (content: string | Uint8Array, hash = sha256(content)): Packed => ({
  hash,
  deflated: deflateRawSync(content, { level: 1 }),
  mentions: typeof content === 'string' ? [...new Set(content.match(HASHES))] : [],
});
