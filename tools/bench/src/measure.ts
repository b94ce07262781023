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

type Amounts = Record<string, number>;
type Run = Finished & { mission: Mission; wallMs: number };
export type Figures = Awaited<ReturnType<typeof measure>>;

const MOST_WARM_UP_MISSIONS = 30;
/** Work that trails a mission's last event, such as acknowledgements, is part of its cost. */
const SETTLE_MS = 500;

export async function measure(contender: Contender, workload: Workload, load: Load) {
  const { missions, concurrency, model } = load;
  workload.pace = 'instant';
  await drive(contender, workload, Math.min(missions, MOST_WARM_UP_MISSIONS), concurrency);
  await sleep(SETTLE_MS);

  workload.pace = model;
  const [storedBefore, cpuBefore, driverBefore] = [
    await contender.storage(),
    cpuMsByName(contender.processes),
    process.cpuUsage(),
  ];
  const startedAt = performance.now();
  const runs = await drive(contender, workload, missions, concurrency);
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
    completion_tokens: mean(({ mission }) => mission.used.completion_tokens),
    events: mean(({ events }) => events),
    claims: claims / missions,
    missions_per_second: missions / seconds,
    wall_ms: spread(runs.map(({ wallMs }) => wallMs)),
    ...(model === 'realistic' && againstCriticalPath(runs)),
  };
}

async function drive(contender: Contender, workload: Workload, count: number, concurrency: number) {
  const missions = Array.from({ length: count }, () => workload.nextMission());
  const runs: Run[] = [];
  await inLanes(missions, concurrency, async (mission) => {
    const startedAt = performance.now();
    const finished = await contender.run(mission.goal);
    runs.push({ ...finished, mission, wallMs: performance.now() - startedAt });
  });
  return runs;
}

async function countClaims(runs: Run[]): Promise<number> {
  let total = 0;
  for (const run of runs) {
    const claims = await run.countClaims();
    if (claims === 0) throw new Error(`The report on "${run.mission.goal}" has no claims.`);
    total += claims;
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

function growth(before: Amounts, after: Amounts, missions: number): Amounts {
  const parts = Object.entries(after).map(
    ([name, amount]) => [name, (amount - (before[name] ?? 0)) / missions] as const,
  );
  return { total: sum(parts.map(([, amount]) => amount)), ...Object.fromEntries(parts) };
}
