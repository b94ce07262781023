import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { delimiter, join } from 'node:path';

const PACKAGES = {
  initdb: 'postgresql',
  'nats-server': 'nats-server',
  'redis-server': 'redis-server',
  chromium: 'chromium',
};
export type Binary = keyof typeof PACKAGES;

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

export function findBinary(name: string): string | undefined {
  const versions = fs.existsSync(DEBIAN_POSTGRES) ? fs.readdirSync(DEBIAN_POSTGRES).sort().reverse() : [];
  const folders = [
    ...versions.map((version) => join(DEBIAN_POSTGRES, version, 'bin')),
    ...(process.env.PATH ?? '').split(delimiter),
    '/usr/sbin',
  ];
  const found = folders.map((folder) => join(folder, name)).find((path) => fs.existsSync(path));
  return found && fs.realpathSync(found);
}

/** Installs Debian's packages when it may, and otherwise says exactly what to install. */
export function ensureBinaries(names: Binary[]): void {
  const missing = () => names.filter((name) => !findBinary(name)).map((name) => PACKAGES[name]);
  if (missing().length > 0 && process.getuid?.() === 0 && findBinary('apt-get')) {
    console.error(`Installing ${missing().join(', ')}…`);
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    for (const args of [['update'], ['install', '-y', '--no-install-recommends', ...missing()]]) {
      spawnSync('apt-get', ['-qq', ...args], { env, stdio: ['ignore', 'ignore', 'inherit'] });
    }
  }
  if (missing().length === 0) return;
  throw new Error(
    `This needs programs that are not installed. Install them with one of:
  sudo apt-get install ${missing().join(' ')}
  brew install ${missing().join(' ').replace('redis-server', 'redis')}
or name your own in TEST_DATABASE_URL, TEST_NATS_URL (with JetStream), TEST_REDIS_URL and TEST_CHROMIUM.`,
  );
}
