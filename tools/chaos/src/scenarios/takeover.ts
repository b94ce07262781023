import { eventually } from '@warrant/testing';
import { seconds, Stage, type Findings } from '../stage.js';

const TARGET_MS = 15_000;
const ROUNDS = 5;

/** Kills the only worker in the middle of a model call, starts another, and waits for the same call. */
export function takeover(): Promise<Findings> {
  return Stage.use({}, async (stage) => {
    const [client, { outside }] = [await stage.tenant(), stage];
    const waits: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      let [calls, struck] = [0, ''];
      // Each round strikes a later call of the mission.
      outside.onModelCall = ({ task_id }) => calls++ === round * 2 && new Promise(() => (struck = task_id));
      const mission = stage.complete(client);
      await eventually('the call to strike', () => struck);
      const killedAt = Date.now();
      await stage.warrant.crash(['worker']);
      await mission;
      waits.push((outside.modelCalls.findLast(({ task_id }) => task_id === struck)?.at ?? 0) - killedAt);
    }
    return {
      figures: { 'seconds from the kill to the same call': waits.map(seconds).join(', ') },
      breaches: waits
        .filter((ms) => ms < 0 || ms > TARGET_MS)
        .map((ms) => `A task ran again after ${seconds(ms)} s`),
    };
  });
}
