// npm reads only the root's package.json when it installs the package, so that repeats the workspaces' dependencies.
import fs from 'node:fs';
import { join } from 'node:path';
import { root } from '../setup/workspace.mjs';
import { productionDependencies, readManifest } from './workspaces.mjs';

const manifest = { ...readManifest('.'), dependencies: productionDependencies() };
fs.writeFileSync(join(root, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
