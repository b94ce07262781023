import { prepare } from './workspace.mjs';

await prepare();
// npm runs scripts in the checkout's root, but paths on the command line are the caller's.
process.chdir(process.env.INIT_CWD ?? '.');
await import('../../apps/cli/dist/main.js');
