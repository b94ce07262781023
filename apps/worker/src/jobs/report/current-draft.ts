import type { DraftRecord, Review } from '@warrant/contracts';
import type { JobContext } from '../../job-context.js';

export const NO_REVIEW: Review = { excluded: [], included: [], changes: [], gaps: [] };

/** The draft of the write step that this step waited for; an empty one if the budget ran out before it. */
export async function currentDraft(context: JobContext, needs = context.task.needs): Promise<DraftRecord> {
  const outcome = context.task.settled.find(
    ({ step_id, job }) => job.kind === 'write' && needs.includes(step_id),
  )?.outcome;
  if (outcome?.kind === 'write') return context.read<DraftRecord>(outcome.output);
  const sections = context.mission.outline.slice(0, 1).map(({ id, heading }) => ({
    section_id: id,
    heading,
    blocks: [],
    note: 'The session stopped before a report could be written.',
  }));
  return { draft: { sections, claims: [] }, batches: [], gaps: [], review: NO_REVIEW };
}
