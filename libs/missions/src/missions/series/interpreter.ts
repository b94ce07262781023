import { z } from 'zod';
import { Claims, selfRating, specialised, type Worker } from '../../worker.js';

interface Task {
  task: string;
  description: string;
  /** What the computed result gives. */
  given: string;
  /** What to note, by the field that holds it. */
  notes: Record<string, string>;
}

/** A worker that reads a computed result beside the other sources, and leaves notes for the writer. */
export const interpreter = (worker: Worker, { task, description, given, notes }: Task): Worker =>
  specialised(worker, {
    ...{ task, description, tools: [], mayFindNothing: true },
    instructions: [
      `You are the ${worker.name.toLowerCase()}. ${given} Your claims are notes for the report's writer.`,
      ...Object.entries(notes).map(([field, what]) => `- ${field}: ${what}`),
      'At most five of each, with no figure or probability of your own. Most often the other sources say nothing of it. Empty lists are then the right answer, and your confidence is "high".',
    ].join('\n'),
    reply: z.object({
      ...Object.fromEntries(Object.keys(notes).map((field) => [field, Claims])),
      ...selfRating,
    }),
    assign: ({ sources }) =>
      sources.some(({ snapshot }) => snapshot.kind !== 'computation') ? { items: [] } : undefined,
    check: () => undefined,
  });
