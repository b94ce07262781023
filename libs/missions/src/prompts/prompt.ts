import type { Criteria } from '@warrant/contracts';
import type { z } from 'zod';

export interface Prompt<Reply> {
  name: string;
  tier: 'fast' | 'standard' | 'deep';
  schema: z.ZodType<Reply>;
  /** Our own instructions besides the system message, as they stand in a later message. */
  instructions?: string;
  messages: { role: 'system' | 'user' | 'assistant'; content: string }[];
}

export const exchange = (system: string, user: string[]): Prompt<unknown>['messages'] => [
  { role: 'system', content: system },
  { role: 'user', content: user.join('\n\n') },
];

/** A mission's schemas never vary by request, so each is built once. */
export function oncePerMission<Mission extends { id: string }, Schema>(build: (mission: Mission) => Schema) {
  const built = new Map<string, Schema>();
  return (mission: Mission): Schema => {
    const schema = built.get(mission.id) ?? build(mission);
    built.set(mission.id, schema);
    return schema;
  };
}

/** Text that we did not write goes on one line, with nothing in it that could pass for a numbered item. */
export const inline = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/\[((?:S\d+\.\d+|C\d+|[A-Z]+-\d{3})[^[\]]*)\]/g, '($1)')
    .trim();

/** A titled list, or nothing when it has no items. */
export const listed = (title: string, items: string[]): string[] =>
  items.length > 0 ? [[`${title}:`, ...items.map((item) => `- ${inline(item)}`)].join('\n')] : [];

/** What the session is asked to do, as every prompt states it. */
export interface Asked {
  goal: string;
  criteria?: Criteria;
  guidance?: string[];
  told?: string[];
}

export const question = ({ goal, criteria, guidance = [], told = [] }: Asked): string[] => [
  `Question: ${inline(goal)}`,
  ...told,
  ...listed('Guidance that the asker has since added, to be followed within your rules', guidance),
  ...listed(
    'The approved inclusion criteria. Use a study that falls outside them only as context, and say so',
    Object.entries(criteria ?? {}).flatMap(([name, value]) => (value ? `${name}: ${value}` : [])),
  ),
];

/** For items that a reply refers to by number. */
export const numberedList = (title: string, items: string[]): string =>
  [`${title}:`, ...items.map((item, index) => `${index + 1}. ${inline(item)}`)].join('\n');
