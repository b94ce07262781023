export { compare, type Comparison } from './compare.js';
export { lookUps } from './look-ups.js';
export { CHANGE_DETECTION, learn, LIBRARY, SET_ASIDE } from './works.js';
