// Runs before anything is installed, so it imports only what Node ships with.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join } from 'node:path';

export const root = join(import.meta.dirname, '../..');

/** Installs and compiles whatever has changed since the last call. Progress goes to standard error. */
export async function prepare() {
  install();
  for (const group of ['apps', 'libs', 'tools']) {
    for (const project of fs.readdirSync(join(root, group))) await compile(join(root, group, project));
  }
}

function install() {
  const stamp = join(root, 'node_modules/.installed-lock');
  const lock = createHash('sha256')
    .update(fs.readFileSync(join(root, 'package-lock.json')))
    .digest('hex');
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === lock) return;

  console.error('Installing dependencies…');
  const { status } = spawnSync('npm install --include=dev --no-save --no-audit --no-fund --loglevel=error', {
    cwd: root,
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
  fs.writeFileSync(stamp, lock);
}

const filesIn = (folder) => (fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }) : []);
const changedAt = (file) => fs.statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? 0;

async function compile(project) {
  const [src, dist, configFile] = [join(project, 'src'), join(project, 'dist'), join(root, '.swcrc')];
  const sources = filesIn(src).filter((file) => /(?<!\.spec|\.fixture|\.d)\.ts$/.test(file));

  for (const file of filesIn(dist)) {
    if (file.endsWith('.js') && !sources.includes(file.replace(/js$/, 'ts'))) fs.rmSync(join(dist, file));
  }
  for (const file of sources) {
    const [from, to] = [join(src, file), join(dist, file.replace(/ts$/, 'js'))];
    if (changedAt(to) > Math.max(changedAt(from), changedAt(configFile))) continue;
    const { transformFile } = await import('@swc/core');
    const { code } = await transformFile(from, { configFile });
    fs.mkdirSync(dirname(to), { recursive: true });
    // Renamed into place, so that a killed build leaves no half file that looks fresh.
    fs.writeFileSync(`${to}.${process.pid}`, code);
    fs.renameSync(`${to}.${process.pid}`, to);
  }
}
