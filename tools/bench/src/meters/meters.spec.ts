import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpuMs } from './cpu.js';
import { criticalPath } from './critical-path.js';

describe('the critical path', () => {
  const call = (startedAt, endedAt, delayMs) => ({ startedAt, endedAt, delayMs });

  it('takes the slowest of calls made side by side, and no time spent between calls', () => {
    const calls = [call(900, 950, 40), call(0, 110, 100), call(200, 420, 200), call(210, 520, 300)];
    expect(criticalPath(calls)).toEqual({ ms: 440, calls: 3 });
  });

  it('prefers two short calls in a row to a longer one beside them', () => {
    const calls = [call(0, 150, 150), call(0, 100, 100), call(110, 210, 100)];
    expect(criticalPath(calls)).toEqual({ ms: 200, calls: 2 });
  });
});

(process.platform === 'linux' ? describe : describe.skip)('the CPU meter', () => {
  it('counts a child that has exited and one that still runs', async () => {
    const burn = 'while (process.cpuUsage().user < 400_000) JSON.stringify(Array(9_999).fill(1));';
    const stay = 'console.log("burnt"); process.stdin.resume();';
    const parent = spawn(process.execPath, [
      '-e',
      `child_process.spawnSync(process.execPath, ['-e', '${burn}']);
       child_process.spawnSync(process.execPath, ['-e', '${burn}${stay}'], { stdio: 'inherit' });`,
    ]);
    await once(parent.stdout, 'data');
    const spent = cpuMs(parent.pid);
    parent.stdin.end();
    await once(parent, 'close');

    expect(spent).toBeGreaterThanOrEqual(780);
    expect(() => cpuMs(parent.pid)).toThrow('has died');
  });
});
