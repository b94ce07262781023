import { Problem } from '@warrant/contracts';
import type { Mission } from './mission.js';
import { deepDive } from './missions/deep-dive.js';
import { specialists } from './specialists.js';
import type { Worker } from './worker.js';

export const missions: Mission[] = [deepDive];

export const workers: Worker[] = [
  ...new Set(missions.flatMap((mission) => mission.workers.map(({ worker }) => worker))),
];

const finder =
  <Item extends { id: string }>(field: string, items: Item[]) =>
  (id: string): Item => {
    const item = items.find((candidate) => candidate.id === id);
    if (!item)
      throw new Problem('invalid_input', `${field}: must be one of ${items.map((one) => one.id).join(', ')}`);
    return item;
  };

export const findMission = finder('mission', missions);
export const findSpecialist = finder('agent_id', specialists);
export const findWorker = finder('worker', workers);
