import { prepare } from './workspace.mjs';

await prepare();
