// Loaded into a Warrant under test. Tests end theirs with a kill, so this gives them a signal that first saves what ran.
import { writeFileSync } from 'node:fs';
import { Session } from 'node:inspector/promises';
import { join } from 'node:path';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  const session = new Session();
  session.connect();
  await session.post('Profiler.enable');
  await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });

  process.on('SIGUSR2', () => {
    void session.post('Profiler.takePreciseCoverage').then(({ result }) => {
      const ours = result.filter(({ url }) => url.startsWith('file:') && !url.includes('/node_modules/'));
      const path = join(process.env.SERVICE_COVERAGE ?? '', `${process.pid}.json`);
      writeFileSync(path, JSON.stringify({ result: ours }));
      process.kill(process.pid, 'SIGKILL');
    });
  });
}
