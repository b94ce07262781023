import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import { goalFor } from '../drugs.js';
import { seconds, Stage, times, type Findings } from '../stage.js';

const CROWD = 1_000;
const MOST_SLOWDOWN = 3;
const MODEL_CALL_MS = 500;

/** One tenant's mission, alone and then behind another tenant's crowd, which no limit holds back. */
export function fairness(): Promise<Findings> {
  return Stage.use({ env: { WARRANT_WORKER_CONCURRENCY: '8' } }, async (stage) => {
    const [modest, greedy] = [await stage.tenant(), await stage.tenant()];
    const timeOne = async () => {
      const startedAt = Date.now();
      await stage.complete(modest);
      return Date.now() - startedAt;
    };
    await timeOne();
    stage.outside.onModelCall = () => sleep(MODEL_CALL_MS);
    const alone = await timeOne();

    const start = () =>
      greedy.start({ goal: goalFor(stage.nextDrug(1)), mission: 'deep_dive', autonomy: 'permissive' });
    await new PQueue({ concurrency: 32 }).addAll(times(CROWD, () => start));
    const crowded = await timeOne();
    const waiting = await stage.warrant.metric('orchestrator', 'warrant_queue_waiting', 'agent_tasks');
    return {
      figures: {
        'seconds alone': seconds(alone),
        [`behind ${CROWD} sessions`]: seconds(crowded),
        "the crowd's tasks still waiting": waiting,
      },
      breaches:
        crowded <= alone * MOST_SLOWDOWN ? [] : [`The crowd slowed it more than ${MOST_SLOWDOWN} times`],
    };
  });
}
