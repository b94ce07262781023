export * from './identity.js';
export * from './limits.js';
export * from './problem.js';
export * from './report.js';
export * from './rules.js';
export * from './source.js';
export * from './tool.js';
