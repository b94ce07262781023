import { z } from 'zod';
import { type Citation, readCitations } from '../citation.js';
import { decodeText } from '../decode.js';
import { type Reader, unreadable } from '../reader.js';
import { tidy } from '../tidy.js';

const entrySchema = z
  .object({
    _id: z.union([z.string(), z.int()], 'expected a string or a whole number').nullish(),
    title: z.string().nullish(),
    text: z.string().nullish(),
  })
  .refine(({ title, text }) => typeof (text ?? title) === 'string', 'it has no "text"');

export const read: Reader = ({ bytes }) => {
  const lines = decodeText(bytes).split('\n');
  return readCitations(
    lines.flatMap((line, index) => (tidy(line) ? [citationOf(line, index + 1)] : [])),
    'JSON Lines',
  );
};

function citationOf(line: string, number: number): Citation {
  try {
    const { _id, title, text } = entrySchema.parse(JSON.parse(line.trim()));
    return {
      title: title ?? undefined,
      abstract: text ?? undefined,
      identifiers: { external_id: _id?.toString() },
    };
  } catch (error) {
    const fault =
      error instanceof z.ZodError
        ? error.issues.map(({ path, message }) => [...path, message].join(': ')).join('; ')
        : 'it is not valid JSON';
    throw unreadable(
      `Line ${number} is malformed (${fault}). Each line must be one {"_id", "title", "text"} object.`,
      error,
    );
  }
}
