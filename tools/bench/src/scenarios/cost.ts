import { CONTENDERS, type ContenderName } from '../contenders/index.js';
import type { Topology } from '../deployment.js';
import { drive, measure, type Figures, type Load } from '../measure.js';
import { Workload } from '../workload/workload.js';

const MOST_WARM_UP_MISSIONS = 200;

/** What a mission costs one contender, started afresh on servers of its own, once the compiler has settled. */
export async function cost(
  settings: Load & { contender: ContenderName; topology: Topology },
  warmUp = settings.missions,
): Promise<Figures> {
  const workload = await Workload.start();
  try {
    const contender = await CONTENDERS[settings.contender](workload.env, settings.topology);
    try {
      const missions = Math.min(warmUp, MOST_WARM_UP_MISSIONS);
      await drive(contender, workload, { ...settings, missions, model: 'instant' });
      return await measure(contender, workload, settings);
    } finally {
      await contender.stop();
    }
  } finally {
    await workload.close();
  }
}
