import type { Extract } from '@warrant/report';
import type { Worker } from './worker.js';

/** Who fills a section when there is a model. */
export type Author =
  | { by: 'writer'; form: 'paragraph' | 'list'; instructions: string }
  | { by: 'worker'; worker: Worker }
  /** Code quotes it, so that no model can leave it out. */
  | { by: 'quoting'; extract: Extract };

export interface OutlineSection {
  id: string;
  heading: string;
  author: Author;
  /** What fills it in extractive mode. Without one, a digest has no such section. */
  extract?: Extract;
  /** What an empty section says. Without this, an empty section is left out. */
  whenEmpty?: string;
}

export interface Mission {
  id: string;
  name: string;
  purpose: string;
  example: string;
  /** Leads it unless the goal points to another. */
  specialist: string;
  /** Tells the planner what good searches look like for this mission. */
  searchStrategy: string;
  /** Added to the goal's subject, these widen the default plan. */
  angles: string[];
  /** The tools that its plans search with, where they are configured. */
  tools: string[];
  /** Every worker reads the evidence. It waits for another only if it `reads` that one's notes too. */
  workers: { worker: Worker; reads?: Worker[] }[];
  outline: OutlineSection[];
}

/** The mission with the workers that a session added, each under a heading of its own. */
export function withWorkers(mission: Mission, added: Worker[]): Mission {
  const extras = [...new Set(added)].filter((extra) =>
    mission.workers.every(({ worker }) => worker !== extra),
  );
  if (extras.length === 0) return mission;
  const readers = [
    ...mission.workers,
    ...extras.filter((worker) => !worker.rulesOnNotes).map((worker) => ({ worker })),
  ];
  const judges = extras
    .filter((worker) => worker.rulesOnNotes !== undefined)
    .map((worker) => ({ worker, reads: readers.map((one) => one.worker) }));
  const sections = extras.flatMap((worker): OutlineSection[] => {
    const { id, section } = worker;
    const [author, extract] = [{ by: 'worker', worker } as const, { kind: 'needs_judgement' } as const];
    return section
      ? [
          {
            id,
            heading: section.heading,
            author,
            extract,
            whenEmpty: 'The sources that were read gave nothing for this section.',
          },
        ]
      : [];
  });
  return { ...mission, workers: [...readers, ...judges], outline: [...mission.outline, ...sections] };
}
