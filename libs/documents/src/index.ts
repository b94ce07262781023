export { areReadAlike, formatOf } from './formats.js';
export { readDocument } from './read-document.js';
