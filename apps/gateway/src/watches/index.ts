import { RunCharters } from './run-charters.js';
import { RunRecorder } from './run-recorder.js';
import { RunStarter } from './run-starter.js';
import { Scheduler } from './scheduler.js';
import { Watches } from './watches.js';

export { WatchesController } from './watches.controller.js';
export const watchProviders = [RunCharters, RunRecorder, RunStarter, Scheduler, Watches];
