import { readFile } from 'node:fs/promises';
import { addDocument, Calling, eventually, runMission } from '@warrant/testing';
import {
  choose,
  expectAccessible,
  fileOf,
  GOAL,
  PHONE,
  press,
  see,
  sessionOn,
  TRIAL,
  useConsole,
} from './browser.fixture.js';

const world = useConsole();

async function tenantWithTrial() {
  const client = await world.warrant.tenant();
  await addDocument(client, 'trial.md', TRIAL);
  return client;
}

/** Holds one worker back, so that the session stays under way. Returns what lets it go. */
function holdWorker() {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  world.model.script = ({ name, honest }) => (name === 'data_extractor' ? held.then(() => honest) : honest);
  return release;
}

const step = (page, name, state) => page.locator(`.step[data-state=${state}]`, { hasText: name }).first();

it('goes from an upload, by an edited plan and a reviewed draft, to a citation and an export', async () => {
  const client = await world.warrant.tenant();
  const release = holdWorker();
  const page = await world.open(client, '/');
  await page.getByLabel('Files to attach').setInputFiles(fileOf('trial.md', TRIAL));
  await page.getByLabel('Detach trial.md').waitFor();
  await page.getByLabel('Question').fill(GOAL);
  await press(page, 'Choose a mission');
  await page.getByLabel('Filter the missions').fill('deep dive');
  await page.getByRole('button', { name: /^Deep dive/ }).click();
  await expectAccessible(page);
  await press(page, 'Start');

  await page.getByLabel('Query for Library search').first().fill('zorvatide flares nausea');
  await page.getByLabel('Population').fill('adults with gout');
  await expectAccessible(page);
  await press(page, 'Approve with changes');

  await step(page, 'Data extractor', 'running').waitFor();
  await page.reload();
  await step(page, 'Data extractor', 'running').waitFor();
  await step(page, 'Library search', 'done').waitFor();
  await see(page.getByRole('group', { name: 'Sources found' }), 'Zorvatide for gout');
  await expectAccessible(page);
  release();

  await see(page, 'This draft waits for a signature');
  const struck = await page.locator('.statement .words').first().textContent();
  await page.locator('.statement').first().click();
  await press(page, 'Strike');
  await expectAccessible(page);
  await press(page, 'Send 1 change for checking');
  await see(page, 'Changed in review');
  await press(page, 'Sign and release');

  await see(page, 'Signed by');
  const report = await client.report(sessionOn(page));
  expect(report.search_log.map(({ query }) => query)).toContain('zorvatide flares nausea');
  expect(world.model.calls.some(({ prompt }) => prompt.includes('adults with gout'))).toBe(true);
  expect(await page.locator('.statement .words').first().textContent()).not.toBe(struck);

  const pane = page.getByRole('complementary', { name: 'Source' });
  const quoteShown = async () => {
    const id = new URL(page.url()).searchParams.get('claim');
    const { quote } = report.claims.find(({ claim_id }) => claim_id === id).citations[0];
    await see(pane.getByRole('group', { name: 'Text of the source' }).locator('mark'), quote);
  };
  await page.locator('.statement').first().press('Enter');
  await quoteShown();
  await page.keyboard.press('j');
  await see(pane, 'Statement 2 of');
  const second = page.url();
  await page.keyboard.press('Escape');
  expect(await page.evaluate(() => document.activeElement.href)).toBe(second);
  await page.goto(second);
  await quoteShown();
  await see(pane, 'Retraction not checked');
  await expectAccessible(page);

  const [download] = await Promise.all([page.waitForEvent('download'), choose(page, 'Export', 'Markdown')]);
  expect(download.suggestedFilename()).toMatch(/^warrant-report-.*\.md$/);
  expect(await readFile(await download.path())).toEqual(
    Buffer.from(await client.exportReport(sessionOn(page), 'md')),
  );
});

it('catches up after a dropped connection, with each event once', async () => {
  const client = await tenantWithTrial();
  const release = holdWorker();
  const { session_id } = await client.start({ goal: GOAL, mission: 'deep_dive' });
  const page = await world.open(client, `/sessions/${session_id}`);
  await press(page, 'Approve');
  await step(page, 'Data extractor', 'running').waitFor();
  await press(page, 'Trace', 'tab');
  await see(page, /\d+ attempts/);
  await page.getByText('Events', { exact: true }).click();

  world.relay.cut();
  await see(page, 'Reconnecting');
  release();
  await eventually('the draft', async () => (await client.pendingApprovals()).items.length > 0);
  await client.cancel(session_id);
  world.relay.isCut = false;

  await see(page, 'Cancelled');
  let stored = 0;
  for await (const { seq } of client.events(session_id)) stored = seq;
  await page.getByText(`${stored} events`, { exact: true }).waitFor();
  expect(await page.getByText('Reconnecting').count()).toBe(0);
  await expectAccessible(page);
});

it('reopens a request that timed out, on a phone', async () => {
  const client = await tenantWithTrial();
  const { session_id } = await client.start({ goal: GOAL, mission: 'deep_dive', approval_timeout_s: 0.2 });
  await eventually('a pause', async () => (await client.session(session_id)).status === 'paused');
  const page = await world.open(client, '/approvals', PHONE);
  await see(page, 'Timed out');
  await expectAccessible(page);
  await press(page, 'Reopen');
  await page.waitForURL(`**/sessions/${session_id}`);
  expect((await client.approvals({ session_id })).items).toHaveLength(2);
});

it('asks for another plan, approves workers, steers, cancels and forks, on a phone', async () => {
  const client = await tenantWithTrial();
  const { session_id } = await client.start({ goal: GOAL, mission: 'deep_dive', autonomy: 'strict' });
  const page = await world.open(client, '/approvals', PHONE);
  await page.getByRole('link', { name: GOAL }).click();
  await press(page, 'Ask for changes');
  await press(page, 'Send');
  await see(page, 'Say what should change.');
  await page.getByLabel('What should change?').fill('Look at the kidneys too.');
  const [{ checkpoint_id: first }] = (await client.pendingApprovals()).items;
  const isAnother = (sent) => /\/approvals\/[^/]+$/.test(sent.url()) && !sent.url().endsWith(first);
  await Promise.all([page.waitForRequest(isAnother), press(page, 'Send')]);
  await see(page, 'Choose a plan');
  await expectAccessible(page);
  await press(page, 'Approve');
  await see(page, 'May these workers start?');

  await choose(page, 'Actions', 'Steer');
  await page.getByLabel('Guidance').fill('Keep it short.');
  await press(page, 'Send');
  await choose(page, 'Actions', 'Cancel the session');
  await press(page, 'Cancel the session');
  await see(page, 'gave guidance: “Keep it short.”');
  await choose(page, 'Actions', 'Fork');
  await press(page, 'Fork');
  await page.waitForURL((url) => !url.pathname.includes(session_id));

  expect(world.model.calls.some(({ prompt }) => prompt.includes('Look at the kidneys too.'))).toBe(true);
  expect((await client.session(session_id)).status).toBe('cancelled');
  expect((await client.session(sessionOn(page))).goal).toBe(GOAL);
});

it('answers in chat, with statements that open onto their sources', async () => {
  world.model.script = ({ request, results, honest }) =>
    request.tools && results.length === 0 ? new Calling([['rag_search', { query: 'zorvatide' }]]) : honest;
  const client = await tenantWithTrial();
  const page = await world.open(client, '/chat');
  await page.getByLabel('Message').fill(GOAL);
  await page.keyboard.press('Enter');
  const words = await page.locator('.statement .words').first().textContent();
  await page.locator('.statement').first().click();
  await see(page.getByRole('group', { name: 'Text of the source' }).locator('mark'), words);
  await page.getByLabel('Message').fill('And its harms?');
  await press(page, 'Send');
  await page.getByRole('link', { name: 'Trace' }).nth(1).waitFor();
  await expectAccessible(page);
  expect((await client.conversations()).items).toMatchObject([{ title: GOAL }]);
  expect(await (await world.warrant.tenant()).conversations()).toEqual({ items: [], next_cursor: null });
});

it('shows a viewer the released report, and neither a draft nor any control', async () => {
  const admin = await tenantWithTrial();
  const viewer = world.warrant.clientFor((await admin.createKey({ name: 'guest', role: 'viewer' })).api_key);
  const { session_id } = await admin.start({ goal: GOAL, mission: 'deep_dive' });
  const page = await world.open(viewer, `/sessions/${session_id}`);
  await see(page, 'The analyst who asked, or a reviewer, decides this.');
  await admin.decide((await admin.pendingApprovals()).items[0].checkpoint_id, { approved: true });
  await see(page, 'The draft waits for someone else');
  await admin.decide((await admin.pendingApprovals()).items[0].checkpoint_id, { approved: true });
  await see(page, 'Signed by');
  expect(await page.getByRole('button', { name: 'Actions' }).count()).toBe(0);
  expect(await page.getByRole('navigation', { name: 'Sections' }).innerText()).not.toMatch(/Ask|Admin/);
});

it('lets a second person overrule the screening and sign, where the analyst may not', async () => {
  const analyst = await tenantWithTrial();
  await addDocument(
    analyst,
    'mice.md',
    '# Zorvatide in mice with gout\n\nZorvatide did not reduce gout swelling in mice.',
  );
  await analyst.changeSettings({ second_reviewer: true });
  const reviewer = world.warrant.clientFor(
    (await analyst.createKey({ name: 'second', role: 'reviewer' })).api_key,
  );
  world.model.script = ({ name, honest, items }) => {
    const decisionOn = (text) => (text.includes('mice') ? 'another_population' : 'included');
    const verdicts = items.map(({ id, text }) => ({ id, basis: null, decision: decisionOn(text) }));
    return name === 'screening' ? { ...honest, verdicts } : honest;
  };
  const { session_id } = await analyst.start({ goal: GOAL, mission: 'knowledge_harvest' });
  const own = await world.open(analyst, `/sessions/${session_id}`);
  await press(own, 'Approve');
  await see(own, 'A second person must sign');

  const page = await world.open(reviewer, `/sessions/${session_id}`, PHONE);
  await page.getByLabel('Filter by title').fill('mice');
  await page.getByRole('checkbox', { name: /in mice/ }).check();
  await expectAccessible(page);
  await press(page, 'Send 1 change for checking');
  await see(page, 'Put back by a reviewer');
  await press(page, 'Sign and release');
  await see(page, 'Signed by second');
});

it('puts a critical decision to a person, and does as they choose', async () => {
  const client = await tenantWithTrial();
  // A worker that repeats itself has diverged, and a person must say whether to go on.
  world.model.script = ({ name, honest }) =>
    name === 'data_extractor' ? new Calling([['rag_search', { query: 'zorvatide nausea' }]]) : honest;
  const { session_id } = await client.start({ goal: GOAL, mission: 'deep_dive' });
  const page = await world.open(client, `/sessions/${session_id}`);
  await press(page, 'Approve');
  await page.getByRole('radio', { name: /End the session/ }).click();
  await expectAccessible(page);
  await press(page, 'Confirm this choice');
  await see(page, /Ended as/);
  expect((await client.session(session_id)).released).toBe(false);
});

it('marks the statements of a report that has gone out of date, and follows it with a watch', async () => {
  const client = await tenantWithTrial();
  const { session_id } = await runMission(client, { goal: GOAL, mission: 'deep_dive' });
  const [
    session,
    {
      claims: [{ claim_id, citations, text }],
    },
  ] = [await client.session(session_id), await client.report(session_id)];
  const change = {
    source_id: citations[0].source_id,
    kind: 'retracted',
    claim_ids: [claim_id],
    found_at: session.updated_at,
    found_by: session_id,
  };
  const stale = JSON.stringify({
    ...session,
    freshness: { stale: true, checked_at: session.updated_at, changes: [change], unchecked: [] },
  });
  world.relay.answer = ({ url }, response) => url === `/api/sessions/${session_id}` && response.end(stale);
  const page = await world.open(client, `/sessions/${session_id}`);
  await see(page.getByRole('alert'), /Zorvatide for gout.*1 statement/);
  expect(await page.locator('.statement', { hasText: 'Retracted' }).first().textContent()).toContain(text);
  await choose(page, 'Actions', 'Follow this report');
  await page.getByLabel('How often').selectOption('Every day');
  await press(page, 'Follow');
  await press(page, 'Pause');
  await page.getByRole('button', { name: 'Resume' }).waitFor();
  await expectAccessible(page);
  expect((await client.watches()).items).toMatchObject([{ session_id, cron: '0 7 * * *', status: 'paused' }]);
});
