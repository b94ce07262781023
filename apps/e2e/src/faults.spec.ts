import { runMission } from '@warrant/testing';
import { expectWholeLog, GOAL, never, ofType, tenantWithTrial, useWarrant } from './mission.fixture.js';

// Both time-outs stay far above the tests' own, so only the budget can end a call that hangs.
const env = { WARRANT_MODEL_TIMEOUT_S: '600', WARRANT_SOURCE_TIMEOUT_S: '600' };
const world = useWarrant('servers', { env });
const budget = { max_seconds: 3 };
const fail = (response) => response.writeHead(503, { 'retry-after': '0' }).end();

async function run(client, request) {
  const result = await runMission(client, { goal: GOAL, ...request });
  expectWholeLog(result.events);
  return result;
}

describe('a model', () => {
  it.each([
    ['keeps failing', ({ response }) => fail(response), /stand-in.*503/],
    ['replies with nonsense', () => 'Certainly! Here is', /model|stand-in/i],
  ])('that %s fails the session by name, with no digest in its place', async (_what, script, cause) => {
    world.model.script = script;
    const client = await tenantWithTrial(world.warrant);
    const { session_id, ending } = await run(client);
    expect(ending).toMatchObject({ status: 'failed', reason: expect.stringMatching(cause) });
    await expect(client.report(session_id)).rejects.toMatchObject({ status: 409 });
  });

  it('that hangs is cut off by the budget', async () => {
    world.model.script = never;
    const { ending } = await run(await world.warrant.tenant(), { budget });
    expect(ending).toMatchObject({ status: 'partial', reason: expect.stringMatching(/budget.*model/is) });
  });

  it('that fails one worker leaves a partial report that names it', async () => {
    world.model.script = ({ name, honest }) => (name === 'gap_detector' ? '{' : honest);
    const client = await tenantWithTrial(world.warrant);
    const report = await client.report((await run(client)).session_id);
    expect(report.status).toBe('partial');
    expect(report.gaps).toContainEqual({
      reason: 'step_failed',
      detail: expect.stringMatching(/gap.detector/i),
    });
  });

  it('is not called again once the tokens are spent', async () => {
    const { ending } = await run(await tenantWithTrial(world.warrant), { budget: { max_tokens: 1 } });
    expect(ending).toMatchObject({ status: 'partial', reason: expect.stringContaining('tokens') });
    expect(world.model.calls.filter(({ name }) => !name.includes('plan'))).toEqual([]);
  });
});

describe('a source', () => {
  it('that hangs is cut off by the budget', async () => {
    world.pubmed.intercept = never;
    const { ending } = await run(await world.warrant.tenant(), { budget });
    expect(ending).toMatchObject({ status: 'partial', reason: expect.stringMatching(/budget.*pubmed/is) });
  });

  it('that keeps failing is a gap, where there is other evidence', async () => {
    world.pubmed.intercept = fail;
    const client = await tenantWithTrial(world.warrant);
    const { session_id, events } = await run(client);
    const report = await client.report(session_id);
    expect(ofType(events, 'tool_call_error')[0].tool).toBe('pubmed_search');
    expect(report.status).toBe('partial');
    expect(report.claims).not.toEqual([]);
    expect(report.gaps).toContainEqual({ reason: 'search_failed', detail: expect.stringMatching(/pubmed/i) });
  });

  it('that keeps failing fails the session, where "nothing found" would be a guess', async () => {
    world.pubmed.intercept = fail;
    const { ending } = await run(await world.warrant.tenant());
    expect(ending).toMatchObject({ status: 'failed', reason: expect.stringMatching(/pubmed/i) });
  });
});
