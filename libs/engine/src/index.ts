export { nextDeadline } from './approvals.js';
export { decide, type Circumstances, type Input, type Ruling } from './decide.js';
export { replay } from './evolve.js';
export { STATE_VERSION, statusOf, type SessionState } from './state.js';
export { openTaskIds, openTasks } from './tasks.js';
