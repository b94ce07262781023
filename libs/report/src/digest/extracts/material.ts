import type { Section } from '@warrant/contracts';
import type { Quotations } from '../quotations.js';
import type { Line, Reading } from '../reading.js';
import type { Topic } from '../topic.js';

/** What every extract draws on. */
export interface Material {
  topic: Topic;
  /** One for each drug. */
  labels: Reading[];
  /** Every other source on the topic, best first. */
  readings: Reading[];
  /** Words of the question that none of these sources holds. */
  unmentioned: string[];
  quotations: Quotations;
  /** Whether a sentence is better left for the outline's timeline. */
  isForTimeline: (line: Line) => boolean;
}

export type Extracted = Omit<Section, 'heading'>;
