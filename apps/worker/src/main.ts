import { runService } from '@warrant/platform';
import { WorkerModule } from './worker.module.js';

await runService('worker', WorkerModule);
