import { setTimeout as sleep } from 'node:timers/promises';
import { Stage, times, type Findings } from '../stage.js';

const BYSTANDERS = 20;

/** One step of one session kills the worker whenever it runs, while other sessions' slow calls are in hand. */
export function poison(): Promise<Findings> {
  return Stage.use({}, async (stage) => {
    const [client, poisoned] = [await stage.tenant(), stage.nextDrug()];
    const victim = { session_id: '', step_id: '' };
    let crashes = 0;
    stage.outside.onModelCall = async ({ task_id, name, drug }) => {
      const [session_id = '', step_id = ''] = task_id.split(':');
      if (drug === poisoned && !victim.session_id) victim.session_id = session_id;
      if (session_id !== victim.session_id || name !== 'gap_detector') return sleep(500);
      victim.step_id = step_id;
      crashes += 1;
      await stage.warrant.crash(['worker']);
    };
    const runs = await Promise.all([
      stage.mission(client, poisoned),
      ...times(BYSTANDERS, () => stage.mission(client)),
    ]);

    const failed = runs.flatMap(({ session_id, events }) =>
      events.flatMap((event) =>
        event.type === 'execution_progress' && event.outcome.kind === 'failed'
          ? `${session_id}:${event.step_id}`
          : [],
      ),
    );
    const expected = `${victim.session_id}:${victim.step_id}`;
    const [own, ...others] = runs.map(({ ending }) => ending.status);
    return {
      figures: {
        'crashes before it was set aside': crashes,
        'its session': String(own),
        'other sessions complete': `${others.filter((status) => status === 'complete').length} of ${BYSTANDERS}`,
      },
      breaches: [
        ...failed.filter((step) => step !== expected).map((step) => `The bystander ${step} failed`),
        ...(failed.includes(expected) && own === 'partial'
          ? []
          : ['The poison step left no gap in a partial report']),
      ],
    };
  });
}
