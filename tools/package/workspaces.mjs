import fs from 'node:fs';
import { join } from 'node:path';
import { root } from '../setup/workspace.mjs';

export const readManifest = (folder) =>
  JSON.parse(fs.readFileSync(join(root, folder, 'package.json'), 'utf8'));

/** The command line, and every workspace that it needs at run time. */
export function shippedWorkspaces() {
  const all = ['apps', 'libs']
    .flatMap((group) => fs.readdirSync(join(root, group)).map((name) => `${group}/${name}`))
    .filter((folder) => fs.existsSync(join(root, folder, 'package.json')))
    .map((folder) => ({ folder, files: ['dist'], exports: {}, dependencies: {}, ...readManifest(folder) }));
  const needed = new Set(['@warrant/cli']);
  for (const name of needed) {
    const workspace = all.find((one) => one.name === name);
    for (const dependency of Object.keys(workspace?.dependencies ?? {})) needed.add(dependency);
  }
  return all.filter(({ name }) => needed.has(name));
}

/** What those need from the registry. Of two ranges for one library, the one that starts higher is taken. */
export function productionDependencies() {
  const wanted = shippedWorkspaces()
    .flatMap(({ dependencies }) => Object.entries(dependencies))
    .filter(([name]) => !name.startsWith('@warrant/'));
  const order = ([name, range], [otherName, otherRange]) =>
    name.localeCompare(otherName, 'en') ||
    range.replace(/^\D/, '').localeCompare(otherRange.replace(/^\D/, ''), 'en', { numeric: true });
  return Object.fromEntries(wanted.sort(order));
}
