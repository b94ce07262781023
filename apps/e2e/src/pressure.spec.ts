import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, runMission } from '@warrant/testing';
import {
  expectWholeLog,
  gate,
  GOAL,
  runUntil,
  send,
  tenantWithTrial,
  useWarrant,
} from './mission.fixture.js';

const world = useWarrant('apart', { env: { WARRANT_WORKER_CONCURRENCY: '2', WARRANT_DRAIN_S: '600' } });
const request = { goal: GOAL, mission: 'deep_dive' };

/** The task of each model call so far. The planner's first call waits for `hold`. */
function watchCalls(hold) {
  const tasks = [];
  let holding;
  world.model.script = async ({ name, honest, response }) => {
    tasks.push(response.req.headers['x-client-request-id']);
    if (name === 'plan') await (holding ??= hold());
    return honest;
  };
  return tasks;
}

async function expectCompleteWithNoRepeat(running, tasks) {
  const { ending, events } = await running;
  expectWholeLog(events);
  expect(ending.status).toBe('complete');
  expect(tasks).toEqual([...new Set(tasks)]);
}

it('finishes the call in hand at SIGTERM, and says meanwhile that it is draining', async () => {
  const [{ worker }, called, { opened, open }] = [world.warrant.processes, gate(), gate()];
  const tasks = watchCalls(() => (called.open(), opened));
  const running = runMission(await tenantWithTrial(world.warrant), request);
  await called.opened;
  const stopped = worker.stop('SIGTERM');
  const readiness = async () =>
    (await (await fetch(`${world.warrant.urls.worker}/health/ready`)).json()).status;
  await eventually('the drain', async () => (await readiness()) === 'draining');
  open();
  await stopped;
  await worker.start();
  await expectCompleteWithNoRepeat(running, tasks);
});

it('ends a stream cleanly when its gateway is stopped', async () => {
  const client = await tenantWithTrial(world.warrant);
  const { session_id } = await runUntil(client, 'plan_approval');
  const stream = await send(client, 'GET', `/api/sessions/${session_id}/stream`);
  const [text] = await Promise.all([stream.text(), world.warrant.processes.gateway.stop('SIGTERM')]);
  await world.warrant.processes.gateway.start();
  expect(text).toMatch(/^(id: 1\n[^]*\n\n)?$/);
});

it('does not pay for a model call again when a service is away after it', async () => {
  const [tools, { opened, open }] = [world.warrant.processes['tool-executor'], gate()];
  // The plan's searches must next be drafted by the tool executor.
  const tasks = watchCalls(() => tools.stop('SIGTERM').then(open));
  const running = runMission(await tenantWithTrial(world.warrant), request);
  await opened;
  await sleep(1_000);
  await tools.start();
  await expectCompleteWithNoRepeat(running, tasks);
});

it("queues for a model's rate limit, and charges the session no time for it", async () => {
  let refusals = 0;
  world.model.script = ({ honest, response }) =>
    refusals++ < 6 ? response.writeHead(429, { 'retry-after-ms': '300' }).end() : honest;
  const startedAt = Date.now();
  const { events, ending } = await runMission(await tenantWithTrial(world.warrant), request);
  expect(ending.status).toBe('complete');
  const { ms, at } = events.find((event) => event.type === 'execution_progress' && event.usage?.model_calls);
  expect(Date.parse(at) - startedAt - ms).toBeGreaterThan(6 * 300 - 50);
});

it("serves one tenant's session ahead of another's backlog", async () => {
  const [greedy, modest] = [await world.warrant.tenant(), await world.warrant.tenant()];
  const [{ opened, open }, order] = [gate(), []];
  world.model.script = async ({ prompt, honest }) => {
    order.push(prompt.includes('modest') ? 'modest' : 'greedy');
    await opened;
    return sleep(20, honest);
  };
  for (let count = 0; count < 40; count++) await greedy.start(request);
  await modest.start({ ...request, goal: `${GOAL} A modest question.` });
  open();
  await eventually('its turn', () => order.includes('modest'));
  expect(order.indexOf('modest')).toBeLessThan(20);
});
