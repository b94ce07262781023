export { nextDeadline } from './approvals.js';
export { decide, type Input, type Ruling } from './decide.js';
export { evolve, replay } from './evolve.js';
export { STATE_VERSION, statusOf, type SessionState } from './state.js';
export { openTasks } from './tasks.js';
