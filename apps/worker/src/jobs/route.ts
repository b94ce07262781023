import type { StepProduct } from '@warrant/contracts';
import { findMission, missions, routerPrompt, specialistByWords, specialistsFor } from '@warrant/missions';
import type { JobContext } from '../job-context.js';
import { ask } from '../model-call.js';

/** L1. A user who named the mission is not kept waiting on a model for the specialist alone. */
export async function route(context: JobContext): Promise<StepProduct> {
  const { task, brief } = context;
  const specialists = specialistsFor(brief);
  const choice =
    context.usesModel && !task.mission
      ? await ask(context, routerPrompt(brief.goal, specialists))
      : undefined;

  const mission = findMission(task.mission ?? choice?.mission ?? missions[0].id);
  const chosen = specialists.find(({ id }) => id === choice?.specialist);
  return {
    outcome: {
      kind: 'route',
      mission: mission.id,
      agent_id: task.agent_id ?? chosen?.id ?? specialistByWords(brief, mission),
    },
  };
}
