import type { z } from 'zod';

export interface Prompt<Reply> {
  name: string;
  tier: 'fast' | 'standard' | 'deep';
  schema: z.ZodType<Reply>;
  messages: { role: 'system' | 'user'; content: string }[];
}

/** Text that we did not write goes on one line, with no square brackets, so that it cannot pass for a numbered item. */
export const inline = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/\[([^[\]]*)\]/g, '($1)')
    .trim();

/** A titled list, or nothing when it has no items. */
export const listed = (title: string, items: string[]): string[] =>
  items.length > 0 ? [[`${title}:`, ...items.map((item) => `- ${inline(item)}`)].join('\n')] : [];
