import type { CallWish } from '@warrant/contracts';
import { defineMission, sideBySide } from '../../mission.js';
import { bottomLine, compiled, LABEL, NEEDS_JUDGEMENT, unless, written } from '../../sections.js';
import { riskFlagger } from '../../workers/risk-flagger.js';
import { EU_SAFETY_ACTIONS } from '../records/eu-safety-actions.js';
import { APPROVAL_HISTORY, REPORT_COUNTS } from '../records/regulators.js';
import { labelsUnused, labelTable, sideBySideLabels } from './labels.js';
import { LIMITS_HEADING, limitsOn } from './limits.js';
import { medicine, medicineOf, safetyOf } from './medicine.js';

const recordsOf = (name: string): CallWish[] => [
  {
    tool: 'rag_search',
    query: `${name} contraindications special warnings undesirable effects`,
    purpose: 'An uploaded label or SmPC',
  },
  { tool: 'fda_database', query: `labels: ${name}`, purpose: 'The US label' },
  { tool: 'fda_database', query: `adverse_events: ${name}`, purpose: 'Counts of adverse event reports' },
  { tool: 'fda_database', query: `approvals: ${name}`, purpose: 'US approvals' },
  { tool: 'ema_database', query: name, purpose: 'EU authorisations' },
  { tool: 'ema_database', query: `referrals: ${name}`, purpose: 'EU-wide reviews' },
  { tool: 'ema_database', query: `dhpc: ${name}`, purpose: 'EU safety letters' },
  { tool: 'ema_database', query: `psusa: ${name}`, purpose: 'EU periodic safety assessments' },
];

export const safetyBrief = defineMission({
  id: 'safety_brief',
  family: 'prepare',
  name: 'Safety brief',
  purpose:
    'One medicine in the US and the EU: the labels side by side, report counts, safety reviews and approvals. Upload the SmPC for the EU label.',
  example: 'How safe is metformin, according to US and EU regulators?',
  specialist: 'drug_safety',
  inputs: [medicine],
  searchStrategy:
    "Code adds the medicine's US label, report counts and approvals, and all of EMA's lists, to every plan, so give no query for those. Search only for the best reviews and largest studies of its harms.",
  angles: ['systematic review', 'adverse effects'],
  tools: ['rag_search', 'pubmed_search', 'fda_database', 'ema_database'],
  calls: (given) => recordsOf(medicineOf(given)),
  told: (given) => [`The medicine: ${medicineOf(given)}`],
  quotesFor: (given) => safetyOf(medicineOf(given)),
  workers: sideBySide(riskFlagger),
  parts: [sideBySideLabels],
  outline: [
    bottomLine(
      'Three or four claims: the gravest risk; if both labels were found, what each says where they differ most, contraindications included; the latest EU review or letter on the medicine’s own harms, not on supply or quality; and, if studies were found, what they add. Say which region each is from. Code tabulates report counts and approvals, and says what could not be read, so leave those out.',
    ),
    compiled('limits', LIMITS_HEADING, (material) => limitsOn(medicineOf(material), material)),
    compiled('warnings', 'Warnings', labelTable('warnings')),
    compiled('reactions', 'Adverse reactions', labelTable('reactions')),
    // With no writer to tell of the labels' other warnings, a digest quotes them.
    { ...LABEL, extract: { kind: 'label' } },
    EU_SAFETY_ACTIONS,
    REPORT_COUNTS,
    written(
      'studies',
      'What studies add',
      'Up to four results on harms from published studies, the strongest designs first, reassuring ones included. Nothing from a label.',
      { extract: NEEDS_JUDGEMENT, whenEmpty: 'No published study of its harms was drawn on.' },
    ),
    APPROVAL_HISTORY,
  ],
  check: (finished) => [
    ...unless(finished, ['bottom_line'], 'No bottom line passed its checks.'),
    ...labelsUnused(finished),
  ],
});
