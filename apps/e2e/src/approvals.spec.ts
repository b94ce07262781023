import { once } from 'node:events';
import { eventually, follow, runMission } from '@warrant/testing';
import {
  expectWholeLog,
  gate,
  GOAL,
  isWorker,
  isWriter,
  keyFor,
  never,
  ofType,
  problemOf,
  reaches,
  runUntil,
  send,
  useWarrant,
  watch,
} from './mission.fixture.js';

const world = useWarrant('servers');
const [YES, NO] = [{ approved: true }, { approved: false }];
let client;

beforeEach(async () => (client = await world.warrant.tenant()));

const decide = (who, { checkpoint_id }, body) =>
  send(who, 'POST', `/api/approvals/${checkpoint_id}/decision`, { body });
const statusOf = async (responding) => (await responding).status;
const rejecting =
  (type, decision = NO) =>
  (request) =>
    request.checkpoint_type === type ? decision : YES;

describe('a decision', () => {
  it('approves only with the JSON boolean true', async () => {
    const request = await runUntil(client, 'plan_approval');
    for (const approved of ['true', 'false', 'yes', 1, null, [true], {}, undefined])
      expect(await problemOf(decide(client, request, { approved }))).toMatchObject({ status: 422 });
    expect(await statusOf(decide(client, request, { ...YES, plan_id: 'not_offered' }))).toBe(422);

    expect((await client.pendingApprovals()).items).toMatchObject([{ checkpoint_id: request.checkpoint_id }]);
    expect((await client.session(request.session_id)).status).toBe('awaiting_approval');
    expect(world.pubmed.terms).toEqual([]);
  });

  it('counts once when many race, and the others get 409', async () => {
    const request = await runUntil(client, 'final_review');
    await expect(client.report(request.session_id)).rejects.toMatchObject({ status: 409 });
    const bodies = Array.from({ length: 10 }, (_, index) => (index % 2 ? YES : NO));
    const statuses = await Promise.all(bodies.map((body) => statusOf(decide(client, request, body))));
    expect(statuses.toSorted()).toEqual([200, ...Array(9).fill(409)]);
    const { ending } = await watch(client, request.session_id);
    expect(ending.status).toBe(bodies[statuses.indexOf(200)].approved ? 'complete' : 'rejected');
  });

  it('is too late after the deadline, which pauses the session until a resume asks afresh', async () => {
    const request = await runUntil(client, 'plan_approval', { approval_timeout_s: 1 });
    const { session_id } = request;
    await reaches(client, session_id, 'paused');
    expect(await statusOf(decide(client, request, YES))).toBe(409);
    expect((await client.pendingApprovals()).items).toEqual([]);
    expect(world.pubmed.terms).toEqual([]);

    await client.resume(session_id);
    expect(await statusOf(decide(client, request, YES))).toBe(409);
    await client.cancel(session_id);
    const { events } = await watch(client, session_id);
    const [first, second] = ofType(events, 'hitl_request');
    expect(second.checkpoint_id).not.toBe(first.checkpoint_id);
    expect(second.subject).toEqual(first.subject);
    expect(ofType(events, 'hitl_approved')).toEqual([]);
  });

  it('carries a resumed session on, with its work kept', async () => {
    await client.json('PATCH', '/api/settings', { approval_seconds: { final_review: 2 } });
    const { session_id } = await runUntil(client, 'final_review');
    await reaches(client, session_id, 'paused');
    const calls = world.model.calls.length;
    await client.resume(session_id);
    expect((await follow(client, session_id)).ending.status).toBe('complete');
    expect(world.model.calls).toHaveLength(calls);
  });
});

describe.each([
  ['plan_approval', ({ name }) => name.includes('plan')],
  ['final_review', isWriter],
])('rejecting the %s', (type, isAuthor) => {
  const feedback = 'Say more about the kidneys.';

  it('with no feedback ends the session with no report', async () => {
    const { session_id, ending } = await runMission(client, { goal: GOAL }, rejecting(type));
    expect(ending.status).toBe('rejected');
    await expect(client.report(session_id)).rejects.toMatchObject({ status: 409 });
  });

  it('with feedback has it revised, and asks again', async () => {
    let asked = 0;
    const { ending } = await runMission(client, { goal: GOAL }, ({ checkpoint_type }) =>
      checkpoint_type === type && ++asked === 1 ? { ...NO, feedback } : YES,
    );
    expect({ asked, status: ending.status }).toEqual({ asked: 2, status: 'complete' });
    expect(world.model.calls.findLast(isAuthor).prompt).toContain(feedback);
  });

  it('again and again ends after three revisions', async () => {
    const { events, ending } = await runMission(client, { goal: GOAL }, rejecting(type, { ...NO, feedback }));
    expect(ending.status).toBe('rejected');
    expect(ofType(events, 'hitl_rejected')).toHaveLength(4);
  });
});

describe('autonomy', () => {
  const askedIn = ({ events }) => [
    ...new Set(ofType(events, 'hitl_request').map((one) => one.checkpoint_type)),
  ];

  it('when strict, holds outside calls and workers until each is approved', async () => {
    const before = {};
    const run = await runMission(client, { goal: GOAL, autonomy: 'strict' }, ({ checkpoint_type }) => {
      before[checkpoint_type] ??= {
        searched: world.pubmed.terms.length > 0,
        worked: world.model.calls.some(isWorker),
      };
      return YES;
    });
    expect(before).toMatchObject({
      plan_approval: { searched: false },
      tool_approval: { searched: false },
      subagent_approval: { searched: true, worked: false },
      final_review: { worked: true },
    });
    expect(run.ending.status).toBe('complete');
  });

  it('skips a refused outside call, and leaves a gap', async () => {
    const { session_id } = await runMission(
      client,
      { goal: GOAL, autonomy: 'strict' },
      rejecting('tool_approval'),
    );
    const report = await client.report(session_id);
    expect(world.pubmed.terms).toEqual([]);
    expect(report.status).toBe('partial');
    expect(report.gaps).toContainEqual(expect.objectContaining({ detail: expect.stringMatching(/pubmed/i) }));
  });

  it("follows the tenant's default", async () => {
    expect(askedIn(await runMission(client, { goal: GOAL }))).toEqual(['plan_approval', 'final_review']);
    await client.json('PATCH', '/api/settings', { default_autonomy: 'permissive' });
    expect(askedIn(await runMission(client, { goal: GOAL }))).not.toContain('plan_approval');
  });
});

describe('who may decide', () => {
  const keys = (...roles) => Promise.all(roles.map((role) => keyFor(world.warrant, client, role)));

  it('is the analyst who started it, or any kind of reviewer', async () => {
    const [owner, colleague, viewer] = await keys('analyst', 'analyst', 'viewer');
    const request = await runUntil(owner, 'final_review');
    for (const outsider of [colleague, viewer]) {
      expect(await statusOf(decide(outsider, request, YES))).toBe(403);
      await expect(outsider.cancel(request.session_id)).rejects.toMatchObject({ status: 403 });
      expect((await outsider.approval(request.checkpoint_id)).payload).toBeNull();
    }
    for (const decider of [owner, client, ...(await keys('reviewer', 'clinician'))])
      expect(await statusOf(decide(decider, await runUntil(owner, 'plan_approval'), NO))).toBe(200);
  });

  it('is someone else for the signature, when second_reviewer is on', async () => {
    await client.json('PATCH', '/api/settings', { second_reviewer: true });
    const [reviewer] = await keys('reviewer');
    const request = await runUntil(client, 'final_review');
    expect(await problemOf(decide(client, request, YES))).toMatchObject({
      status: 403,
      detail: expect.stringContaining('second_reviewer'),
    });
    await reviewer.decide(request.checkpoint_id, YES);
    expect((await client.report(request.session_id)).sign_off.role).toBe('reviewer');
  });

  it('is not nobody, when second_reviewer goes on while a permissive session runs', async () => {
    world.model.script = async ({ name, honest }) => {
      if (name === 'review') await client.json('PATCH', '/api/settings', { second_reviewer: true });
      return honest;
    };
    const request = await runUntil(client, 'final_review', { autonomy: 'permissive' });
    expect(await statusOf(decide(client, request, YES))).toBe(403);
  });
});

describe('cancelling', () => {
  it('hangs up on a model call in flight', async () => {
    let hungUp;
    world.model.script = ({ response }) => never((hungUp = once(response, 'close')));
    const { session_id } = await client.start({ goal: GOAL });
    await eventually('the call', () => hungUp !== undefined);
    expect(await client.cancel(session_id)).toMatchObject({ status: 'cancelled' });
    await hungUp;
    expectWholeLog((await watch(client, session_id)).events);
    await expect(client.resume(session_id)).rejects.toMatchObject({ status: 409 });
  });

  it('withdraws an open request', async () => {
    const request = await runUntil(client, 'final_review');
    await client.cancel(request.session_id);
    expect(await statusOf(decide(client, request, YES))).toBe(409);
    expect((await client.pendingApprovals()).items).toEqual([]);
  });
});

describe('starting', () => {
  it('queues sessions past concurrent_sessions, not counting one that waits for a person', async () => {
    const small = await world.warrant.tenant({ concurrent_sessions: 2 });
    await runUntil(small, 'plan_approval');
    const { opened, open } = gate();
    world.model.script = ({ honest }) => opened.then(() => honest);
    const receipts = await Promise.all(Array.from({ length: 5 }, () => small.start({ goal: GOAL })));
    open();
    expect(receipts.map(({ status }) => status).sort()).toEqual([
      'queued',
      'queued',
      'queued',
      'running',
      'running',
    ]);
    const runs = await Promise.all(receipts.map(({ session_id }) => follow(small, session_id)));
    expect(runs.map(({ ending }) => ending.status)).toEqual(Array(5).fill('complete'));
  });

  it('makes one session of one Idempotency-Key, for one tenant and one request', async () => {
    const receipts = await Promise.all(Array.from({ length: 5 }, () => client.start({ goal: GOAL }, 'once')));
    const ids = [...new Set(receipts.map(({ session_id }) => session_id))];
    expect((await client.json('GET', '/api/sessions')).items.map(({ session_id }) => session_id)).toEqual(
      ids,
    );
    await expect(client.start({ goal: 'Something else?' }, 'once')).rejects.toMatchObject({ status: 422 });
    expect(ids).not.toContain(
      (await (await world.warrant.tenant()).start({ goal: GOAL }, 'once')).session_id,
    );
  });

  it('refuses a used Idempotency-Key for a request that asks for closer oversight', async () => {
    await client.start({ goal: GOAL, autonomy: 'permissive' }, 'once');
    await expect(client.start({ goal: GOAL, autonomy: 'strict' }, 'once')).rejects.toMatchObject({
      status: 422,
    });
  });
});
