import { Rating, type SemanticContext, type ToolListing } from '@warrant/contracts';
import { z } from 'zod';
import type { Mission, Specialist } from '../mission.js';
import { inline, listed, type Prompt } from './prompt.js';

export const MOST_SEARCHES = 8;

const schemaFor = (mission: Mission) =>
  z.object({
    approach: z.string(),
    searches: z.array(z.object({ tool: z.enum(mission.tools), query: z.string(), purpose: z.string() })),
    confidence: Rating,
  });

export type PlannerReply = z.infer<ReturnType<typeof schemaFor>>;

const schemas = new Map<Mission, z.ZodType<PlannerReply>>();

interface Planning {
  mission: Mission;
  specialist: Specialist;
  goal: string;
  tools: ToolListing[];
  context: SemanticContext;
  revision?: { searches: string[]; feedback: string };
}

export function plannerPrompt({
  mission,
  specialist,
  goal,
  tools,
  context,
  revision,
}: Planning): Prompt<PlannerReply> {
  const schema = schemas.get(mission) ?? schemaFor(mission);
  schemas.set(mission, schema);
  const system = `${specialist.expertise}

Plan the searches for a research mission. A person will read your plan and approve it before anything runs; the searches then run side by side, once, and a report is written from what they return.

Mission: ${mission.name}. ${mission.purpose}
${mission.searchStrategy}

- Use only the tools listed as available, with at most ${MOST_SEARCHES} searches in all. Fewer, well-aimed searches beat many that overlap.
- The library is always searched with the question's own words, so give it only queries that add synonyms or another angle.
- Queries to outside sources leave the organisation. Put no personal data in them.
- "purpose" is a few words on what a search is for. "approach" is one or two sentences for the approver, and states no findings.
- "confidence" is how likely these searches are to find what answers the question.`;

  // A planner that had read the tenant's documents could leak them in a query, so it sees only public findings.
  const leads = context.earlier_findings.filter(({ from_library }) => !from_library);
  const user = [
    `Question: ${inline(goal)}`,
    ['Available tools:', ...tools.map(({ id, guidance = '' }) => `- ${id}: ${guidance}`)].join('\n'),
    ...listed('Key concepts', context.concepts),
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
  ];
  return {
    name: 'plan',
    tier: 'standard',
    schema,
    messages: [
      { role: 'system', content: system },
      { role: 'user', content: user.join('\n\n') },
    ],
  };
}
