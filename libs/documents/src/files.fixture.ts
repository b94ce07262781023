import { strToU8, zipSync } from 'fflate';
import { readDocument } from './index.js';

export const read = (name, content) =>
  readDocument({ name, bytes: typeof content === 'string' ? Buffer.from(content) : content });

export const blocksOf = async (name, content) => (await read(name, content)).records[0].blocks;

/** Each block as "role level: text". */
export const outline = (blocks) =>
  blocks.map(({ role, level, text }) => `${role}${level ? ` ${level}` : ''}: ${text}`);

export const refusal = (code, cause) => ({ code, message: expect.stringMatching(cause) });

export const zip = (parts) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]))));

export const SEEDED = { seed: 11, numRuns: 60 };
