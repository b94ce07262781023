import { setTimeout as sleep } from 'node:timers/promises';
import { addDocument, eventually, runMission } from '@warrant/testing';
import { GOAL, press, see, TRIAL, useConsole } from './browser.fixture.js';

const world = useConsole();
let client, run;

beforeAll(async () => {
  client = await world.warrant.tenant();
  await addDocument(client, 'trial.md', TRIAL);
  run = await runMission(client, { goal: GOAL, mission: 'deep_dive' });
});

/** Figures are printed on request, and no time is ever asserted. */
const record = (name, figure) => process.env.SHOW_FIGURES && process.stderr.write(`${name}: ${figure}\n`);

/** Records the frames drawn while `act` runs, and the CPU time of the page's main thread. */
async function recordFrames(page, name, act) {
  await page.evaluate(() => {
    const times = (window.frameTimes = []);
    const tick = (time) => times.push(time) && window.frameTimes === times && requestAnimationFrame(tick);
    requestAnimationFrame(tick);
  });
  const tools = await page.context().newCDPSession(page);
  await tools.send('Performance.enable', { timeDomain: 'threadTicks' });
  await act();
  const { metrics } = await tools.send('Performance.getMetrics');
  const cpu = Math.round(metrics.find((metric) => metric.name === 'TaskDuration').value * 1_000);
  const times = await page.evaluate(() => window.frameTimes);
  const gaps = times
    .slice(1)
    .map((time, index) => Math.round(time - times[index]))
    .sort((one, other) => one - other);
  const at = (share) => gaps[Math.floor(share * (gaps.length - 1))];
  record(
    name,
    `${gaps.length} frames; median ${at(0.5)} ms, p95 ${at(0.95)} ms, longest ${at(1)} ms; ${cpu} ms of CPU`,
  );
}

it.each([
  ['start page', () => '/', 'Recent'],
  ['report', () => `/sessions/${run.session_id}`, 'Signed by'],
])('first loads the %s in under 250 KB, even with gzip', async (name, path, text) => {
  world.relay.answer = ({ headers }) => void (headers['accept-encoding'] = 'gzip');
  const page = await world.open(client, path());
  await see(page, text);
  const bytes = await page.evaluate(async () => {
    await document.fonts.ready;
    const files = performance
      .getEntries()
      .filter(({ name, encodedBodySize }) => encodedBodySize && !name.includes('/api/'));
    return files.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0);
  });
  record(`First load of the ${name}`, `${Math.round(bytes / 1_000)} KB`);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(250_000);
});

/** The session's own log, lengthened by a tool loop that makes one search after another. */
function longLog(length) {
  const search = run.events.find(({ type }) => type === 'tool_call_started').call_id;
  const { job } = run.events
    .find(({ type }) => type === 'plan_generated')
    .alternatives[0].steps.find(({ step_id }) => step_id === search);
  const oneSearch = run.events.filter(({ step_id, call_id }) => (step_id ?? call_id) === search);
  const cut = run.events.indexOf(oneSearch.at(-1)) + 1;
  const added = Array.from({ length }, (_, index) => `call_${index}`)
    .slice(0, length / oneSearch.length)
    .flatMap((id) => [
      {
        type: 'cycle_started',
        at: oneSearch[0].at,
        step_id: 'review',
        steps: [{ step_id: id, job, needs: [], caller: 'review' }],
      },
      ...oneSearch.map((event) => ({ ...event, step_id: id, call_id: id })),
    ]);
  const events = [
    ...run.events.slice(0, cut),
    ...added.slice(0, length - run.events.length),
    ...run.events.slice(cut),
  ];
  return events.map((event, index) => ({ ...event, seq: index + 1 }));
}

it('follows 5,000 events, and draws only those in view', async () => {
  const events = longLog(5_000);
  let stream;
  world.relay.answer = ({ url }, response) => url.endsWith('/stream') && (stream = response.writeHead(200));
  const page = await world.open(client, `/sessions/${run.session_id}/progress`);
  await see(page, 'There is no plan yet.');
  await eventually('the page to listen', () => stream);
  await recordFrames(page, '5,000 events arriving at 2,000 a second', async () => {
    while (events.length > 0) {
      stream.write(
        events
          .splice(0, 50)
          .map((event) => `data: ${JSON.stringify(event)}\n\n`)
          .join(''),
      );
      await sleep(25);
    }
    await see(page, 'Ended as complete');
  });
  expect(await page.locator('.step').count()).toBeLessThan(30);

  await press(page, 'Trace', 'tab');
  await page.getByText('Events', { exact: true }).click();
  await see(page, '5,000 events');
  const list = page.getByRole('group', { name: 'Events' });
  await recordFrames(page, 'Scrolling through them', () =>
    list.evaluate(async (scroller) => {
      for (let frame = 0; frame < 60; frame++)
        await new Promise((drawn) => requestAnimationFrame(drawn) && scroller.scrollBy(0, 200));
    }),
  );
  expect(await list.getByRole('listitem').count()).toBeLessThan(60);
  await page.getByLabel('Filter the trace').fill('session_complete');
  await see(list, '5000. session_complete');
});

it('reads a report of 500 claims in every kind of block', async () => {
  const report = await client.report(run.session_id);
  const kinds = ['finding', 'inference', 'computed'];
  const claims = Array.from({ length: 500 }, (_, index) => ({
    ...report.claims[index % report.claims.length],
    claim_id: `C${index}`,
    kind: kinds[index % 3],
    quoted: false,
  }));
  const ids = (hundred) => claims.slice(hundred * 100, hundred * 100 + 100).map(({ claim_id }) => claim_id);
  const cellsFor = (id) => [
    { type: 'label', text: id },
    { type: 'claims', claim_ids: [id] },
    { type: 'not_found' },
  ];
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="9"><script>throw new Error("ran")</script><title>#%</title></svg>';
  const blocks = [
    { type: 'paragraph', claim_ids: ids(0) },
    { type: 'list', claim_ids: ids(1) },
    {
      type: 'chart',
      input: { chart: 'bar', title: 'Flares' },
      claim_ids: [],
      drawing: { svg, description: 'One bar.' },
    },
    { type: 'table', columns: ['Name', 'Result', 'Harm'], rows: ids(2).map(cellsFor) },
    {
      type: 'tree',
      branches: [{ cells: [], branches: ids(3).map((id) => ({ cells: cellsFor(id), branches: [] })) }],
    },
    { type: 'timeline', entries: ids(4).map((claim_id) => ({ date: '2020', claim_id })) },
  ];
  const large = JSON.stringify({
    ...report,
    claims,
    sections: blocks.map((block) => ({ heading: block.type, blocks: [block] })),
  });
  world.relay.answer = ({ url }, response) => url.endsWith('/report') && response.end(large);

  const page = await world.open(client, `/sessions/${run.session_id}`);
  await see(page, 'Signed by');
  record('500 claims, shown after', `${Math.round(await page.evaluate(() => performance.now()))} ms`);
  expect(await page.locator('.statement .words').count()).toBe(500);
  expect(await page.locator('.statement .tag', { hasText: 'Inference' }).count()).toBe(167);
  expect(
    await page.getByAltText('Flares').evaluate((image) => image.decode().then(() => image.naturalWidth)),
  ).toBe(90);

  await page.locator('.statement[href="?claim=C479"]').click();
  await page.getByRole('group', { name: 'Text of the source' }).waitFor();
  await recordFrames(page, 'Stepping through 20 of them', async () => {
    for (let number = 481; number <= 500; number++) {
      await page.keyboard.press('j');
      await page.waitForFunction(
        (text) => document.querySelector('aside').textContent.startsWith(text),
        `Statement ${number} of 500`,
      );
    }
  });
  await see(page.locator('mark'), claims[499].citations[0].quote);
});
