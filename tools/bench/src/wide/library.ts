import fs from 'node:fs';
import { join } from 'node:path';
import type { Client } from '@warrant/client';
import { addDocument } from '@warrant/testing';
import { inConsole, opens, shows } from './console.js';
import { DRUG, insist, papers, runCli, type Area } from './feature.js';
import { WRITERS } from './files.js';

const PAPERS_A_FILE = 100;

export async function addReady(client: Client, name: string, content: string | Uint8Array): Promise<string> {
  const { document_id, status, error = '' } = await addDocument(client, name, content);
  insist(status === 'ready', `${name} was not read: ${error}`);
  return document_id;
}

export const library: Area = async function* (bench, scale, seed) {
  const client = await bench.newTenant();
  for (const [extension, write] of Object.entries(WRITERS)) {
    const content = await write(papers(PAPERS_A_FILE * scale, seed + extension));
    yield [
      `Read ${PAPERS_A_FILE} abstracts as .${extension}`,
      () => addReady(client, `papers.${extension}`, content),
    ];
  }
  const held = `${PAPERS_A_FILE * Object.keys(WRITERS).length} abstracts`;
  const search = async () => {
    const { results } = await client.callTool('rag_search', { query: `${DRUG} adverse events` });
    insist(results.length > 0, 'The search found nothing.');
  };
  yield [`rag_search in ${held}`, search];
  yield* inConsole(bench, client, [
    ['open the library', opens('/library', 'Ready')],
    [
      `search ${held}`,
      async (page) => {
        await page.getByLabel('Search the library').fill(`${DRUG} serious`);
        await shows(page, 'occurred in');
      },
    ],
  ]);

  const text = papers(PAPERS_A_FILE * scale, seed).map(({ abstract }) => abstract);
  fs.writeFileSync(join(bench.folder, 'papers.txt'), text.join('\n\n'));
  const run = ['run', `Is ${DRUG} safe?`, '-m', 'deep_dive', '-y', '-f', 'papers.txt', '-o', `${seed}.md`];
  bench.pubmed.papers = [];
  yield [`CLI: run on a file of ${PAPERS_A_FILE} abstracts`, () => runCli(bench, ...run)];
};
