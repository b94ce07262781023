import type { TextBlock } from '@warrant/contracts';
import { z } from 'zod';
import { decodeText } from '../decode.js';
import { type FoundRecord, type Reader, unreadable } from '../reader.js';
import { tidy } from '../tidy.js';

const entrySchema = z.object({
  _id: z.union([z.string(), z.int()]).nullish(),
  title: z.string().nullish(),
  text: z.string(),
});

export const read: Reader = ({ bytes }, onProgress) => {
  const lines = decodeText(bytes).split('\n');
  const records = lines.flatMap((line, index) => {
    if (index % 1000 === 0) onProgress(index / lines.length);
    return tidy(line) ? [recordOf(line, index + 1)] : [];
  });
  return { records };
};

function recordOf(line: string, number: number): FoundRecord {
  const entry = parseLine(line, number);
  const id = tidy(String(entry._id ?? ''));
  const title = tidy(entry.title ?? '');
  const paragraphs = entry.text.split(/\n\s*\n/).map((text): TextBlock => ({ role: 'paragraph', text: tidy(text) }));
  const blocks: TextBlock[] = [{ role: 'heading', level: 1, text: title }, ...paragraphs];
  return {
    kind: 'article',
    title: title || id,
    identifiers: id ? { external_id: id } : {},
    facts: { abstract_only: true },
    blocks: blocks.filter(({ text }) => text),
  };
}

function parseLine(line: string, number: number): z.infer<typeof entrySchema> {
  try {
    return entrySchema.parse(JSON.parse(line));
  } catch (error) {
    const fault =
      error instanceof z.ZodError
        ? error.issues.map(({ path, message }) => [...path, message].join(': ')).join('; ')
        : 'it is not valid JSON';
    throw unreadable(`Line ${number} is malformed (${fault}). Each line must be one {"_id", "title", "text"} object.`, error);
  }
}
