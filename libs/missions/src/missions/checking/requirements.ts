import { StatedClaim } from '@warrant/contracts';
import { z } from 'zod';
import { standing } from '../../cells.js';
import type { Given } from '../../given.js';
import { DocumentId, lacking, valueOf, type Input } from '../../inputs.js';
import { unruled, verdictsOf } from '../../lanes.js';
import type { Material } from '../../material.js';
import { Claims, selfRating, specialised, type Entry } from '../../worker.js';
import { evidenceValidator } from '../../workers/evidence-validator.js';
import { riskFlagger } from '../../workers/risk-flagger.js';
import { assignLines, lanesFor, linesOf, vetLines, type Line } from './lines.js';
import { stakesRater } from './stakes.js';

const TELLTALE = /requirement|checklist|regulation|standard|guid(?:eline|ance)|criteria|rules/i;

/** A lone attachment could as well be the thing to be checked, so only its name can tell. */
export const requirements: Input<string> = {
  name: 'requirements',
  description:
    'The document that lists the requirements. It may be left out when one attachment has "requirements", "checklist" or the like in its name, or when you give a checklist.',
  type: 'document',
  required: false,
  schema: DocumentId,
  infer(brief) {
    const named = brief.attached?.filter(({ name }) => TELLTALE.test(name)) ?? [];
    return named.length === 1 && !brief.inputs?.[checklist.name] ? named[0]?.document_id : undefined;
  },
  reads: 'text',
  underReview: true,
};

export const checklist: Input<string[]> = {
  name: 'checklist',
  description:
    'The requirements themselves. With no document of them, bulleted or numbered lines in the goal do as well.',
  type: 'list',
  required: false,
  schema: z.array(z.string().trim().min(1)).min(1),
  infer(brief) {
    if (valueOf(requirements, brief)) return undefined;
    const items = brief.goal
      .split('\n')
      .flatMap((line) => /^\s{0,8}(?:[-*•]|\(?\d{1,3}[.)])\s+(\S.*)/.exec(line)?.[1]?.trim() ?? []);
    return items.length > 0 ? items : undefined;
  },
};

export const requirementsIn = (given: Given): Line[] =>
  [
    ...linesOf(given.documents(requirements), 'items'),
    ...(given.input(checklist) ?? []).map((text) => ({ text })),
  ].map((line, index) => ({ ...line, number: index + 1 }));

export function vetRequirements(given: Given): void {
  if (!given.input(requirements) && !given.input(checklist)) throw lacking([requirements]);
  vetLines(requirementsIn(given), 'list of requirements');
}

export const auditor = specialised(evidenceValidator, {
  task: 'requirement_verdicts',
  description: 'Holds each requirement against the evidence.',
  tools: ['rag_search', 'calculator'],
  mayFindNothing: true,
  instructions: `You are an auditor. The numbered items above are requirements. Hold each against the evidence about the thing that the question asks to have checked, and return one verdict for every item, with its id (such as "C1"). A source that only restates the requirement, or that is about something else, is no evidence that it is met.
- shown_by: up to two findings on what the evidence shows was done or stated, whether for or against.
- shortfall: one claim on the part of the requirement that those sentences fail or leave open, citing them. It is an inference, or a computed claim if the calculator shows that figures do not add up. Null if it is met, or if nothing bears on it.
- verdict: "met" when the findings show every part of it; "partly_met" when they show some; "not_met" when they show a breach; "no_evidence" when the documents simply lack it. "not_a_requirement" is only for a line that demands nothing, such as a preamble or a definition.`,
  reply: z.object({
    verdicts: z.array(
      z.object({
        id: z.string(),
        shown_by: Claims,
        shortfall: StatedClaim.nullable(),
        verdict: z.enum(['met', 'partly_met', 'not_met', 'no_evidence', 'not_a_requirement']),
      }),
    ),
    ...selfRating,
  }),
  lanes: (given) => lanesFor(requirementsIn(given)),
  assign: (findings, lane) => assignLines(requirementsIn(findings), lane),
  check: unruled,
});

export const consequenceRater = stakesRater(
  riskFlagger,
  'requirement_stakes',
  'what would follow if the requirement were not met: 5 for harm to patients or the rejection of a submission; 3 for a finding that must be corrected; 1 for a matter of form.',
  requirementsIn,
);

export const STATUSES = [
  'Met',
  'Partly met',
  'Not met',
  'Not met: no evidence found',
  'Not checked',
  'Not a requirement',
] as const;

export interface Finding {
  line: Line;
  status: (typeof STATUSES)[number];
  shown: Entry[];
  shortfall?: Entry | null;
  stakes?: number;
}

/** A requirement is met only on evidence that stands, and only in part if some of that evidence fell. */
export function findingsOn(material: Material): Finding[] {
  const [verdicts, stakes] = [verdictsOf(material, auditor), verdictsOf(material, consequenceRater)];
  let count = 0;
  return requirementsIn(material).map(({ number: key, ...rest }): Finding => {
    const ruled = verdicts.get(String(key));
    // A preamble takes no number, so that the requirements keep those of the user's own list.
    const line = { ...rest, number: ruled?.verdict === 'not_a_requirement' ? 0 : ++count };
    if (!ruled) return { line, status: 'Not checked', shown: [] };
    const { verdict, shown_by, shortfall } = ruled;
    if (verdict === 'not_a_requirement') return { line, status: 'Not a requirement', shown: [] };
    const shown = standing(shown_by, material);
    const known = { line, shown, stakes: stakes.get(String(key))?.stakes };
    if (verdict === 'met' && shown.length > 0)
      return { ...known, status: shown.length === shown_by.length ? 'Met' : 'Partly met' };
    if (verdict === 'no_evidence' || shown.length === 0)
      return { ...known, shortfall, status: 'Not met: no evidence found' };
    return { ...known, shortfall, status: verdict === 'partly_met' ? 'Partly met' : 'Not met' };
  });
}
