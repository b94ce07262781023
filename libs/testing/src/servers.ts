import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { ensureBinaries, findBinary, type Binary } from './binaries.js';
import { freePort, Process } from './processes.js';

export interface ServerUrls {
  TEST_DATABASE_URL: string;
  TEST_NATS_URL: string;
  TEST_REDIS_URL: string;
}
type Name = keyof ServerUrls;

export interface Servers {
  urls: ServerUrls;
  /** Those that were started here, to be killed or measured. */
  processes: Partial<Record<Name, Process>>;
  folder: string;
  stop(): Promise<void>;
}

interface Recipe {
  binary: Binary;
  url(port: number): string;
  prepare(binary: string, port: number, folder: string): Process;
}

const RECIPES: Record<Name, Recipe> = {
  TEST_DATABASE_URL: {
    binary: 'initdb',
    url: (port) => `postgres://postgres@127.0.0.1:${port}/postgres`,
    prepare(initdb, port, folder) {
      // Postgres refuses to run as root.
      const user = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;
      if (user) fs.chownSync(folder, user.uid, user.gid);
      const options = { ...user, cwd: folder };
      execFileSync(
        initdb,
        ['-D', folder, '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'],
        options,
      );
      const settings = ['-h', '127.0.0.1', '-p', String(port), '-k', '', '-N', '300'];
      return new Process(
        [join(dirname(initdb), 'postgres'), '-D', folder, ...settings],
        /ready to accept connections/,
        options,
      );
    },
  },
  TEST_NATS_URL: {
    binary: 'nats-server',
    url: (port) => `nats://127.0.0.1:${port}`,
    prepare: (binary, port, folder) =>
      new Process([binary, '-a', '127.0.0.1', '-p', String(port), '-js', '-sd', folder], /Server is ready/),
  },
  TEST_REDIS_URL: {
    binary: 'redis-server',
    url: (port) => `redis://127.0.0.1:${port}`,
    prepare: (binary, port, folder) =>
      // The binary picks its job by the name it is run under, and Debian's is a link to another.
      new Process(
        [binary, '--bind', '127.0.0.1', '--port', String(port), '--save', '', '--dir', folder],
        /Ready to accept/,
        {
          argv0: 'redis-server',
        },
      ),
  },
};

/** Uses the servers that `given` names, and starts the others on free loopback ports. */
export async function startServers(given: Partial<Record<string, string>> = process.env): Promise<Servers> {
  const names = Object.keys(RECIPES) as Name[];
  const own = names.filter((name) => !given[name]);
  ensureBinaries(own.map((name) => RECIPES[name].binary));

  const folder = fs.mkdtempSync(join(tmpdir(), 'warrant-servers-'));
  fs.chmodSync(folder, 0o755);
  const urls = Object.fromEntries(names.map((name) => [name, given[name] ?? ''])) as Record<Name, string>;
  const processes: Servers['processes'] = {};
  const stop = async () => {
    await Promise.all(Object.values(processes).map((server) => server.stop('SIGINT')));
    fs.rmSync(folder, { recursive: true, force: true });
  };
  try {
    for (const name of own) {
      const [recipe, port, home] = [RECIPES[name], await freePort(), join(folder, RECIPES[name].binary)];
      fs.mkdirSync(home);
      urls[name] = recipe.url(port);
      await (processes[name] = recipe.prepare(
        findBinary(recipe.binary) ?? recipe.binary,
        port,
        home,
      )).start();
    }
  } catch (error) {
    await stop();
    throw error;
  }
  return { urls, processes, folder, stop };
}

export interface Sandbox {
  env: { DATABASE_URL: string; NATS_URL: string; REDIS_URL: string; WARRANT_NAMESPACE: string };
  drop(): Promise<unknown>;
}

/** The servers that `npm test` has started, or was given. */
export function sharedServers(): ServerUrls {
  const { TEST_DATABASE_URL, TEST_NATS_URL, TEST_REDIS_URL } = process.env;
  if (TEST_DATABASE_URL && TEST_NATS_URL && TEST_REDIS_URL)
    return { TEST_DATABASE_URL, TEST_NATS_URL, TEST_REDIS_URL };
  throw new Error('These tests need real servers. Run them with `npm test -- <pattern>`, which starts some.');
}

/** A database and a namespace of one's own, on servers that others share. */
export async function createSandbox(urls = sharedServers()): Promise<Sandbox> {
  const { TEST_DATABASE_URL, TEST_NATS_URL, TEST_REDIS_URL } = urls;
  const name = `warrant_test_${randomBytes(6).toString('hex')}`;
  await runSql(TEST_DATABASE_URL, `create database ${name}`);
  const DATABASE_URL = Object.assign(new URL(TEST_DATABASE_URL), { pathname: name }).href;
  return {
    env: { DATABASE_URL, NATS_URL: TEST_NATS_URL, REDIS_URL: TEST_REDIS_URL, WARRANT_NAMESPACE: name },
    drop: () => runSql(TEST_DATABASE_URL, `drop database ${name} with (force)`),
  };
}

export async function runSql<Row extends object>(
  url: string,
  text: string,
  values?: unknown[],
): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows as Row[];
  } finally {
    await client.end();
  }
}
