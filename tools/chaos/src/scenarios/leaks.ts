import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@warrant/client';
import PQueue from 'p-queue';
import { goalFor } from '../drugs.js';
import { Stage, times, type Findings } from '../stage.js';

const WARM_UP = 300;
const AT_ONCE = 32;
/** Caches forget after 30 s, and idle connections to the stand-ins close after a minute. */
const REST_MS = 70_000;

/** Each reading's metric, and how much it may rise in one process. */
const METERS = {
  'heap, MB': { metric: 'nodejs_heap_size_used_bytes', unit: 2 ** 20, slack: 5 },
  'buffers, MB': { metric: 'nodejs_external_memory_bytes', unit: 2 ** 20, slack: 5 },
  // The allocator keeps some of what was freed.
  'resident, MB': { metric: 'process_resident_memory_bytes', unit: 2 ** 20, slack: 40 },
  // A pool opens a connection for a scrape or a sweep that happens to overlap another.
  'open files and sockets': { metric: 'process_open_fds', unit: 1, slack: 4 },
  'timers and handles': { metric: 'nodejs_active_resources_total', unit: 1, slack: 8 },
  'bus listeners': { metric: 'warrant_bus_listeners', unit: 1, slack: 0 },
  'open streams': { metric: 'warrant_streams_open', unit: 1, slack: 0 },
};

/** Reads every process after a warm-up and a rest, and again after the load and the same rest. */
export function leaks(count: number): Promise<Findings> {
  const NODE_OPTIONS = `--import=${new URL('../collect-garbage.js', import.meta.url).href}`;
  return Stage.use({ env: { NODE_OPTIONS } }, async (stage) => {
    const client = await stage.tenant();
    const request = { goal: goalFor(stage.nextDrug()), approval_timeout_s: 86_400 };
    const { session_id: waiting } = await client.start(request);
    const load = async (size: number) => {
      const round = () => Promise.all([stage.complete(client), dropStream(client, waiting)]);
      await new PQueue({ concurrency: AT_ONCE }).addAll(times(size, () => round));
      return restAndRead(stage);
    };
    const [before, after] = [await load(Math.min(WARM_UP, count)), await load(count)];

    const findings: Findings = { figures: { 'sessions, and dropped streams': count }, breaches: [] };
    for (const [meter, { slack }] of Object.entries(METERS)) {
      const changes = Object.keys(stage.warrant.processes).map((name) => {
        const [from = NaN, to = NaN] = [before.get(name + meter), after.get(name + meter)];
        if (!(to - from <= slack)) findings.breaches.push(`${name}: ${meter} rose from ${from} to ${to}`);
        return `${name} ${from} → ${to}`;
      });
      findings.figures[meter] = changes.join(', ');
    }
    return findings;
  });
}

/** Cuts the connection once events have begun to arrive, on a session that would keep it open for a day. */
function dropStream({ connection: { url, key } }: Client, session_id: string): Promise<void> {
  const options = { agent: false, headers: { authorization: `Bearer ${key}` } };
  return new Promise((resolve, reject) => {
    get(`${url}/api/sessions/${session_id}/stream`, options, (response) => {
      if (response.statusCode !== 200) reject(new Error(`A stream answered ${String(response.statusCode)}`));
      response.once('data', () => response.destroy()).on('close', resolve);
    }).on('error', reject);
  });
}

async function restAndRead({ warrant }: Stage): Promise<Map<string, number>> {
  await sleep(REST_MS);
  const readings = new Map<string, number>();
  for (const [name, service] of Object.entries(warrant.processes)) {
    service.signal('SIGUSR2');
    await sleep(3_000);
    for (const [meter, { metric, unit }] of Object.entries(METERS))
      readings.set(name + meter, Math.round(((await warrant.metric(name, metric)) / unit) * 10) / 10);
  }
  return readings;
}
