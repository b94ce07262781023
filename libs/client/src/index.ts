export type * from '@warrant/contracts';
export { isProblem, Problem } from '@warrant/contracts';
export { Client } from './client.js';
export type { FollowOptions } from './events.js';
export type { SessionState } from './live-session.js';
export type { Paging } from './paths.js';
export type { Connection } from './transport.js';
