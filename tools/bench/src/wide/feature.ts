import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { cleanEnvironment, entryPoint, type StandInModel, type StandInPubmed } from '@warrant/testing';
import type { Browser } from 'playwright-core';
import type { Deployment } from '../deployment.js';
import { writePaper } from '../workload/prose.js';
import type { Registries } from './registries.js';

export interface Bench extends Deployment {
  model: StandInModel;
  pubmed: StandInPubmed;
  registries: Registries;
  browser: Browser;
  /** For the files that the CLI reads and writes. */
  folder: string;
}

/** Something that a person waits for. It throws unless it did what was asked. */
export type Feature = [name: string, act: () => Promise<unknown>];

/** Prepares its features at `scale` times the usual size. No two calls get the same seed, so no cache can answer. */
export type Area = (bench: Bench, scale: number, seed: string) => AsyncIterable<Feature> | Iterable<Feature>;

export const DRUG = 'zorvatide';

export const papers = (count: number, seed: string) =>
  Array.from({ length: count }, (_, index) => writePaper(DRUG, `${seed} ${index}`));

export function insist(holds: unknown, otherwise: string): void {
  if (!holds) throw new Error(otherwise);
}

export function runCli({ client: { connection }, folder }: Bench, ...args: string[]): Promise<unknown> {
  const env = { ...cleanEnvironment(), WARRANT_URL: connection.url, WARRANT_API_KEY: connection.key };
  return promisify(execFile)(process.execPath, [entryPoint('cli'), ...args], { env, cwd: folder });
}
