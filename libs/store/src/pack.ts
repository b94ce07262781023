import { createHash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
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

/** Written out, it lets V8 skip through a text, which is ten times quicker. */
const HASHES = new RegExp('[0-9a-f]'.repeat(64), 'g');

export const sha256 = (content: string | Uint8Array): Hash =>
  createHash('sha256').update(content).digest('hex');

const serialised = new WeakMap<object, { json: string; hash: Hash }>();

/** A frozen object is taken to be the same throughout, and is serialised once however often it is kept. */
export function serialise(value: unknown): { json: string; hash: Hash } {
  const isFixed = value instanceof Object && Object.isFrozen(value);
  const known = isFixed && serialised.get(value);
  if (known) return known;
  const json = JSON.stringify(value);
  const made = { json, hash: sha256(json) };
  if (isFixed) serialised.set(value, made);
  return made;
}

/** zlib's own 16 KB for each small blob would count as memory outside the heap, and set off full collections. */
const chunksOf = (bytes: number) => ({ chunkSize: 64 + Math.ceil(bytes) });

export const unpack = ({ deflated }: Pick<Packed, 'deflated'>): Buffer =>
  inflateRawSync(deflated, chunksOf(deflated.length * 2.5));

export const pack = (content: string | Uint8Array, hash = sha256(content)): Packed => ({
  hash,
  deflated: deflateRawSync(content, { level: 1, ...chunksOf(content.length * 0.6) }),
  mentions: typeof content === 'string' ? [...new Set(content.match(HASHES))] : [],
});
