import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

it('has generated the OpenAPI document and docs/events.md from the contracts as they are now', () => {
  const program = fileURLToPath(new URL('../dist/main.js', import.meta.url));
  const { status, stderr } = spawnSync(process.execPath, [program, '--check'], { encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});
