import { isDeepStrictEqual } from 'node:util';
import type { Client } from '@warrant/client';
import { CORPUS, type Abstract } from '../data.js';
import { allOf, percentile, timed, under, unlimitedTenant, type Part } from '../part.js';

const DEPTH = 10;
const LEAST_NDCG = 0.69;
const COPIES = 10;

interface Query {
  _id: string;
  text: string;
}

export const search: Part = async function* ({ data, start }) {
  const warrant = await start();
  const client = await unlimitedTenant(warrant);
  const queries = data.rows<Query>('scifact/queries.jsonl');
  const judged = data.lines('scifact/qrels.tsv').map((line) => line.split('\t'));

  const upload = await timed(() => data.upload(client, CORPUS));
  yield under('Search: SciFact searchable after', upload.ms / 1000, 20, 's');

  const alone = await ask(client, queries);
  const gains = queries.map(({ _id }, index) => {
    const relevant = judged.filter(([query]) => query === _id).map(([, abstract]) => abstract);
    const isRelevant = (alone.rankings[index] ?? []).map(({ id }) => relevant.includes(id));
    return discountedGain(isRelevant) / discountedGain(relevant.map(() => true));
  });
  const ndcg = gains.reduce((sum, gain) => sum + gain) / gains.length;
  yield {
    name: `Search: nDCG@${DEPTH} on ${queries.length} queries`,
    value: ndcg.toFixed(3),
    target: `at least ${LEAST_NDCG}`,
    met: ndcg >= LEAST_NDCG,
  };
  yield under('Search: p95', alone.p95, 50, 'ms');

  const neighbour = await unlimitedTenant(warrant);
  const corpus = data.rows<Abstract>(CORPUS);
  for (let copy = 0; copy < COPIES; copy++) {
    const lines = corpus.map((abstract) => JSON.stringify({ ...abstract, _id: `${abstract._id}-${copy}` }));
    await data.upload(neighbour, CORPUS, lines.join('\n'));
  }
  yield under(`Search: p95 at ${COPIES} times the corpus`, (await ask(neighbour, queries)).p95, 200, 'ms');

  const { rankings } = await ask(client, queries);
  const moved = queries.filter((_, index) => !isDeepStrictEqual(rankings[index], alone.rankings[index]));
  yield allOf(
    "Search: rankings unmoved by another tenant's files",
    queries.length,
    moved.map(({ text }) => text),
  );
};

async function ask(client: Client, queries: Query[]) {
  const rankings = [];
  const times = [];
  for (const { text } of queries) {
    const { result, ms } = await timed(() =>
      client.callTool('rag_search', { query: text, max_results: DEPTH }),
    );
    // Two passages of one abstract are one answer.
    const best = result.results.filter(
      ({ external_id }, rank, all) => all.findIndex((other) => other.external_id === external_id) === rank,
    );
    rankings.push(best.map(({ external_id, score }) => ({ id: String(external_id), score })));
    times.push(ms);
  }
  return { rankings, p95: percentile(times, 95) };
}

const discountedGain = (isRelevant: boolean[]): number =>
  isRelevant.slice(0, DEPTH).reduce((sum, hit, rank) => sum + Number(hit) / Math.log2(rank + 2), 0);
