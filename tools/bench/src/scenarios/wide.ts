import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findBinary, StandInModel, StandInPubmed } from '@warrant/testing';
import { chromium } from 'playwright-core';
import { deploy, type Topology } from '../deployment.js';
import type { Area, Bench } from '../wide/feature.js';
import { library } from '../wide/library.js';
import { lists } from '../wide/lists.js';
import { missions, reports } from '../wide/missions.js';
import { Registries } from '../wide/registries.js';
import { sources } from '../wide/sources.js';
import { tools } from '../wide/tools.js';

export const AREAS = { library, sources, tools, missions, reports, lists } satisfies Record<string, Area>;

/** The first pass pays for loading what a feature needs. */
const PASSES = { first_ms: 1, usual_ms: 1, tenfold_ms: 10 };
const PROBE_EVERY_MS = 20;

export type Timing = Partial<Record<keyof typeof PASSES, number>> & {
  feature: string;
  /** The longest that a health check took during the tenfold pass. */
  slowest_other_ms?: number;
};

/** Times each feature as a person meets it, at its usual size and at ten times that. */
export async function wide({ topology, area }: { topology: Topology; area?: keyof typeof AREAS }) {
  const [model, pubmed] = [await StandInModel.start({ record: false }), await StandInPubmed.start()];
  const registries = await Registries.start();
  const browser = await chromium.launch({
    executablePath: process.env.TEST_CHROMIUM ?? findBinary('chromium'),
  });
  const folder = fs.mkdtempSync(join(tmpdir(), 'warrant-bench-'));
  try {
    const deployment = await deploy(topology, { ...model.env, ...pubmed.env, ...registries.env });
    const areas = area ? [AREAS[area]] : Object.values(AREAS);
    return await timeAll({ ...deployment, model, pubmed, registries, browser, folder }, areas).finally(
      deployment.stop,
    );
  } finally {
    await Promise.all([model.close(), pubmed.close(), registries.close(), browser.close()]);
    fs.rmSync(folder, { recursive: true });
  }
}

async function timeAll(bench: Bench, areas: Area[]): Promise<Timing[]> {
  const timings = new Map<string, Timing>();
  for (const area of areas) {
    for (const [pass, scale] of Object.entries(PASSES)) {
      for await (const [feature, act] of area(bench, scale, pass)) {
        const others = probe(`${bench.warrant.url}/health/live`);
        const ms = await timed(act).finally(others.stop);
        timings.set(feature, {
          feature,
          ...timings.get(feature),
          [pass]: ms,
          slowest_other_ms: await others.slowest,
        });
      }
    }
  }
  return [...timings.values()];
}

async function timed(act: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await act();
  return performance.now() - startedAt;
}

function probe(url: string) {
  const stopping = new AbortController();
  // It is refused while Warrant starts, which is timed too.
  const ask = () => fetch(url).then((response) => response.text(), String);
  const slowest = (async () => {
    let most = 0;
    while (!stopping.signal.aborted) {
      most = Math.max(most, await timed(ask));
      await sleep(PROBE_EVERY_MS);
    }
    return most;
  })();
  return { slowest, stop: () => stopping.abort() };
}
