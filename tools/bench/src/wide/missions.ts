import fs from 'node:fs';
import { join } from 'node:path';
import type { Client } from '@warrant/client';
import type { StartSession } from '@warrant/contracts';
import { follow, runMission, type Run } from '@warrant/testing';
import { inConsole, opens, shows } from './console.js';
import { DRUG, insist, papers, runCli, type Area } from './feature.js';
import { addReady } from './library.js';
import { longWinded } from './long-winded.js';

const EXPORTS = ['json', 'md', 'html', 'docx', 'xlsx', 'bib', 'ris', 'zip', 'bundle'];
const CLAIMS = 100;
/** Fifty judges each hold a share of the budget while they run. */
const budget = { max_tokens: 50_000_000, max_cost_usd: 1_000 };

async function released(client: Client, request: StartSession): Promise<Run> {
  const run = await runMission(client, { ...request, budget });
  const { status, reason = '' } = run.ending;
  insist(['complete', 'partial'].includes(status), `"${request.goal}" ended ${status}: ${reason}`);
  return run;
}

export const missions: Area = async function* (bench, scale, seed) {
  const client = await bench.newTenant();
  const studies = papers(20 * scale, seed);
  bench.pubmed.papers = studies.map((paper, index) => ({ ...paper, pmid: String(1_000 + index) }));
  await addReady(
    client,
    'studies.jsonl',
    studies.map(({ title, abstract }) => JSON.stringify({ title, text: abstract })).join('\n'),
  );
  const sentences = studies.slice(0, 15 * scale).map(({ abstract }) => abstract.split(/(?<=\.) /)[4]);
  const draft = await addReady(client, 'draft.txt', sentences.join('\n\n'));

  const goal = `Is ${DRUG} safe?`;
  const requests: [string, StartSession][] = [
    ['critique of 15 sentences', { goal, mission: 'critique', inputs: { draft } }],
    [
      'compliance_check of 15 requirements',
      { goal, mission: 'compliance_check', inputs: { requirements: draft } },
    ],
    ['knowledge_harvest of 20 abstracts', { goal, mission: 'knowledge_harvest' }],
  ];
  for (const [name, request] of requests) yield [name, () => released(client, request)];
};

export const reports: Area = async function* (bench, scale, seed) {
  const { client, model, pubmed, folder } = bench;
  pubmed.papers = papers(20, seed).map((paper, index) => ({ ...paper, pmid: String(1_000 + index) }));
  const { script } = model;
  model.script = longWinded(CLAIMS * scale);
  let session_id = '';
  const write = async () => {
    ({ session_id } = await released(client, { goal: `Is ${DRUG} safe?`, mission: 'deep_dive' }));
  };
  yield [`deep_dive of ${CLAIMS} claims`, write];
  model.script = script;
  const { claims } = await client.report(session_id);
  insist(claims.length >= CLAIMS * scale * 0.9, `The report has only ${claims.length} claims.`);

  yield ['Replay its events', () => follow(client, session_id, () => undefined)];
  yield ['Read its trace', () => client.trace(session_id)];
  yield* inConsole(bench, client, [
    ['open its report', opens(`/sessions/${session_id}`, 'Signed by')],
    [
      'open a statement onto its source',
      async (page) => {
        await page.locator('.statement').first().click();
        await shows(page, '', 'mark');
      },
    ],
    ['open its progress', opens(`/sessions/${session_id}/progress`, 'Ended as')],
    [
      'open its trace',
      (page) =>
        page
          .getByRole('tab', { name: 'Trace' })
          .click()
          .then(() => shows(page, 'tokens')),
    ],
  ]);
  for (const format of EXPORTS) {
    const save = async () =>
      fs.writeFileSync(join(folder, format), await client.exportReport(session_id, format));
    yield [`Export it as ${format}`, save];
  }
  fs.writeFileSync(join(folder, 'key.pem'), await (await client.send('GET', '/api/signing-key')).text());
  yield ['CLI: verify its bundle', () => runCli(bench, 'verify', 'bundle', '--key', 'key.pem')];
};
