// Runs before anything is installed, so it imports only what Node ships with.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join } from 'node:path';

export const root = join(import.meta.dirname, '../..');
const CONSOLE = join(root, 'apps/console');

/** Installs and compiles whatever has changed since the last call. Progress goes to standard error. */
export async function prepare() {
  install();
  for (const group of ['apps', 'libs', 'tools']) {
    for (const name of fs.readdirSync(join(root, group))) {
      const project = join(root, group, name);
      await (project === CONSOLE ? bundleConsole() : compile(project));
    }
  }
}

const hashOf = (files) =>
  files.reduce((hash, file) => hash.update(fs.readFileSync(file)), createHash('sha256')).digest('hex');
const says = (file, text) => fs.existsSync(file) && fs.readFileSync(file, 'utf8') === text;

function run(command, settings) {
  const env = { ...process.env, ...settings };
  const { status } = spawnSync(command, { cwd: root, env, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function install() {
  const stamp = join(root, 'node_modules/.installed-lock');
  const lock = hashOf([join(root, 'package-lock.json')]);
  if (says(stamp, lock)) return;

  console.error('Installing dependencies…');
  run('npm install --include=dev --no-save --no-audit --no-fund --loglevel=error');
  fs.writeFileSync(stamp, lock);
}

const filesIn = (folder) => (fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }) : []);
const changedAt = (file) => fs.statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? 0;

/** All that goes into the console's bundle. */
const CONSOLE_INPUTS = [
  'package-lock.json',
  'apps/console/index.html',
  'apps/console/vite.config.js',
  'apps/console/src',
  'libs/client/src',
  'libs/contracts/src',
  'libs/report/src',
];

async function bundleConsole() {
  const inputs = CONSOLE_INPUTS.map((path) => join(root, path))
    .flatMap((path) => (fs.statSync(path).isFile() ? path : filesIn(path).map((file) => join(path, file))))
    .filter((file) => fs.statSync(file).isFile() && !/\.(spec|fixture)\.ts$/.test(file));
  const [stamp, hash] = [join(CONSOLE, 'dist/.built-from'), hashOf(inputs)];
  if (says(stamp, hash)) return;

  console.error('Building the console…');
  // Apart, so that the bundler's memory and its NODE_ENV stay out of the server that starts next.
  run('npm run -s bundle --workspace apps/console', { NODE_ENV: 'production' });
  fs.writeFileSync(stamp, hash);
}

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
