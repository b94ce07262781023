import { setTimeout as sleep } from 'node:timers/promises';
import { seconds, Stage, times, type Findings } from '../stage.js';

const TARGET = 3.5;
const MISSIONS = 48;
const CONCURRENCY = 4;
const MODEL_CALL_MS = 750;

/**
 * The same missions, started together, on one worker and then on four. The rate is taken while work is
 * waiting. The whole time also holds the last missions' chains of calls, which no worker can shorten.
 */
export async function scaling(): Promise<Findings> {
  const [one, four] = [await runOn(1), await runOn(4)];
  const hundredths = (number: number) => Math.floor(number * 100) / 100;
  const ratio = hundredths(four.callsASecond / one.callsASecond);
  return {
    figures: {
      'calls a second, on one worker and on four': `${hundredths(one.callsASecond)}, ${hundredths(four.callsASecond)}`,
      ratio,
      [`seconds for all ${MISSIONS} missions`]: `${seconds(one.wholeMs)}, ${seconds(four.wholeMs)}`,
      'ratio of those': hundredths(one.wholeMs / four.wholeMs),
    },
    breaches: ratio >= TARGET ? [] : [`Four workers did ${ratio} times the work of one, not ${TARGET}`],
  };
}

function runOn(worker: number) {
  const env = { WARRANT_WORKER_CONCURRENCY: String(CONCURRENCY) };
  return Stage.use({ replicas: { worker }, env }, async (stage) => {
    const client = await stage.tenant();
    await Promise.all(times(8, () => stage.complete(client)));
    const finishes: number[] = [];
    stage.outside.onModelCall = () => sleep(MODEL_CALL_MS).then(() => finishes.push(Date.now()));
    const startedAt = Date.now();
    await Promise.all(times(MISSIONS, () => stage.complete(client)));
    const middle = finishes.slice(finishes.length * 0.1, finishes.length * 0.9);
    const callsASecond = ((middle.length - 1) * 1000) / (Math.max(...middle) - Math.min(...middle));
    return { callsASecond, wholeMs: Date.now() - startedAt };
  });
}
