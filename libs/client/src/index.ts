export { Client, type Connection, type FollowOptions } from './client.js';
