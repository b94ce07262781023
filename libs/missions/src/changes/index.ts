export { compare, type Comparison } from './compare.js';
export { lookUps } from './look-ups.js';
export { CHANGE_DETECTION, isRerunWhole, learn, LIBRARY, SET_ASIDE } from './works.js';
