import { findBinary, freePort, Warrant } from '@warrant/testing';
import { chromium } from 'playwright-core';
import { tenantIdOf } from './data.fixture.js';
import { startProvider } from './oidc.fixture.js';

let provider, warrant, browser, warrant_tenant, site;

beforeAll(async () => {
  // Another site than the provider's, so that the browser applies its rules on cookies.
  const port = await freePort();
  site = `http://localhost:${port}`;
  provider = await startProvider(site);
  const env = { OIDC_NAME: 'Staff login', OIDC_ROLE_CLAIM: 'access.groups', OIDC_ROLES: 'medical=analyst' };
  warrant = await Warrant.start({
    topology: 'servers',
    env: { ...provider.env, ...env },
    port,
  });
  warrant_tenant = await tenantIdOf(await warrant.tenant());
  browser = await chromium.launch({ executablePath: process.env.TEST_CHROMIUM ?? findBinary('chromium') });
});
afterAll(async () => {
  provider?.close();
  await Promise.all([browser?.close(), warrant?.stop()]);
});

async function signInAt(path, groups) {
  provider.signingIn = { sub: 'reader', name: 'A reader', warrant_tenant, access: { groups } };
  const page = await browser.newPage();
  await page.goto(site + path);
  await page.getByRole('link', { name: 'Continue with Staff login' }).click();
  return page;
}

it('brings a person back from the provider, signed in, to the page that they asked for', async () => {
  const page = await signInAt('/library?from=mail', ['medical']);
  await page.getByRole('heading', { name: 'Library', exact: true }).waitFor();
  expect(page.url()).toBe(`${site}/library?from=mail`);
});

it('tells a person with no role why they are not let in', async () => {
  const page = await signInAt('/library', ['canteen']);
  expect(await page.getByRole('alert').innerText()).toMatch(/role/i);
  expect(await page.evaluate(async () => (await fetch('/api/me')).status)).toBe(401);
});
