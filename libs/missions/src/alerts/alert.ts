import type { Place, SessionSource } from '@warrant/contracts';
import { z } from 'zod';
import type { Entry } from '../worker.js';

/** The gravest first. */
export const Severity = z.enum(['critical', 'high', 'moderate', 'low']);
export type Severity = z.infer<typeof Severity>;

export interface Alert {
  key: string;
  text: string;
  group: string;
  /** How grave the alert itself says that it is, in its own word and on our scale. */
  stated?: { word: string; severity: Severity };
  /** For an uploaded alert: each place where it stands, since a repeat is merged. */
  places: (Place | undefined)[];
  /** For one that a source raised. */
  source?: SessionSource;
  quotation?: Entry;
}

const SCALES: [Severity, RegExp][] = [
  ['critical', /^(?:critical|fatal|life.threatening|emergency|class (?:i|1)|p[01]|sev ?[01]|grade [45])$/],
  ['high', /^(?:high|serious|severe|major|urgent|class (?:ii|2)|p2|sev ?2|grade 3)$/],
  ['moderate', /^(?:medium|moderate|p3|sev ?3|grade 2)$/],
  [
    'low',
    /^(?:low|minor|mild|non.?serious|not serious|routine|info|informational|class (?:iii|3)|p[45]|sev ?[45]|grade 1)$/,
  ],
];

/** A bare number says nothing, as scales run both ways. */
export function statedAs(word: string): Alert['stated'] {
  const severity = SCALES.find(([, words]) => words.test(word.trim().toLowerCase()))?.[0];
  return severity && { word: word.trim(), severity };
}
