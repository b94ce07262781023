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
  [
    'critical',
    /^(?:critical|very high|highest|fatal|life.threatening|emergency|class (?:i|1)|p[01]|sev ?[01]|grade [45])$/,
  ],
  ['high', /^(?:high|serious|severe|major|urgent|class (?:ii|2)|p2|sev ?2|grade 3)$/],
  ['moderate', /^(?:medium|moderate|p3|sev ?3|grade 2)$/],
  [
    'low',
    /^(?:(?:very )?low|lowest|minor|mild|non.?serious|not serious|routine|info|informational|class (?:iii|3)|p[45]|sev ?[45]|grade 1)$/,
  ],
];

/** What stands beside a level: "1 - Critical", "High (P2)", "Urgent alerts". */
const BESIDE = /[():/,–]| - |(?<=\d)[.-] ?|\b(?:priority|severity|risk|alerts?)\b/;

/** A bare number says nothing, as scales run both ways. Of two levels, the graver counts. */
export function statedAs(word: string): Alert['stated'] {
  const parts = word
    .toLowerCase()
    .split(BESIDE)
    .map((part) => part.trim());
  const severity = SCALES.find(([, words]) => parts.some((part) => words.test(part)))?.[0];
  return severity && { word: word.trim(), severity };
}
