import type { StepProduct } from '@warrant/contracts';
import { overview, reviewPrompt } from '@warrant/missions';
import type { JobContext } from '../job-context.js';
import { converse } from '../tool-loop/converse.js';
import { foundBy } from './findings.js';

/** L3 looks at what the planned searches found, and searches again for what is missing. */
export async function review(context: JobContext): Promise<StepProduct> {
  const { task, mission, specialist } = context;
  const [sources, { plan }, asked, memory] = await Promise.all([
    context.sources(),
    context.approved(),
    context.asked(),
    context.recall(),
  ]);
  const planned = task.settled.filter(({ job, caller }) => job.kind === 'tool' && !caller);
  const searches = (plan?.steps ?? []).flatMap(({ step_id, job, query = '', private: isPrivate }) => {
    const outcome = planned.find((step) => step.step_id === step_id)?.outcome;
    if (job.kind !== 'tool' || !outcome || isPrivate) return [];
    const result =
      outcome.kind === 'tool'
        ? `${outcome.status}, ${outcome.kept} of ${outcome.total_count ?? outcome.kept}`
        : 'did not run';
    return `${job.tool}: ${query} (${result})`;
  });

  const shown = foundBy(planned, sources);
  const turn = await converse(context, {
    prompt: reviewPrompt({
      mission,
      specialist,
      asked,
      searches,
      sources: shown,
      memory,
    }),
    ...{ tools: mission.tools, sources, resultsShare: 0.5 },
    show: (found, room, { seen }) =>
      overview(found.filter(({ source_id }) => !seen.has(source_id)))
        .slice(0, room)
        .toWellFormed(),
  });
  return 'reply' in turn ? { outcome: { kind: 'review', self_rating: turn.reply.confidence } } : turn;
}
