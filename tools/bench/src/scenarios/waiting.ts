import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@warrant/client';
import type { ApprovalView, Page } from '@warrant/contracts';
import { deploy, type Deployment, type Topology } from '../deployment.js';
import { inLanes } from '../lanes.js';
import { cpuMsByName } from '../meters/cpu.js';
import { residentMegabytes } from '../meters/memory.js';
import { sum } from '../numbers.js';
import { drugName } from '../workload/drug-names.js';
import { postForEvents } from '../post-for-events.js';

interface Crowd {
  topology: Topology;
  missions: number;
  concurrency: number;
  idleMs?: number;
}

export type Idle = Awaited<ReturnType<typeof watchIdle>>;
export type WaitingFigures = Awaited<ReturnType<typeof waiting>>;

const A_WEEK_S = 7 * 24 * 3600;
/** Few, so that caches which the waiting sessions fill are not full already. */
const WARM_UP_SHARE = 0.05;

/** What sessions cost while they wait for a person, in the process that planned them and in a new one. */
export async function waiting({ topology, missions, concurrency, idleMs = 30_000 }: Crowd) {
  const deployment = await deploy(topology);
  const { warrant, client } = deployment;
  const goals = (count: number) =>
    Array.from({ length: count }, (_, index) => `What is known about the safety of ${drugName(index)}?`);
  try {
    // A first start migrates the database, which a restart does not.
    await warrant.crash();
    const restartedEmpty = await watchIdle(deployment, idleMs);

    await inLanes(goals(Math.ceil(missions * WARM_UP_SHARE)), concurrency, async (goal) =>
      client.cancel(await leaveWaiting(client, goal)),
    );
    const warmEmpty = await watchIdle(deployment, idleMs);

    await inLanes(goals(missions), concurrency, (goal) => leaveWaiting(client, goal));
    const warmFull = await watchIdle(deployment, idleMs);

    await warrant.crash();
    const restartedFull = await watchIdle(deployment, idleMs);

    const pending = await countPending(client);
    if (pending !== missions) throw new Error(`${pending} sessions were still waiting, not ${missions}.`);
    return {
      idle_ms: idleMs,
      warm: { none: warmEmpty, waiting: warmFull },
      restarted: { none: restartedEmpty, waiting: restartedFull },
    };
  } finally {
    await deployment.stop();
  }
}

async function leaveWaiting(client: Client, goal: string): Promise<string> {
  const request = { goal, mission: 'deep_dive', approval_timeout_s: A_WEEK_S };
  for await (const event of postForEvents(client.connection, '/api/sessions', request)) {
    if (event.type === 'hitl_request' && event.checkpoint_type === 'plan_approval') return event.session_id;
  }
  throw new Error(`"${goal}" never asked for its plan to be approved.`);
}

async function watchIdle({ processes }: Deployment, idleMs: number) {
  // Node collects the garbage of the last requests up to a minute later, which is no cost of waiting.
  await sleep(2 * idleMs);
  const before = cpuMsByName(processes());
  await sleep(idleMs);
  const used = Object.entries(cpuMsByName(processes())).map(
    ([name, ms]) => [name, ms - (before[name] ?? 0)] as const,
  );
  return { cpu_ms: Object.fromEntries(used), resident_mb: sum(processes().warrant.map(residentMegabytes)) };
}

async function countPending(client: Client): Promise<number> {
  let count = 0;
  const query = new URLSearchParams({ status: 'pending', limit: '200' });
  for (;;) {
    const { items, next_cursor } = await client.json<Page<ApprovalView>>(
      'GET',
      `/api/approvals?${String(query)}`,
    );
    count += items.length;
    if (!next_cursor) return count;
    query.set('cursor', next_cursor);
  }
}
