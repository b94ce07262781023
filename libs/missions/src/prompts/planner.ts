import {
  Criteria,
  Rating,
  type SemanticContext,
  type Specialist,
  type ToolListing,
} from '@warrant/contracts';
import { z } from 'zod';
import type { Mission } from '../mission.js';
import { exchange, inline, listed, oncePerMission, question, type Asked, type Prompt } from './prompt.js';

export const MOST_SEARCHES = 8;

/** The reasoning comes first, so that it can be shown while the plans are still being written. */
const schemaFor = oncePerMission((mission: Mission) =>
  z.object({
    reasoning: z.string(),
    criteria: Criteria,
    plans: z.array(
      z.object({
        approach: z.string(),
        searches: z.array(z.object({ tool: z.enum(mission.tools), query: z.string(), purpose: z.string() })),
        other_sources: z.enum(['search', 'skip']),
        risks: z.array(z.string()),
        confidence: Rating,
      }),
    ),
  }),
);

export type PlannerReply = z.infer<ReturnType<typeof schemaFor>>;

interface Planning {
  mission: Mission;
  specialist: Specialist;
  asked: Asked;
  tools: ToolListing[];
  context: SemanticContext;
  revision?: { searches: string[]; feedback: string };
  /** The best plans of the level before, with what the audit found wrong with each. */
  beam?: { searches: string[]; defects: string[] }[];
}

export function plannerPrompt({
  mission,
  specialist,
  asked,
  tools,
  context,
  revision,
  beam,
}: Planning): Prompt<PlannerReply> {
  const system = `${specialist.instructions}

Plan the searches for a research mission. A person will compare your plans and approve one before anything runs; its searches then run side by side, and a report is written from what they return.

Mission: ${mission.name}. ${mission.purpose}
${mission.searchStrategy}

- "reasoning": two to four short sentences, shown to the person as you write them, on what the question needs and where that is likely to be found. State no findings, doses or personal details.
- "criteria": which studies count, each in a few words. Use null for any that the question does not restrict; do not narrow it yourself.
- "plans": three that differ in strategy and not just in wording, such as strongest designs only, wide coverage, or harms first. Each must be able to answer the question by itself.
  - "approach": one sentence on the strategy, and on when to prefer it.
  - "searches": at most ${MOST_SEARCHES}, with the available tools only. Fewer, well-aimed searches beat many that overlap. The library (rag_search) is always searched with the question's own words, so give it only queries that add synonyms or another angle. Queries to outside sources leave the organisation: put no personal data in them. "purpose" is a few words.
  - "other_sources": what becomes of an available tool that you give no query. "search" asks it in the question's own words. "skip" leaves it out: choose that if it cannot help, or if the person wants it left out.
  - "risks": one or two things that this plan could miss.
  - "confidence": how likely it is to find what answers the question. Code ranks the plans by this, by an audit of their searches, and by cost and time, so rate only your best plan "high".`;

  // A planner that had read the tenant's documents could leak them in a query, so it sees only public findings.
  const leads = context.earlier_findings.filter(({ from_library }) => !from_library);
  const user = [
    ...question(asked),
    ['Available tools:', ...tools.map(({ id, guidance = '' }) => `- ${id}: ${guidance}`)].join('\n'),
    ...listed('Constraints', context.constraints),
    ...listed(
      'Leads from earlier reports, worth finding again',
      leads.map(({ text, source_title }) => `${text} (${source_title})`),
    ),
    ...(revision
      ? [
          ...listed('A reviewer rejected this plan', revision.searches),
          `Plan again, as they ask: ${inline(revision.feedback)}`,
        ]
      : []),
    ...(beam ?? []).flatMap(({ searches, defects }, index) => [
      ...listed(`Plan ${index + 1} so far`, searches),
      ...listed('The audit found', defects),
    ]),
    ...(beam
      ? [
          'Sound plans are kept. Return a mended version of each faulty one, and new ones until there are three that differ.',
        ]
      : []),
  ];
  return { name: 'plan', tier: 'standard', schema: schemaFor(mission), messages: exchange(system, user) };
}
