import { Problem, type StepProduct } from '@warrant/contracts';
import {
  findMission,
  missions,
  routerPrompt,
  specialistByWords,
  specialistsFor,
  vet,
  type Mission,
} from '@warrant/missions';
import type { JobContext } from '../job-context.js';
import { ask } from '../model-call.js';

/** L1. A user who named the mission is not kept waiting on a model for the specialist alone. */
export async function route(context: JobContext): Promise<StepProduct> {
  const { task, brief } = context;
  const specialists = specialistsFor(brief);
  const choice =
    context.usesModel && !task.mission ? await ask(context, routerPrompt(brief, specialists)) : undefined;

  const wanted = findMission(task.mission ?? choice?.mission ?? missions[0].id);
  const obstacle = task.mission ? undefined : await obstacleTo(wanted, context);
  const mission = obstacle ? missions[0] : wanted;
  const chosen = specialists.find(({ id }) => id === choice?.specialist);
  return {
    outcome: {
      kind: 'route',
      mission: mission.id,
      agent_id: task.agent_id ?? chosen?.id ?? specialistByWords(brief, mission),
    },
    warnings: obstacle
      ? [`The mission ${wanted.id} would suit, but ${obstacle}, so ${mission.id} runs instead.`]
      : [],
  };
}

async function obstacleTo(mission: Mission, { brief, shelf }: JobContext): Promise<string | undefined> {
  try {
    await vet(mission, brief, shelf);
    return undefined;
  } catch (error) {
    if (!(error instanceof Problem) || error.status >= 500) throw error;
    const { missing } = error.facts;
    return Array.isArray(missing) ? `it lacks ${missing.join(' and ')}` : 'it cannot work on these documents';
  }
}
