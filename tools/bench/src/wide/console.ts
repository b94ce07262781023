import type { Client } from '@warrant/client';
import type { Page } from 'playwright-core';
import type { Bench, Feature } from './feature.js';

/** What a person does on the page, up to the moment at which its result shows. */
type Visit = [name: string, act: (page: Page) => Promise<unknown>];

/** The visits follow one another in one signed-in tab, whose cache starts empty. */
export async function* inConsole(
  { browser }: Bench,
  client: Client,
  visits: Visit[],
): AsyncGenerator<Feature> {
  const { url: baseURL, key } = client.connection;
  const context = await browser.newContext({
    baseURL,
    viewport: { width: 1366, height: 800 },
    bypassCSP: true,
  });
  await context.request.post('/api/sign-in', { data: { key }, headers: { 'x-warrant-csrf': '1' } });
  const page = await context.newPage();
  for (const [name, act] of visits) yield [`Console: ${name}`, () => act(page)];
  await context.close();
}

/** It looks in every frame, where a locator would soon look only twice a second. */
export const shows = (page: Page, text: string, within = 'main'): Promise<unknown> =>
  page.waitForFunction(
    `document.querySelector(${JSON.stringify(within)})?.textContent.includes(${JSON.stringify(text)})`,
  );

export const opens = (path: string, text: string) => (page: Page) =>
  page.goto(path, { waitUntil: 'commit' }).then(() => shows(page, text));
