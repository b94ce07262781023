export { Blobs, insertBlobs, type BlobBatch } from './blobs.js';
export { Database, isSlotRefusal, isUniqueViolation, isUuid, type Sql } from './database.js';
export { isDirectoryLocked } from './embedded/lock.js';
export { openDatabase, type DatabaseLocation } from './open-database.js';
export { openVolatile } from './open-volatile.js';
export { pack, sha256, type Packed } from './pack.js';
export * from './rows.js';
export { appendEvents, readEvents, storable } from './session-log.js';
export { Volatile } from './volatile.js';
