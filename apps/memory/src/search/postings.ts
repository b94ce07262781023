/** One passage's share of one term. */
export interface Posting {
  passage: number;
  record: number;
  /** How many terms the passage has. */
  length: number;
  count: number;
}

const ENTRY_BYTES = 12;
const MOST_COUNTED = 255;
const LONGEST = 2 ** 24 - 1;

/** Three little-endian 32-bit words an entry: passage, record, and length above an 8-bit count. */
export function encodePostings(postings: Posting[]): Buffer {
  const entries = Buffer.allocUnsafe(postings.length * ENTRY_BYTES);
  postings.forEach(({ passage, record, length, count }, index) => {
    entries.writeUInt32LE(passage, index * ENTRY_BYTES);
    entries.writeUInt32LE(record, index * ENTRY_BYTES + 4);
    entries.writeUInt32LE(
      Math.min(length, LONGEST) * 256 + Math.min(count, MOST_COUNTED),
      index * ENTRY_BYTES + 8,
    );
  });
  return entries;
}

export const countPostings = (entries: Buffer): number => entries.length / ENTRY_BYTES;

export function visitPostings(
  entries: Buffer,
  visit: (passage: number, record: number, length: number, count: number) => void,
): void {
  const view = new DataView(entries.buffer, entries.byteOffset, entries.length);
  for (let offset = 0; offset < entries.length; offset += ENTRY_BYTES) {
    const packed = view.getUint32(offset + 8, true);
    visit(view.getUint32(offset, true), view.getUint32(offset + 4, true), packed >>> 8, packed & 255);
  }
}
