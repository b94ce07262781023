import { capitalise, type Finding } from '@warrant/contracts';
import { z } from 'zod';
import { draft, statements } from '../reading/draft.js';
import { webAddress } from '../reading/identifiers.js';
import { bracketed, listed } from '../reading/text.js';
import type { SafetyAction } from './safety-reports.js';

export const safetyFields = z.object({
  kind: z.string(),
  active_substances: z.array(z.string()),
  type: z.string().optional(),
  status: z.string().optional(),
  outcome: z.string().optional(),
  date: z.string().optional().describe('Of the latest step'),
});

export const latestDateOf = ({ steps }: SafetyAction) => steps.at(-1)?.date;

const spelt = (list: string) => list.replace(/ ?; ?/g, ', ');

export function safetyFinding(action: SafetyAction): Finding {
  const { kind, substances, type, status, outcome } = action;
  const subject = spelt(action.subject ?? substances.join(';')) || 'an unnamed medicine';
  const it = `${kind} on “${subject}”`;
  const date = latestDateOf(action);
  return {
    source: draft({
      kind: 'regulatory',
      title: `${capitalise(subject)}: EU ${kind}${bracketed(date)}`,
      url: webAddress(action.url)?.href ?? null,
      identifiers: action.identifiers,
      facts: { published: action.updated, venue: 'European Medicines Agency' },
      body: statements(
        `EMA lists a ${it}`,
        substances.length > 0 && `The ${it} concerns ${listed(substances)}`,
        type && `EMA classes the ${it} as “${spelt(type)}”`,
        ...action.steps.map(({ event, date }) => `The ${it} ${event} on ${date}`),
        status && `The status of the ${it} is “${status}”`,
        outcome &&
          `The ${kind.endsWith('referral') ? 'PRAC’s recommendation in' : 'regulatory outcome of'} the ${it} is “${spelt(outcome)}”`,
      ),
    }),
    fields: { kind, active_substances: substances, type, status, outcome, date } satisfies z.infer<
      typeof safetyFields
    >,
  };
}
