import { createHash } from 'node:crypto';
import { eventually, runMission, runSql } from '@warrant/testing';
import {
  expectWholeLog,
  gate,
  GOAL,
  isWorker,
  markdownOf,
  ofType,
  PAPERS,
  tenantWithTrial,
  useWarrant,
  WORKERS,
} from './mission.fixture.js';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');

describe.each([
  ['extractive', 'embedded'],
  ['model', 'embedded'],
  ['extractive', 'apart'],
  ['model', 'apart'],
])('a deep dive in %s mode, with the services %s', (mode, topology) => {
  const world = useWarrant(topology, { extractive: mode === 'extractive' });
  let client, run, report;

  beforeAll(async () => {
    client = await tenantWithTrial(world.warrant);
    run = await runMission(client, { goal: GOAL });
    report = await client.report(run.session_id);
  });

  it('streams a whole log, in which nothing runs or is released before its approval', () => {
    expectWholeLog(run.events);
    expect(run.ending.status).toBe('complete');
    const [plan, review] = ['plan_approval', 'final_review'].map((type) =>
      ofType(run.events, 'hitl_approved').find(({ checkpoint_type }) => checkpoint_type === type),
    );
    expect(ofType(run.events, 'tool_call_started')[0].seq).toBeGreaterThan(plan.seq);
    expect(ofType(run.events, 'report_released')[0].seq).toBeGreaterThan(review.seq);
    expect(ofType(run.events, 'validation_result').at(-1)).toMatchObject({ passed: true, violations: [] });

    const [{ alternatives, recommended }] = ofType(run.events, 'plan_generated');
    expect(alternatives.find(({ plan_id }) => plan_id === recommended)).toMatchObject({
      steps: expect.any(Array),
      combined_score: expect.any(Number),
      readiness: expect.anything(),
    });
  });

  it('ends every call and agent that it starts, each under one of a higher level', () => {
    const ids = (field, ...types) =>
      types.flatMap((type) => ofType(run.events, type).map((one) => one[field])).sort();
    expect(ids('call_id', 'tool_call_complete', 'tool_call_error')).toEqual(
      ids('call_id', 'tool_call_started'),
    );
    expect(ids('instance_id', 'subagent_complete')).toEqual(ids('instance_id', 'subagent_spawned'));
    const agents = ofType(run.events, 'subagent_spawned');
    for (const { parent_instance_id, level } of agents.filter((agent) => agent.parent_instance_id))
      expect(agents.find(({ instance_id }) => instance_id === parent_instance_id).level).toBeLessThan(level);
  });

  it('cites both the library and PubMed, and every citation slices to its quote', async () => {
    expect(report.mode).toBe(mode);
    expect(new Set(report.sources.map(({ tool }) => tool))).toEqual(new Set(['rag_search', 'pubmed_search']));
    for (const { citations } of report.claims) {
      expect(citations).not.toEqual([]);
      for (const { source_id, start, end, quote } of citations) {
        const source = await client.source(run.session_id, source_id);
        expect(source.text.slice(start, end)).toBe(quote);
        expect(source.sha256).toBe(sha256(source.text));
      }
    }
  });

  it('signs the hash of exactly what is released', () => {
    expect(report.sign_off).toMatchObject({
      role: 'admin',
      unattended: false,
      sha256: sha256(JSON.stringify({ ...report, sign_off: null })),
    });
  });

  it('gives Markdown with numbered references, the search log and the gaps', async () => {
    const markdown = await markdownOf(client, run.session_id);
    const section = (heading) => markdown.split(/^## /m).find((text) => text.startsWith(heading));
    report.sources.forEach(({ title }, index) => {
      expect(section('References')).toMatch(new RegExp(`\\[${index + 1}\\\\?\\].*${title}`));
    });
    expect(section('Search log')).toMatch(/pubmed.*zorvatide/i);
    expect(report.gaps.map(({ reason }) => reason)).toContain('not_configured');
    expect(section('Gaps')).toMatch(/not configured/i);
  });

  it('lists the session, with its usage', async () => {
    const session = await client.session(run.session_id);
    expect(session).toMatchObject({ status: 'complete', mission: 'deep_dive', goal: GOAL });
    expect(session.usage.total_tokens > 0).toBe(mode === 'model');
    expect(await client.json('GET', '/api/sessions')).toEqual({ items: [session], next_cursor: null });
  });

  it('says so when nothing is found', async () => {
    world.pubmed.papers = [];
    const newcomer = await world.warrant.tenant();
    const { session_id, events } = await runMission(newcomer, { goal: GOAL });
    const empty = await newcomer.report(session_id);
    expectWholeLog(events);
    expect(empty).toMatchObject({ claims: [], sources: [] });
    expect(empty.gaps.map(({ reason }) => reason)).toContain('nothing_found');
    expect(empty.search_log).toContainEqual(
      expect.objectContaining({ tool: 'pubmed_search', status: 'empty' }),
    );
  });

  it('answers for health and metrics in every process', async () => {
    for (const url of Object.values(world.warrant.urls)) {
      for (const path of ['/health/live', '/health/ready'])
        expect(await (await fetch(url + path)).json()).toMatchObject({ status: 'ok' });
      expect(await (await fetch(`${url}/metrics`)).text()).toMatch(/^warrant_\w+_seconds_count\S* [1-9]/m);
    }
  });

  if (mode === 'model') {
    it('has the six workers at the model at the same time', async () => {
      const [waiting, { opened, open }] = [new Set(), gate()];
      world.model.script = (call) => {
        if (!isWorker(call)) return call.honest;
        waiting.add(call.name);
        return opened.then(() => call.honest);
      };
      const running = runMission(client, { goal: GOAL });
      await eventually('six workers', () => waiting.size === 6, 20_000).finally(open);
      expect([...waiting].sort()).toEqual(WORKERS);
      expect((await running).ending.status).toBe('complete');
    });
  }

  if (topology === 'apart') {
    it('keeps the goal, the sources and the key out of the stored events and the server logs', async () => {
      const { sandbox, processes } = world.warrant;
      const rows = await runSql(sandbox.env.DATABASE_URL, 'select body::text from session_events');
      expect(rows.length).toBeGreaterThanOrEqual(run.events.length);
      const kept = [...rows.map(({ body }) => body), ...Object.values(processes).map(({ output }) => output)];
      const secrets = new RegExp(`zorvatide|gout|${PAPERS[0].title}|${client.connection.key}`, 'i');
      expect(kept.filter((text) => secrets.test(text))).toEqual([]);
    });
  }
});
