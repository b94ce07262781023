export { WorkerController } from './worker.controller.js';
export { WorkerModule } from './worker.module.js';
