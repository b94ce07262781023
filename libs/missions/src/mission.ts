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
  specialist: string;
  /** Tells the planner what good searches look like for this mission. */
  searchStrategy: string;
  /** The tools that its plans search with, where they are configured. */
  tools: string[];
  /** Every worker reads the evidence. It waits for another only if it `reads` that one's notes too. */
  workers: { worker: Worker; reads?: Worker[] }[];
  outline: OutlineSection[];
}

/** An L3 agent: it lends its field's judgement to the plan and the report. */
export interface Specialist {
  id: string;
  name: string;
  description: string;
  expertise: string;
}
