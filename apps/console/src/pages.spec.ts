import { addDocument, runMission } from '@warrant/testing';
import {
  expectAccessible,
  fileOf,
  GOAL,
  PHONE,
  press,
  RESULT,
  see,
  TRIAL,
  useConsole,
} from './browser.fixture.js';

const world = useConsole({ topology: 'embedded', extractive: true });

const HOSTILE = `<img src=x onerror=alert(1)><b id=planted>`;

it('signs in by the link printed at start, offers the examples, and signs out', async () => {
  const page = await world.open(
    undefined,
    /\/sign-in#ticket=\S+/.exec(world.warrant.processes.all.output)[0],
  );
  await page.getByLabel(/Use the example library/).check();
  expect(new URL(page.url()).hash).toBe('');
  await page.getByLabel('Question').fill('Is veltrazine safe?');
  await press(page, 'Start');
  await press(page, 'Approve');
  await see(page.getByRole('article'), 'Fictional');
  await press(page, 'Sign out');
  await page.getByLabel('API key').waitFor();
});

it('asks for a key at a deep link, keeps it from scripts, and forgets it on revocation', async () => {
  const admin = await world.warrant.tenant();
  const { api_key, key_id } = await admin.createKey({ name: 'analyst', role: 'analyst' });
  const page = await world.open(undefined, '/library');
  await page.getByLabel('API key').fill('wrong');
  await press(page, 'Sign in');
  await page.getByRole('alert').waitFor();
  await expectAccessible(page);
  await page.getByLabel('API key').fill(api_key);
  await press(page, 'Sign in');
  await see(page, 'The library is empty');
  expect(await page.evaluate(() => [document.cookie, localStorage.length, sessionStorage.length])).toEqual([
    '',
    0,
    0,
  ]);

  await admin.revokeKey(key_id);
  // The page reads again whenever it comes back into view.
  await page.evaluate(() => window.dispatchEvent(new Event('visibilitychange')));
  await page.getByLabel('API key').waitFor();
});

it('keeps a hostile question, title and document as text', async () => {
  const client = await world.warrant.tenant();
  const sentence = `Zorvatide reduced gout flares by 41% in 612 adults ${HOSTILE} [more](javascript:alert(1)).`;
  const record = { _id: '1', title: `Zorvatide for gout ${HOSTILE}`, text: sentence };
  await addDocument(client, '<b id=planted>.jsonl', JSON.stringify(record));
  const { session_id } = await runMission(client, { goal: `${GOAL} ${HOSTILE}`, mission: 'deep_dive' });
  const page = await world.open(client, `/sessions/${session_id}`);
  const expectOnlyText = async (within, text) => {
    await see(within, text);
    expect(await page.locator('#planted, img[src=x], a[href^=javascript]').count()).toBe(0);
  };

  await expectOnlyText(page.getByRole('heading', { level: 1 }), HOSTILE);
  await page.locator('.statement', { hasText: sentence }).first().click();
  await expectOnlyText(page.getByRole('group', { name: 'Text of the source' }).locator('mark'), sentence);
  await press(page, 'Progress', 'tab');
  await expectOnlyText(page.getByRole('group', { name: 'Sources found' }), HOSTILE);
  await press(page, 'Library', 'link');
  await expectOnlyText(page, '<b id=planted>.jsonl');
  await page.getByLabel('Search the library').fill('zorvatide (.* <img');
  await expectOnlyText(page.getByRole('list', { name: 'Passages' }), sentence);
});

it('adds files to the library, says why one was refused, and searches and deletes the rest', async () => {
  const client = await world.warrant.tenant();
  const page = await world.open(client, '/library', PHONE);
  await page.getByLabel('Files to add').setInputFiles([fileOf('tool.exe', 'MZ'), fileOf('trial.md', TRIAL)]);
  await see(page.getByRole('main'), /tool\.exe/);
  await see(page.getByRole('listitem').filter({ hasText: 'trial.md' }), 'Ready');
  await expectAccessible(page);
  await page.getByLabel('Search the library').fill('flares');
  await see(page, RESULT);
  await page.getByLabel('Search the library').clear();
  await press(page, 'Actions for trial.md');
  await press(page, 'Delete', 'menuitem');
  await press(page, 'Delete');
  await page.getByText('trial.md').first().waitFor({ state: 'detached' });
  expect((await client.documents()).items.map(({ name }) => name)).not.toContain('trial.md');
});

it('says that no model is set, and which input a mission lacks', async () => {
  const client = await world.warrant.tenant();
  const { name } = (await client.missions()).items.find(({ id }) => id === 'critique');
  const page = await world.open(client, '/', PHONE);
  await see(page, 'No language model is set up');
  await press(page, 'Choose a mission');
  await page.getByRole('button', { name: new RegExp(`^${name}`) }).click();
  await page.getByLabel('Question', { exact: true }).fill('Check my draft.');
  await press(page, 'Start');
  await see(page, 'This mission needs it');
  await expectAccessible(page);
});

it('lets an admin make a key, change settings, verify the audit log and see health', async () => {
  const client = await world.warrant.tenant();
  const page = await world.open(client, '/admin');
  await press(page, 'New key');
  await page.getByLabel('Name').fill('second');
  await page.getByLabel('Role').selectOption('reviewer');
  await press(page, 'Make the key');
  const key = await page.getByRole('alert').locator('code').textContent();
  expect(await world.warrant.clientFor(key).me()).toMatchObject({ name: 'second', role: 'reviewer' });

  await press(page, 'Settings', 'tab');
  await page.getByLabel('Review the report').fill('90');
  await page.getByRole('combobox', { name: 'Confidential terms' }).fill('Project Larch');
  await page.keyboard.press('Enter');
  await page.getByLabel('Days to keep sessions').fill('400');
  await press(page, 'Save the settings');
  await see(page, 'Sessions older than 400 days will be erased');
  expect((await client.settings()).retention_days.sessions).toBeNull();
  await press(page, 'Save and erase');
  await see(page, 'Saved.');
  await expectAccessible(page);
  expect(await client.settings()).toMatchObject({
    confidential_terms: ['Project Larch'],
    retention_days: { sessions: 400, documents: null },
    approval_seconds: { final_review: 5_400, plan_approval: 300 },
  });

  await press(page, 'Audit', 'tab');
  await press(page, 'Verify the chain');
  await see(page, 'is intact');
  await press(page, 'Usage', 'tab');
  await see(page, 'Sessions this month');
  await press(page, 'Health', 'tab');
  await page.getByText('Ready', { exact: true }).nth(5).waitFor();
  await expectAccessible(page);
});

it('is served with a strict policy, and with files that are compressed and kept', async () => {
  const get = (path) => fetch(world.warrant.url + path);
  const [page, again] = [await get('/sessions/any/report'), await get('/')];
  const policy = page.headers.get('content-security-policy');
  expect(policy).toMatch(/default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
  expect(again.headers.get('content-security-policy')).not.toBe(policy);
  expect(page.headers.get('cache-control')).toBe('no-store');

  const script = await get(/src="(.+\.js)"/.exec(await page.text())[1]);
  expect(Object.fromEntries(script.headers)).toMatchObject({
    'content-encoding': expect.stringMatching(/^(br|gzip)$/),
    'cache-control': expect.stringContaining('immutable'),
  });
  for (const path of ['/assets/missing.js', '/assets/..%2findex.html', '/api/missing']) {
    const missing = await get(path);
    expect([missing.ok, missing.headers.get('cache-control')]).toEqual([false, 'no-store']);
  }
});
