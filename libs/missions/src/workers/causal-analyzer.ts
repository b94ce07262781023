import { StatedClaim } from '@warrant/contracts';
import { z } from 'zod';
import {
  Claims,
  claimsCell,
  defineWorker,
  inOrderOf,
  noneHolds,
  ratingCell,
  selfRating,
  table,
} from '../worker.js';

const Grounds = z.enum([
  'randomised_evidence',
  'consistent_association',
  'single_association',
  'case_reports_or_label',
  'mechanism_only',
]);

const Link = z.object({ link: StatedClaim, support: Claims, against: Claims, grounds: Grounds });

export const causalAnalyzer = defineWorker({
  id: 'causal_analyzer',
  name: 'Causal analyzer',
  description: 'Sets out each claimed cause and effect, with what speaks for and against it.',
  tier: 'deep',
  seconds: 35,
  tools: ['rag_search', 'pubmed_search'],
  mayFindNothing: true,
  instructions: `You are the causal analyzer. Take the cause-and-effect links that the question turns on, five at most.
- link: one claim that names the exposure and the outcome, worded no more causally than its grounds allow.
- support: up to three findings that speak for a cause: randomisation, dose and response, timing, reversal on withdrawal, a mechanism.
- against: up to three claims that speak against it: a null result, confounding, reverse causation.
- grounds: the best that the evidence holds for the link, the options being listed from the strongest down. A review of cases counts as case reports. "consistent_association" takes two or more independent sources.`,
  reply: z.object({ links: z.array(Link), ...selfRating }),

  check({ links }, checking) {
    const sourcesFor = ({ link, support }: z.infer<typeof Link>) =>
      new Set([link, ...support].flatMap((claim) => checking.sourcesOf(claim)));
    if (links.some((entry) => entry.grounds === 'consistent_association' && sourcesFor(entry).size < 2)) {
      return 'An association is called consistent on the word of fewer than two sources.';
    }
    return noneHolds(
      links.map(({ link }) => link),
      checking,
    )
      ? 'No link is borne out by the sentences that it cites.'
      : undefined;
  },

  section: {
    heading: 'Cause and effect',
    present: ({ links }, presenting) =>
      table(
        ['Link', 'For', 'Against', 'Grounds'],
        links
          .toSorted(inOrderOf(Grounds.options, ({ grounds }) => grounds))
          .map(({ link, support, against, grounds }) => [
            claimsCell([link], presenting),
            claimsCell(support, presenting),
            claimsCell(against, presenting),
            ratingCell(grounds, link, presenting),
          ]),
      ),
  },
});
