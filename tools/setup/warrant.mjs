import { clearInterval, setInterval } from 'node:timers';
import { prepare } from './workspace.mjs';

// npm passes SIGTERM to its shell, and Debian's shell then exits without passing it on.
const shell = process.ppid;
const watch = setInterval(() => {
  if (process.ppid === shell) return;
  clearInterval(watch);
  process.kill(process.pid, 'SIGTERM');
}, 100).unref();

await prepare();
// npm runs scripts in the checkout's root, but paths on the command line are the caller's.
process.chdir(process.env.INIT_CWD ?? '.');
await import('../../apps/cli/dist/main.js');
