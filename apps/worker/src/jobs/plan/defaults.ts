import type { CallWish, ToolListing } from '@warrant/contracts';
import { subjectWords } from '@warrant/evidence';
import type { JobContext } from '../../job-context.js';
import type { Proposal } from './candidates.js';

export const LIBRARY = 'rag_search';

/** These take free text, and so can be asked again from another angle. */
const FREE_TEXT = [LIBRARY, 'pubmed_search'];

/** The mission's own three plans, worded from the question. With nobody to interpret it, feedback is searched for as it stands. */
export function defaultProposals(
  { brief, mission }: JobContext,
  tools: ToolListing[],
  feedback?: string,
): Proposal[] {
  const subject = subjectWords(brief.goal).join(' ') || brief.goal;
  const asked: CallWish[] = feedback
    ? [{ tool: LIBRARY, query: feedback, purpose: "The reviewer's feedback" }]
    : [];
  const standard = [...tools.map(({ id }) => ({ tool: id })), ...asked];
  const angles = tools
    .filter(({ id }) => FREE_TEXT.includes(id))
    .flatMap(({ id }) =>
      mission.angles.map((angle) => ({
        tool: id,
        query: `${subject} ${angle}`,
        purpose: `Another angle: ${angle}`,
      })),
    );
  return [
    {
      description: "Standard: one search of each source, in the question's own words.",
      wishes: standard,
      risks: ['Work that uses other words for the subject may be missed.'],
      confidence: 'high',
    },
    {
      description: `Wide: the standard searches, and more on ${mission.angles.join(' and ')}.`,
      wishes: [...standard, ...angles],
      risks: ['More of what comes back will be off the subject.'],
      confidence: 'medium',
    },
    {
      description: 'Private: the library alone, on the subject alone. No query leaves the organisation.',
      wishes: [{ tool: LIBRARY, query: subject }, ...asked],
      risks: ['Nothing outside the library is seen, newer results and retractions included.'],
      confidence: 'low',
      isPrivate: true,
    },
  ];
}
