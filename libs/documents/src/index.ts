export { areReadAlike, formatOf } from './formats.js';
export { readDocument, type ReadDocument } from './read-document.js';
