import type { Page } from '@warrant/contracts';
import { openDatabase } from '@warrant/store';
import { runMission } from '@warrant/testing';
import { inConsole, opens } from './console.js';
import { DRUG, insist, papers, runCli, type Area, type Bench } from './feature.js';

const SESSIONS = 10_000;

export const lists: Area = async function* (bench, scale, seed) {
  const { warrant, pubmed } = bench;
  const client = await bench.newTenant();
  pubmed.papers = papers(20, seed).map((paper, index) => ({ ...paper, pmid: String(1_000 + index) }));
  const mission = () => runMission(client, { goal: `Is ${DRUG} safe?`, mission: 'deep_dive' });
  const { session_id } = await mission();

  const processes = Object.values(warrant.processes);
  await Promise.all(processes.map((one) => one.stop()));
  await copySession(bench, session_id, SESSIONS * scale);
  yield ['Start, with 10,000 sessions stored', () => Promise.all(processes.map((one) => one.start()))];

  const filled = (read: () => Promise<Page<unknown>>) => async () =>
    insist((await read()).items.length > 0, 'The list is empty.');
  yield ['List the sessions', filled(() => client.sessions())];
  yield ['List those of a rare status', () => client.sessions({ status: 'failed' })];
  yield ['List the inbox', filled(() => client.pendingApprovals())];
  yield ['List the conversations', () => client.conversations()];
  yield ['List the workers, with their record', filled(() => client.workers())];
  yield ["Read the month's usage", () => client.usage()];
  yield* inConsole(bench, client, [
    ['open the start page', opens('/', `Is ${DRUG} safe?`)],
    ['open the sessions', opens('/sessions', `Is ${DRUG} safe?`)],
    ['open the inbox', opens('/approvals', `Is ${DRUG} safe?`)],
    ['open the usage', opens('/admin/usage', 'Sessions this month')],
  ]);
  yield ['CLI: list the sessions', () => runCli({ ...bench, client }, 'session', 'list')];
  yield ['deep_dive beside them', mission];
  yield ['CLI: --help', () => runCli(bench, '--help')];
};

/** Running so many would take hours, so their rows in the two lists are copies, and they have no events. */
async function copySession({ warrant }: Bench, session_id: string, copies: number): Promise<void> {
  const url = warrant.sandbox?.env.DATABASE_URL;
  const database = await openDatabase(url ? { url, poolSize: 1 } : { directory: warrant.directory });
  const copy = database.asOwner('read committed', async (sql) => {
    // No trigger need run for a copy.
    await sql('set local session_replication_role = replica');
    await sql(
      `with copies as (
         insert into sessions (tenant_id, session_id, charter, route, status, mode, usage, report, seq, created_at, updated_at)
         select tenant_id, gen_random_uuid(), charter, route, status, mode, usage, report, seq,
           created_at - age * interval '1 s', updated_at
         from sessions, generate_series(1, $2) as age where session_id = $1 returning *)
       insert into approvals (tenant_id, checkpoint_id, session_id, subject, status, created_at, expires_at)
       select tenant_id, session_id || '-1', session_id, (select subject from approvals where session_id = $1 limit 1),
         case when random() < 0.01 then 'pending' else 'approved' end, created_at, now() + interval '1 day'
       from copies`,
      [session_id, copies],
    );
  });
  await copy.then(() => database.vacuum()).finally(() => database.close());
}
