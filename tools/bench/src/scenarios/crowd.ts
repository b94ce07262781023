import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@warrant/client';
import { requireApprovals } from '../contenders/contender.js';
import { deploy, type Deployment, type Topology } from '../deployment.js';
import { inLanes } from '../lanes.js';
import { countClaims, growth } from '../measure.js';
import { cpuMsByName } from '../meters/cpu.js';
import { residentMegabytes } from '../meters/memory.js';
import { spread, sum } from '../numbers.js';
import { Workload, type Pace } from '../workload/workload.js';

interface Crowd {
  topology: Topology;
  /** How many are to be under way at once. */
  missions: number;
  arrivals: 'steady' | 'together';
  model?: Pace;
  missionMs?: number;
}

export type CrowdFigures = Awaited<ReturnType<typeof crowd>>;

/** Steady arrivals go on for this many times a mission's length, so that the crowd is whole for a while. */
const STEADY_FOR = 1.5;
const WHOLE_CROWD = 0.95;
const WARM_UP_SHARE = 0.1;

/** Many slow missions at once: whether all end well, how soon each viewer hears, and the memory that they take. */
export async function crowd(settings: Crowd) {
  const workload = await Workload.start();
  // A slot is held for the whole of a model call, and a deep dive makes up to seven calls at once.
  const slots = String(7 * settings.missions);
  const env = { ...workload.env, WARRANT_WORKER_CONCURRENCY: slots, WARRANT_TOOL_CONCURRENCY: slots };
  try {
    const deployment = await deploy(settings.topology, env);
    return await gather(deployment, workload, settings).finally(deployment.stop);
  } finally {
    await workload.close();
  }
}

async function gather({ client, processes }: Deployment, workload: Workload, settings: Crowd) {
  const { missions, arrivals, model = 'slow', missionMs = 120_000 } = settings;
  const next = (count: number) => Array.from({ length: Math.ceil(count) }, () => workload.nextMission());
  await inLanes(next(missions * WARM_UP_SHARE), 5, ({ goal }) => watch(client, goal, () => undefined));
  workload.pace = model;

  const megabytes = () => sum(processes().warrant.map(residentMegabytes));
  const [idleMb, cpuBefore] = [megabytes(), cpuMsByName(processes())];
  const waits = { event: [] as number[], decision: [] as number[] };
  let [underWay, most, peakMb] = [0, 0, idleMb];
  const note: Note = (kind, ms) => {
    if (arrivals === 'together' || underWay >= missions * WHOLE_CROWD) waits[kind].push(ms);
  };
  const sampling = setInterval(() => (peakMb = Math.max(peakMb, megabytes())), 500).unref();
  const [count, gapMs] =
    arrivals === 'steady' ? [missions * STEADY_FOR, missionMs / missions] : [missions, 0];
  const runs = await Promise.all(
    next(count).map(async (mission, index) => {
      await sleep(index * gapMs);
      most = Math.max(most, ++underWay);
      const startedAt = performance.now();
      const session_id = await watch(client, mission.goal, note);
      underWay -= 1;
      mission.prompts.length = 0;
      return { mission, ms: performance.now() - startedAt, report: () => client.report(session_id) };
    }),
  ).finally(() => clearInterval(sampling));
  const cpu_ms = growth(cpuBefore, cpuMsByName(processes()), runs.length);

  workload.verify();
  await countClaims(runs);
  if (most < missions) throw new Error(`At most ${most} missions were under way at once, not ${missions}.`);
  return {
    completed: runs.length,
    most_at_once: most,
    wall_ms: spread(runs.map(({ ms }) => ms)),
    commit_to_client_ms: spread(waits.event),
    decision_to_event_ms: spread(waits.decision),
    megabytes_a_session: (peakMb - idleMb) / most,
    resident_mb: { idle: idleMb, peak: peakMb },
    cpu_ms,
  };
}

type Note = (kind: 'event' | 'decision', ms: number) => void;

/** An event is stamped before its transaction begins, so the time from its stamp includes the commit. */
async function watch(client: Client, goal: string, note: Note): Promise<string> {
  const { session_id } = await client.start({ goal, mission: 'deep_dive' });
  const approved: string[] = [];
  let decision: { sentAt: number; reply: Promise<unknown> } | undefined;
  let stamp = '';
  for await (const event of client.events(session_id)) {
    if (event.at !== stamp) note('event', Date.now() - Date.parse((stamp = event.at)));
    if (event.type === 'hitl_request')
      decision = { sentAt: performance.now(), reply: client.decide(event.checkpoint_id, { approved: true }) };
    if (event.type === 'hitl_approved' && decision) {
      note('decision', performance.now() - decision.sentAt);
      approved.push(event.checkpoint_type);
      await decision.reply;
    }
  }
  requireApprovals(goal, approved);
  return session_id;
}
