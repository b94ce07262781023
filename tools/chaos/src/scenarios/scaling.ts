import { setTimeout as sleep } from 'node:timers/promises';
import { seconds, Stage, times, type Findings } from '../stage.js';

const TARGET = 3.5;
const MISSIONS = 48;
const CONCURRENCY = 4;
const MODEL_CALL_MS = 750;

/** The same missions, started together, on one worker and then on four. */
export async function scaling(): Promise<Findings> {
  const [one, four] = [await timeOn(1), await timeOn(4)];
  const ratio = Math.floor((one / four) * 100) / 100;
  return {
    figures: {
      [`seconds for ${MISSIONS} missions on one worker`]: seconds(one),
      'on four': seconds(four),
      ratio,
    },
    breaches: ratio >= TARGET ? [] : [`Four workers did ${ratio} times the work of one, not ${TARGET}`],
  };
}

function timeOn(worker: number): Promise<number> {
  const env = { WARRANT_WORKER_CONCURRENCY: String(CONCURRENCY) };
  return Stage.use({ replicas: { worker }, env }, async (stage) => {
    const client = await stage.tenant();
    await Promise.all(times(8, () => stage.complete(client)));
    stage.outside.onModelCall = () => sleep(MODEL_CALL_MS);
    const startedAt = Date.now();
    await Promise.all(times(MISSIONS, () => stage.complete(client)));
    return Date.now() - startedAt;
  });
}
