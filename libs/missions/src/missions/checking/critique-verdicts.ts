import { StatedClaim } from '@warrant/contracts';
import { givesDosingAdvice } from '@warrant/evidence';
import { z } from 'zod';
import type { Given } from '../../given.js';
import { DocumentId, theDocument, type Input } from '../../inputs.js';
import { unruled, verdictsOf } from '../../lanes.js';
import type { Material } from '../../material.js';
import { selfRating, specialised, type Entry } from '../../worker.js';
import { evidenceValidator } from '../../workers/evidence-validator.js';
import { priorityScorer } from '../../workers/priority-scorer.js';
import { assignLines, lanesFor, linesOf, type Line } from './lines.js';
import { passagesBehind } from './passages.js';
import { stakesRater } from './stakes.js';

export const draft: Input<string> = {
  name: 'draft',
  description:
    'The document to check. It may be left out when it is the only one attached, or the only one with "draft" in its name.',
  type: 'document',
  required: true,
  schema: DocumentId,
  infer: (brief) => theDocument(brief, /draft|manuscript|claims|statements/i),
  reads: 'text',
  underReview: true,
  isDraft: true,
};

export const statementsIn = (given: Given): Line[] => linesOf(given.documents(draft));

const Fault = z.enum([
  'none',
  'wrong_figure',
  'says_the_opposite',
  'overstated',
  'other_population',
  'not_in_the_sources',
]);

export const statementChecker = specialised(evidenceValidator, {
  task: 'draft_verdicts',
  description: 'Rules on each statement of the draft against the sources.',
  tools: ['rag_search'],
  mayFindNothing: true,
  instructions: `You are checking a draft before it is published. The numbered items above are its statements. Rule on each from the evidence alone, as a regulatory reviewer would, and return one verdict for every item, with its id (such as "C1").
- source_says: one claim on what the evidence says on that very point, worded so that it could replace the statement in the draft. Cite the one to three sentences that between them bear all of the statement out, or show it wrong. Prefer a label or a study's own result to a paper's background. If a source that is shown in part may hold the point, search it before you rule that it is silent. Null if the evidence says nothing on the point.
- verdict: "supported" when the cited sentences state all of it, each figure included. "contradicted" when they give another figure, the opposite, or a limit that the statement denies ("all patients", "no risk"). "not_enough_info" when they are silent, or the statement goes further than they do without their denying it. What you know from elsewhere counts for nothing. "not_a_claim" is only for a line that asserts nothing checkable, such as a byline, a date or a signpost.
- fault: what is wrong with it. "overstated" is for a statement that is surer or wider than the evidence, "other_population" for one that is true only of other people or of animals, and "none" if it is supported or not a claim.`,
  reply: z.object({
    verdicts: z.array(
      z.object({
        id: z.string(),
        source_says: StatedClaim.nullable(),
        verdict: z.enum(['supported', 'contradicted', 'not_enough_info', 'not_a_claim']),
        fault: Fault,
      }),
    ),
    ...selfRating,
  }),
  lanes: (given) => lanesFor(statementsIn(given)),
  assign: (findings, lane) => assignLines(statementsIn(findings), lane),
  check: (reply, checking) =>
    unruled(reply, checking) ??
    (reply.verdicts.some(
      ({ verdict, source_says }) => ['supported', 'contradicted'].includes(verdict) && !source_says,
    )
      ? 'A statement is called supported or contradicted, with nothing from a source to show it.'
      : undefined),
});

export const harmRater = stakesRater(
  priorityScorer,
  'draft_stakes',
  'the harm that the statement would do if it were wrong and a reader acted on it: 5 for who may take a product, its dose or a serious risk; 3 for how well it works; 1 for background.',
  statementsIn,
);

export interface Ruling {
  line: Line;
  verdict: 'supported' | 'contradicted' | 'unsupported' | 'not a claim' | 'not checked';
  fault?: string;
  /** The claim that the verdict rests on. */
  basis?: Entry;
  isReworded?: boolean;
  passages: Entry[];

  stakes?: number;
}

/** The draft's own references name no source of ours. */
const AUTHOR_AND_YEAR = / ?\(\p{Lu}[^()]{1,200}[ ,](?:19|20)\d\d[a-z]?\)/gu;

/** A label's own instruction, repeated in a draft, is checked as the attributed quotation that it is. */
export function asClaim({ text }: Line, evidence: string[]): StatedClaim {
  const bare = text.replace(AUTHOR_AND_YEAR, '');
  const attributed =
    givesDosingAdvice(bare) || /\bdos(?:e|age)s?\b.{0,80}\d/i.test(bare)
      ? `According to the label or study, in substance: “${bare}”`
      : bare;
  return { text: attributed, kind: 'finding', evidence };
}

/** A statement is supported only if it passes, as a claim of ours, every check that one of ours must. */
export function rulingsOn(material: Material): Ruling[] {
  const [verdicts, stakes] = [verdictsOf(material, statementChecker), verdictsOf(material, harmRater)];
  return statementsIn(material).map((line): Ruling => {
    const ruled = verdicts.get(String(line.number));
    if (!ruled) return { line, verdict: 'not checked', passages: [] };
    const { verdict, source_says } = ruled;
    if (verdict === 'not_a_claim') return { line, verdict: 'not a claim', passages: [] };

    const known = {
      line,
      passages: passagesBehind(source_says, material),
      stakes: stakes.get(String(line.number))?.stakes,
    };
    if (verdict === 'supported' && source_says) {
      const basis = asClaim(line, source_says.evidence);
      const claim = material.standing(basis);
      // A reviewer who had to reword it has shown that the draft's own words would not do.
      if (claim?.edited_by && claim.text !== basis.text)
        return { ...known, verdict: 'unsupported', fault: 'reworded by a reviewer', basis, isReworded: true };
      if (claim) return { ...known, verdict, basis };
      return { ...known, verdict: 'unsupported', fault: 'not confirmed by the second check' };
    }
    const basis = source_says && material.standing(source_says) ? source_says : undefined;
    const fault = ruled.fault === 'none' ? undefined : ruled.fault.replaceAll('_', ' ');
    const isShown = verdict === 'contradicted' && basis;
    return { ...known, verdict: isShown ? verdict : 'unsupported', fault, basis };
  });
}
