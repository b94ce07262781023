import fs from 'node:fs';
import { eventually, runMission, serveLoopback } from '@warrant/testing';
import { GOAL, send, tenantWithTrial, useWarrant } from './mission.fixture.js';

const TRACE = '0af7651916cd43dd8448eb211c80319c';
const [env, spans] = [{ LOG_LEVEL: 'debug', OTEL_BSP_SCHEDULE_DELAY: '50' }, []];
let collector, client, session_id;

beforeAll(async () => {
  collector = await serveLoopback((_request, body, response) => {
    for (const { resource, scopeSpans } of JSON.parse(body).resourceSpans) {
      const service = resource.attributes.find(({ key }) => key === 'service.name').value.stringValue;
      spans.push(...scopeSpans.flatMap((scope) => scope.spans.map((span) => ({ ...span, service }))));
    }
    response.end('{}');
  });
  env.OTEL_EXPORTER_OTLP_ENDPOINT = collector.url;
});
const world = useWarrant('apart', { env });
afterAll(() => collector.close());

beforeAll(async () => {
  client = await tenantWithTrial(world.warrant);
  world.model.script = ({ name, honest }) =>
    name.endsWith('_report') ? JSON.stringify(honest).replace(/\d+(?=%| adults)/g, '987') : honest;
  ({ session_id } = await runMission(client, { goal: GOAL }));
});

const read = (path) => fs.readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');

it('has data for every metric and label that the dashboard and the alerts ask for', async () => {
  const scrapes = Object.values(world.warrant.urls).map(async (url) =>
    (await fetch(`${url}/metrics`)).text(),
  );
  const lines = (await Promise.all(scrapes)).join('\n').split('\n');
  const queries = [
    ...JSON.parse(read('deploy/monitoring/dashboard.json')).panels.flatMap(({ targets }) =>
      targets.map(({ expr }) => expr),
    ),
    ...[...read('deploy/monitoring/alerts.yaml').matchAll(/expr:([^]*?)\n +(?:for|labels):/g)].map(
      ([, query]) => query,
    ),
  ];
  expect(queries.length).toBeGreaterThan(25);
  for (const query of queries) {
    const labels = [...query.matchAll(/by \(([^)]*)\)|(\w+)[=!]~?=?"/g)].flatMap(
      ([, list, one]) => list?.split(', ') ?? one,
    );
    for (const metric of query.match(/\b(warrant|process|nodejs)_\w+/g)) {
      const sample = lines.find((line) => line.startsWith(`${metric}{`)) ?? `no ${metric}`;
      for (const label of ['services', ...labels]) expect(sample).toMatch(new RegExp(`[{,]${label}="`));
    }
  }
});

it('has a row in the runbook for every alert', () => {
  const alerts = read('deploy/monitoring/alerts.yaml').match(/(?<=alert: )\w+/g);
  expect(alerts.filter((alert) => !read('docs/operations.md').includes(alert))).toEqual([]);
});

it('counts what the session says it used, and who is waiting', async () => {
  const metric = (...series) => world.warrant.metric(...series);
  const { usage } = await client.session(session_id);
  expect(await metric('worker', 'warrant_model_tokens_total')).toBe(usage.total_tokens);
  expect(await metric('worker', 'warrant_model_cost_dollars_total')).toBeCloseTo(usage.cost_usd, 6);

  await client.start({ goal: GOAL });
  await eventually('an approval to wait', () =>
    metric('orchestrator', 'warrant_approvals_waiting', 'plan_approval'),
  );
  expect(await metric('orchestrator', 'warrant_sessions_open', 'awaiting_approval')).toBe(1);
});

it("continues the caller's trace through the bus to the model, with no content in it", async () => {
  const headers = { traceparent: `00-${TRACE}-b7ad6b7169203331-01` };
  await send(client, 'POST', '/api/sessions', { body: { goal: GOAL, mission: 'deep_dive' }, headers });
  const lineage = (span) =>
    span ? [...lineage(spans.find(({ spanId }) => spanId === span.parentSpanId)), span] : [];
  const path = await eventually('the whole path', () => {
    const found = lineage(spans.find(({ traceId, name }) => traceId === TRACE && name.startsWith('chat')));
    return found[0]?.service === 'warrant-gateway' && found.map(({ service, name }) => `${service}: ${name}`);
  });
  expect([...path.slice(0, 2), ...path.slice(-2)]).toEqual([
    'warrant-gateway: POST /api/sessions',
    'warrant-orchestrator: sessions.start',
    'warrant-worker: agent_tasks',
    'warrant-worker: chat stand-in',
  ]);
  expect(JSON.stringify(spans)).not.toMatch(/zorvatide|gout/i);
});

it('logs JSON with the ids of the session and its tenant, and no content', () => {
  const output = Object.values(world.warrant.processes)
    .map((service) => service.output)
    .join('');
  const lines = output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(
    expect.objectContaining({
      level: 'info',
      msg: 'A session ended',
      session_id,
      tenant_id: expect.any(String),
    }),
  );
  expect(output).not.toMatch(/zorvatide|gout/i);
});

it('tells an admin which service is away', async () => {
  const health = () => client.json('GET', '/api/health');
  expect((await health()).status).toBe('ok');
  await world.warrant.processes.hitl.stop();
  const { status, services } = await health();
  expect([status, services.length]).toEqual(['degraded', 6]);
  expect(services.filter((one) => one.status !== 'ready')).toEqual([
    { service: 'hitl', status: 'unreachable', failing: [] },
  ]);
});
