import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { prepare, root } from './workspace.mjs';

await prepare();
const { ensureBinaries, startServers } = await import('@warrant/testing');
const servers = await startServers().catch((error) => {
  console.error(error.message);
  process.exit(1);
});

try {
  if (!process.env.TEST_CHROMIUM) ensureBinaries(['chromium']);
} catch (error) {
  console.error(`The console's tests will fail. ${error.message}`);
}

const node = ['--experimental-vm-modules', '--disable-warning=ExperimentalWarning'];
const jest = spawn(
  process.execPath,
  [...node, join(root, 'node_modules/jest/bin/jest.js'), ...process.argv.slice(2)],
  {
    cwd: root,
    env: { ...process.env, ...servers.urls },
    stdio: 'inherit',
  },
);
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => jest.kill(signal));
const [code] = await once(jest, 'exit');
await servers.stop();
process.exit(code ?? 1);
