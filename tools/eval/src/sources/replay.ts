import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { isProblem, type SourceDraft, type TextRole } from '@warrant/contracts';
import {
  Providers,
  checkRetractions,
  outsideTools,
  readProviderSettings,
  type SourceContext,
} from '@warrant/sources';
import type { Facts } from '../facts.js';

/** A recording, by its path. `pick` reshapes it for a request that was not itself recorded. */
export type Recording = string | { file: string; status?: number; pick?: (body: string) => string };

/** By a part of the address asked for; the first that matches answers. */
export type Replies = Record<string, Recording>;

export interface Case {
  name: string;
  replies: Replies;
  facts: (trial: Trial) => Promise<Facts>;
}

/** The providers, by their folder of recordings. */
const PROVIDERS: Record<string, string[]> = {
  pubmed: ['pubmed'],
  europepmc: ['europepmc'],
  crossref: ['crossref'],
  clinicaltrials: ['clinical_trials'],
  openfda: ['openfda'],
  ema: ['ema'],
  patents: ['patents'],
  'web-news': ['web', 'news'],
};

/** Runs `use` with only those providers switched on that the replies come from, each at a loopback server. */
export async function replay<Result>(
  folder: string,
  replies: Replies,
  use: (trial: Trial) => Promise<Result>,
) {
  const routes = await Promise.all(
    Object.entries(replies).map(async ([part, recording]) => {
      const {
        file,
        status = 200,
        pick = String,
      } = typeof recording === 'string' ? { file: recording } : recording;
      return { part, file, status, body: pick(await readFile(join(folder, file), 'utf8')) };
    }),
  );
  const requests: string[] = [];
  const server = createServer(({ url = '' }, response) => {
    requests.push(decodeURIComponent(url));
    const route = routes.find(({ part }) => url.includes(part));
    response.writeHead(route?.status ?? 400).end(route?.body ?? 'Nothing was recorded for this address');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const names = routes.flatMap(({ file }) => PROVIDERS[file.split('/')[0] ?? ''] ?? []);
  const env: Record<string, string> = { WARRANT_SOURCES: names.join(','), WARRANT_SOURCE_CACHE_S: '0' };
  for (const name of names) {
    env[`${name.toUpperCase()}_BASE_URL`] = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    env[`${name.toUpperCase()}_API_KEY`] = 'replay-key';
  }
  const providers = new Providers(readProviderSettings(env), { pace: () => Promise.resolve() });
  try {
    return await use(
      new Trial({ providers, tenant_id: 'evaluation', signal: new AbortController().signal }, requests),
    );
  } finally {
    await providers.close();
    server.close();
  }
}

export class Trial {
  constructor(
    private readonly context: SourceContext,
    readonly requests: string[],
  ) {}

  async search(id: string, input: object) {
    const tool = outsideTools.find((candidate) => candidate.id === id);
    if (!tool) throw new Error(`There is no tool ${id}`);
    const { findings, total_count: total, detail } = await tool.run(tool.input.parse(input), this.context);
    const records = findings.map(({ source, fields = {} }) => ({
      ...source,
      fields,
      text: textsOf(source).join('\n'),
    }));
    const at = (index: number) => {
      const record = records[index];
      if (!record) throw new Error(`${id} gave only ${records.length} results`);
      return record;
    };
    return { records, at, total, detail };
  }

  /** The message with which the search fails. */
  async failure(id: string, input: object): Promise<string | undefined> {
    try {
      await this.search(id, input);
      return undefined;
    } catch (error) {
      if (isProblem(error, 'source_failed')) return error.message;
      throw error;
    }
  }

  async retraction(doi: string) {
    return (await checkRetractions([{ doi }], this.context))[0];
  }
}

export type Found = Awaited<ReturnType<Trial['search']>>;

export const textsOf = ({ blocks }: SourceDraft, role?: TextRole) =>
  blocks.filter((block) => !role || block.role === role).map(({ text }) => text);

export const sectionsOf = ({ blocks }: SourceDraft) =>
  blocks.filter(({ role, level }) => role === 'heading' && level === 2).map(({ text }) => text);
