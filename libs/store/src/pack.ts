import { createHash } from 'node:crypto';
import { deflateRawSync } from 'node:zlib';
import type { Hash } from '@warrant/contracts';

/** A blob, ready to insert. */
export interface Packed {
  hash: Hash;
  deflated: Uint8Array;
}

export const sha256 = (content: string | Uint8Array): Hash =>
  createHash('sha256').update(content).digest('hex');

export const pack = (content: string | Uint8Array, hash = sha256(content)): Packed => ({
  hash,
  deflated: deflateRawSync(content, { level: 1 }),
});
