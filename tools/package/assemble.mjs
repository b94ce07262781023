import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { prepare, root } from '../setup/workspace.mjs';
import { productionDependencies, readManifest, shippedWorkspaces } from './workspaces.mjs';

const OUT = join(root, 'dist');
const CONSOLE = 'apps/console/dist';

/**
 * Fills dist/ with the package. The workspaces keep their folders, so that threads, examples and the console are
 * found by the same paths as in a checkout. They are on no registry, so their imports of one another become paths.
 */
export async function assemble() {
  const { dependencies } = readManifest('.');
  const missing = Object.keys(productionDependencies()).filter((name) => !dependencies[name]);
  if (missing.length > 0)
    throw new Error(`package.json lacks ${missing.join(', ')}. Run: npm run dependencies:sync`);

  await prepare();
  fs.rmSync(OUT, { recursive: true, force: true });
  const workspaces = shippedWorkspaces();
  for (const { folder, files } of workspaces) for (const path of files) copy(join(folder, path));
  declareTypes();
  link(workspaces);
  copy(CONSOLE);
}

const copy = (path) => fs.cpSync(join(root, path), join(OUT, path), { recursive: true });

const filesIn = (folder) => fs.readdirSync(folder, { recursive: true }).map((file) => join(folder, file));

/** For the client, its hook and the contracts. Each declaration goes beside its compiled file. */
function declareTypes() {
  const compiler = join(root, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [compiler, '-p', import.meta.dirname, '--outDir', OUT], {
    stdio: [0, 2, 2],
  });
  for (const name of fs.readdirSync(join(OUT, 'libs'))) {
    const declared = join(OUT, 'libs', name, 'src');
    if (!fs.existsSync(declared)) continue;
    fs.cpSync(declared, join(declared, '../dist'), { recursive: true });
    fs.rmSync(declared, { recursive: true });
  }
}

function link(workspaces) {
  const targets = new Map(
    workspaces.flatMap(({ name, folder, exports }) =>
      Object.entries(exports).map(([path, target]) => [
        name + path.slice(1),
        join(OUT, folder, target.default),
      ]),
    ),
  );
  for (const file of filesIn(OUT).filter((path) => /\.(js|d\.ts)$/.test(path))) {
    const code = fs.readFileSync(file, 'utf8').replace(/(?<=['"])@warrant\/[\w/-]+(?=['"])/g, (name) => {
      if (!targets.has(name))
        throw new Error(`${relative(OUT, file)} imports ${name}, which is not shipped.`);
      return relative(dirname(file), targets.get(name)).replaceAll(sep, '/');
    });
    fs.writeFileSync(file, code);
  }
}
