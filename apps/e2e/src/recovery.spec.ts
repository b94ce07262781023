import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, follow, StandInModel, StandInPubmed, startServers, Warrant } from '@warrant/testing';
import {
  expectWholeLog,
  gate,
  GOAL,
  isWorker,
  isWriter,
  ofType,
  PAPERS,
  tenantWithTrial,
  watch,
} from './mission.fixture.js';

const PATIENCE_MS = 180_000;
const POINTS = ['plan', 'plan_approval', 'search', 'worker', 'writer', 'verdicts', 'final_review'];

function pointOf(call) {
  if (isWorker(call)) return 'worker';
  return isWriter(call) ? 'writer' : POINTS.find((point) => call.name.includes(point));
}

/**
 * Holds 20 sessions at different points of the mission, lets them go and strikes at once, so that
 * the blow falls on work of every kind. Their clients only follow and approve.
 */
async function survives(options, strike) {
  const [model, pubmed] = [await StandInModel.start({ record: false }), await StandInPubmed.start()];
  const warrant = await Warrant.start({
    ...options,
    env: { ...model.env, ...pubmed.env, WARRANT_SOURCE_TIMEOUT_S: '600' },
  });
  try {
    const client = await tenantWithTrial(warrant, { requests_per_minute: 1_000_000 });
    const [held, { opened, open }] = [new Set(), gate()];
    const pass = async (point, text) => {
      const number = /cohort (\d+)/.exec(text)?.[1];
      if (number === undefined || POINTS[number % POINTS.length] !== point) return;
      held.add(number);
      await opened;
      await sleep(number * 25);
    };
    model.script = (call) => pass(pointOf(call), call.prompt).then(() => call.honest);
    pubmed.papers = PAPERS;
    pubmed.intercept = () => pass('search', pubmed.terms.splice(0).join());

    const running = Promise.all(
      Array.from({ length: 20 }, async (_, number) => {
        const goal = `${GOAL} Consider cohort ${number}.`;
        const { session_id } = await client.start({ goal });
        return follow(client, session_id, ({ checkpoint_type }) =>
          pass(checkpoint_type, goal).then(() => ({ approved: true })),
        );
      }),
    );
    await Promise.race([running, eventually('every session to reach its point', () => held.size === 20)]);
    const [runs] = await Promise.all([running, strike(warrant, open)]);

    for (const { session_id, events, ending } of runs) {
      expectWholeLog(events);
      expect([ending.status, ending.reason]).toEqual(['complete', undefined]);
      expect(ofType(events, 'hitl_approved')).toHaveLength(ofType(events, 'hitl_request').length);
      expect(JSON.stringify((await watch(client, session_id)).events)).toBe(JSON.stringify(events));
      expect((await client.report(session_id)).claims).not.toEqual([]);
    }
  } finally {
    await Promise.all([warrant.stop(), model.close(), pubmed.close()]);
  }
}

const inMotion = (open) => sleep(100, open());

// Much of each test is spent waiting for a time-out on the bus, so they share that time.
describe('twenty sessions in flight all finish, and each client sees each event once,', () => {
  const test = (name, run) => it.concurrent(name, run, PATIENCE_MS);

  test('after kill -9 of the embedded process, twice', () =>
    survives({ topology: 'embedded' }, async (warrant, open) => {
      await inMotion(open);
      await warrant.crash();
      await warrant.crash();
    }));

  test('after kill -9 of all six services', () =>
    survives({ topology: 'apart' }, (warrant, open) => inMotion(open).then(() => warrant.crash())));

  test('after kill -9 of each service in turn', () =>
    survives({ topology: 'apart' }, async (warrant, open) => {
      await inMotion(open);
      for (const name of ['memory', 'worker', 'tool-executor', 'orchestrator', 'hitl', 'gateway'])
        await warrant.crash([name]);
    }));

  test('after outages of Postgres, NATS and Redis, which readiness names, with NATS wiped', async () => {
    const servers = await startServers({});
    const outages = [
      ['postgres', servers.processes.TEST_DATABASE_URL, 'SIGQUIT'],
      ['nats', servers.processes.TEST_NATS_URL, 'SIGKILL'],
      ['redis', servers.processes.TEST_REDIS_URL, 'SIGKILL'],
    ];
    const strike = async ({ url }, open) => {
      await inMotion(open);
      for (const [name, server, signal] of outages) {
        await server.stop(signal);
        const response = await fetch(`${url}/health/ready`);
        expect([response.status, (await response.json()).checks[name]]).toEqual([503, 'down']);
        expect((await fetch(`${url}/health/live`)).status).toBe(200);
        if (name === 'nats') fs.rmSync(join(servers.folder, 'nats-server'), { recursive: true });
        await server.start();
        await eventually(`${name} to be seen again`, async () => (await fetch(`${url}/health/ready`)).ok);
      }
    };
    await survives({ topology: 'servers', servers: servers.urls }, strike).finally(() => servers.stop());
  });
});
