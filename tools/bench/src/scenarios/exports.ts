import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@warrant/client';
import type { StatedClaim } from '@warrant/contracts';
import { runMission, StandInModel, StandInPubmed, type ModelCall } from '@warrant/testing';
import { deploy, type Topology } from '../deployment.js';

const FORMATS = ['json', 'md', 'html', 'docx', 'xlsx', 'bib', 'ris', 'zip', 'bundle'];
const TARGET_MS = 2_000;
const PROBE_EVERY_MS = 10;
const SENTENCES_A_CLAIM = 3;

export interface Export {
  format: string;
  bytes: number;
  /** With its library still to be loaded, and then again. */
  first_ms: number;
  again_ms: number;
  /** The longest that another request took meanwhile. */
  slowest_other_ms: number;
}

/** How long a long report takes to export over HTTP, and whether the gateway goes on answering meanwhile. */
export async function exportTimes({ topology, claims }: { topology: Topology; claims: number }) {
  const [model, pubmed] = [await StandInModel.start({ record: false }), await StandInPubmed.start()];
  model.script = longWinded(claims);
  pubmed.papers = Array.from({ length: 20 }, (_, paper) => ({
    pmid: String(9_000_000 + paper),
    title: `Zorvatide for gout in cohort ${paper + 1}`,
    abstract: Array.from(
      { length: 10 },
      (_, week) =>
        `After ${week + 2} weeks, zorvatide had reduced gout flares by ${20 + paper + week}% against placebo in the ${100 + paper} adults who were followed at the clinic.`,
    ).join(' '),
  }));
  try {
    const { client, stop } = await deploy(topology, { ...model.env, ...pubmed.env });
    return await measureExports(client, claims).finally(stop);
  } finally {
    await Promise.all([model.close(), pubmed.close()]);
  }
}

/** Half of the claims go into the writer's list, and half into the evidence table. */
function longWinded(claims: number) {
  let made = 0;
  return ({ name, honest, sentences }: ModelCall) => {
    const fresh = (): StatedClaim | undefined => {
      const [first, stride] = [made % sentences.length, 1 + Math.floor(made++ / sentences.length)];
      const cited = Array.from(
        { length: SENTENCES_A_CLAIM },
        (_, step) => sentences[(first + step * stride) % sentences.length],
      );
      return cited[0] && { ...cited[0], evidence: cited.flatMap((one) => one?.evidence ?? []) };
    };
    const repeated = (example: unknown): unknown[] => {
      const items: unknown[] = [];
      for (const until = made + claims / 2; made < until;)
        items.push(
          JSON.parse(JSON.stringify(example), (_, value: unknown) =>
            value instanceof Object && 'evidence' in value ? fresh() : value,
          ),
        );
      return items;
    };
    const field = { deep_dive_report: 'findings', data_extractor: 'studies' }[name];
    return field ? { ...honest, [field]: repeated((honest[field] as unknown[])[0]) } : honest;
  };
}

async function measureExports(
  client: Client,
  wanted: number,
): Promise<{ claims: number; exports: Export[] }> {
  const { session_id } = await runMission(client, {
    goal: 'Does zorvatide reduce gout flares?',
    mission: 'deep_dive',
    // Fifty judges each hold a share of the budget while they run.
    budget: { max_tokens: 50_000_000, max_cost_usd: 1_000 },
  });
  const { claims, gaps } = await client.report(session_id);
  if (claims.length < wanted)
    throw new Error(
      `The report has only ${claims.length} claims. ${gaps.map(({ detail }) => detail).join(' ')}`,
    );
  const exports: Export[] = [];
  for (const format of FORMATS) {
    const others = probe(() => client.session(session_id));
    const first = await timed(() => client.exportReport(session_id, format));
    const again = await timed(() => client.exportReport(session_id, format));
    exports.push({
      format,
      bytes: first.result.length,
      first_ms: first.ms,
      again_ms: again.ms,
      slowest_other_ms: await others.stop(),
    });
  }
  return { claims: claims.length, exports };
}

async function timed<Result>(work: () => Promise<Result>) {
  const started = performance.now();
  return { result: await work(), ms: performance.now() - started };
}

/** Repeats a request until it is stopped, and then gives its longest time. */
function probe(request: () => Promise<unknown>) {
  const stopping = new AbortController();
  const running = (async () => {
    let slowest = 0;
    for (; !stopping.signal.aborted; await sleep(PROBE_EVERY_MS))
      slowest = Math.max(slowest, (await timed(request)).ms);
    return slowest;
  })();
  return {
    stop() {
      stopping.abort();
      return running;
    },
  };
}

export function exportsTable({ claims, exports }: Awaited<ReturnType<typeof exportTimes>>): string {
  const line = (...cells: string[]) => cells.map((cell) => cell.padStart(18)).join('');
  return [
    `A report of ${claims} claims:`,
    line('Format', 'KB', 'First ms', 'Again ms', 'Slowest other ms', 'Target'),
    ...exports.map(({ format, bytes, first_ms, again_ms, slowest_other_ms }) =>
      line(
        format,
        ...[bytes / 1024, first_ms, again_ms, slowest_other_ms].map((value) => value.toFixed(0)),
        `${TARGET_MS}: ${first_ms < TARGET_MS ? 'met' : 'MISSED'}`,
      ),
    ),
  ].join('\n');
}
