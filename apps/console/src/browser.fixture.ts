import { request as forward } from 'node:http';
import { findBinary, serveLoopback, StandInModel, Warrant } from '@warrant/testing';
import axe from 'axe-core';
import { chromium } from 'playwright-core';

export const GOAL = 'Is zorvatide safe and effective for gout?';
export const RESULT = 'Zorvatide reduced gout flares by 41% against placebo in 612 adults.';

export const TRIAL = `# Zorvatide for gout: a randomised trial

## Results

${RESULT}
Nausea occurred in 9% of adults on zorvatide and in 4% of those on placebo.
Serum urate fell by 2.1 mg/dL with zorvatide after 24 weeks.

## Conclusions

Zorvatide was effective for gout, but its long-term safety remains unknown.
`;

export const PHONE = { viewport: { width: 375, height: 700 }, colorScheme: 'dark' };

export const fileOf = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

/** Stands between the browser and Warrant, so that a test can cut the line or answer in Warrant's place. */
async function startRelay(target) {
  const open = new Set();
  const relay = { isCut: false, answer: undefined };
  const server = await serveLoopback((request, body, response) => {
    if (relay.isCut) return response.destroy();
    if (relay.answer?.(request, response)) return;
    const onward = forward(
      target + request.url,
      { method: request.method, headers: request.headers },
      (reply) => {
        response.writeHead(reply.statusCode, reply.headers).flushHeaders();
        reply.pipe(response);
      },
    );
    onward.on('error', () => response.destroy()).end(body);
    open.add(response);
    response.on('close', () => open.delete(response) && onward.destroy());
  });
  const cut = () => {
    relay.isCut = true;
    for (const response of open) response.destroy();
  };
  return Object.assign(relay, server, { cut });
}

/** One Warrant and one Chromium for a file's tests. A script error or a breach of the content policy fails the test. */
export function useConsole({ topology = 'servers', extractive = false } = {}) {
  const world = { contexts: [], faults: [] };
  beforeAll(async () => {
    world.model = await StandInModel.start();
    world.warrant = await Warrant.start({ topology, env: extractive ? {} : world.model.env });
    world.relay = await startRelay(world.warrant.url);
    world.browser = await chromium.launch({
      executablePath: process.env.TEST_CHROMIUM ?? findBinary('chromium'),
    });
  });
  afterEach(async () => {
    await Promise.all(world.contexts.splice(0).map((context) => context.close()));
    Object.assign(world.relay, { isCut: false, answer: undefined });
    world.model.script = ({ honest }) => honest;
    expect(world.faults.splice(0)).toEqual([]);
  });
  afterAll(() =>
    Promise.all([world.browser?.close(), world.relay?.close(), world.warrant?.stop(), world.model?.close()]),
  );

  /** A page at `path`, signed in as `client` if there is one. */
  world.open = async (client, path, options) => {
    const context = await world.browser.newContext({
      baseURL: world.relay.url,
      viewport: { width: 1366, height: 800 },
      reducedMotion: 'reduce',
      ...options,
    });
    world.contexts.push(context);
    if (client)
      await context.request.post('/api/sign-in', {
        data: { key: client.connection.key },
        headers: { 'x-warrant-csrf': '1' },
      });
    const page = await context.newPage();
    page.on('pageerror', ({ message }) => world.faults.push(message));
    page.on(
      'console',
      (line) => /Content.Security.Policy/i.test(line.text()) && world.faults.push(line.text()),
    );
    page.on('request', (sent) => !sent.url().startsWith(world.relay.url) && world.faults.push(sent.url()));
    await page.goto(path);
    return page;
  };
  return world;
}

export const press = (within, name, role = 'button') => within.getByRole(role, { name, exact: true }).click();

export const see = (within, text) => within.getByText(text).first().waitFor();

export async function choose(page, menu, item) {
  await press(page, menu);
  await press(page, item, 'menuitem');
}

export const sessionOn = (page) => new URL(page.url()).pathname.split('/')[2];

/** No serious violation, and nothing that sticks out of the side of the page. */
export async function expectAccessible(page) {
  await page.waitForFunction(() => !document.querySelector('[aria-label=Loading], [data-loading]'));
  if (await page.evaluate(() => !('axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(
    await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth),
  ).toBeLessThanOrEqual(0);
}
