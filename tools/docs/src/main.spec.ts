import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

it('has generated the OpenAPI document, and the pages on events and configuration, from the code as it is now', () => {
  const program = fileURLToPath(new URL('../dist/main.js', import.meta.url));
  const { status, stderr } = spawnSync(process.execPath, [program, '--check'], { encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});
