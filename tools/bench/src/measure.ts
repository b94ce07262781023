import { setTimeout as sleep } from 'node:timers/promises';
import type { Contender, Finished } from './contenders/contender.js';
import { inLanes } from './lanes.js';
import { cpuMsByName } from './meters/cpu.js';
import { criticalPath } from './meters/critical-path.js';
import { spread, sum } from './numbers.js';
import type { Mission, Pace, Workload } from './workload/workload.js';

export interface Load {
  missions: number;
  concurrency: number;
  model: Pace;
}

type Amounts = Record<string, number> & { total: number };
type Run = Finished & { mission: Mission; wallMs: number };
export type Figures = Awaited<ReturnType<typeof measure>>;

/** Work that trails a mission's last event, such as acknowledgements, is part of its cost. */
const SETTLE_MS = 500;

export async function measure(contender: Contender, workload: Workload, load: Load) {
  const { missions } = load;
  const [storedBefore, cpuBefore, driverBefore] = [
    await contender.storage(),
    cpuMsByName(contender.processes),
    process.cpuUsage(),
  ];
  const startedAt = performance.now();
  const runs = await drive(contender, workload, load);
  const seconds = (performance.now() - startedAt) / 1000;
  await sleep(SETTLE_MS);
  const [driver, cpuAfter, storedAfter] = [
    process.cpuUsage(driverBefore),
    cpuMsByName(contender.processes),
    await contender.storage(),
  ];

  workload.verify();
  const claims = await countClaims(runs);
  const mean = (amountIn: (run: Run) => number) => sum(runs.map(amountIn)) / missions;
  return {
    cpu_ms: growth(cpuBefore, cpuAfter, missions),
    driver_cpu_ms: (driver.user + driver.system) / 1000 / missions,
    writing_transactions: (storedAfter.transactionIds - storedBefore.transactionIds) / missions,
    stored_bytes: growth(storedBefore.bytesByTable, storedAfter.bytesByTable, missions),
    source_bytes: mean(({ mission }) => mission.used.source_bytes),
    model_calls: mean(({ mission }) => mission.used.model_calls),
    prompt_tokens: mean(({ mission }) => mission.used.prompt_tokens),
    repeated_prefix_tokens: mean(({ mission }) => mission.used.repeated_prefix_tokens),
    completion_tokens: mean(({ mission }) => mission.used.completion_tokens),
    events: mean(({ events }) => events),
    claims: claims / missions,
    missions_per_second: missions / seconds,
    wall_ms: spread(runs.map(({ wallMs }) => wallMs)),
    ...(load.model !== 'instant' && againstCriticalPath(runs)),
  };
}

export async function drive(contender: Contender, workload: Workload, load: Load): Promise<Run[]> {
  workload.pace = load.model;
  const missions = Array.from({ length: load.missions }, () => workload.nextMission());
  const runs: Run[] = [];
  await inLanes(missions, load.concurrency, async (mission) => {
    const startedAt = performance.now();
    const finished = await contender.run(mission.goal);
    runs.push({ ...finished, mission, wallMs: performance.now() - startedAt });
    mission.prompts.length = 0;
  });
  return runs;
}

export async function countClaims(runs: Pick<Run, 'mission' | 'report'>[]): Promise<number> {
  let total = 0;
  for (const run of runs) {
    const { claims, status } = await run.report();
    if (claims.length === 0 || status !== 'complete')
      throw new Error(`The report on "${run.mission.goal}" is ${status}, with ${claims.length} claims.`);
    total += claims.length;
  }
  return total;
}

function againstCriticalPath(runs: Run[]) {
  const paths = runs.map(({ mission, wallMs }) => ({ ...criticalPath(mission.calls), wallMs }));
  return {
    critical_path_ms: spread(paths.map(({ ms }) => ms)),
    critical_path_calls: spread(paths.map(({ calls }) => calls)),
    wall_over_critical_path: spread(paths.map(({ ms, wallMs }) => wallMs / ms)),
  };
}

export function growth(before: Record<string, number>, after: typeof before, missions: number): Amounts {
  const parts = Object.entries(after).map(
    ([name, amount]) => [name, (amount - (before[name] ?? 0)) / missions] as const,
  );
  return { total: sum(parts.map(([, amount]) => amount)), ...Object.fromEntries(parts) };
}
