import fs from 'node:fs';
import { join } from 'node:path';
import { isProblem, Problem } from '@warrant/contracts';
// Pinned: 1.6.0 crashes Node 20 as it loads.
import { tryLock } from 'fs-native-extensions';

/**
 * Two processes on one PGlite directory silently lose each other's rows. The operating system holds
 * this lock, so it ends with its process, however that ends. Returns the function that releases it.
 */
export function lockDirectory(directory: string): () => void {
  let file: number;
  try {
    const isNew = fs.mkdirSync(directory, { recursive: true, mode: 0o700 }) !== undefined;
    // It lands wherever a command is run, which may be a repository, and it holds a key and every document.
    if (isNew) fs.writeFileSync(join(directory, '.gitignore'), '*\n');
    file = fs.openSync(join(directory, 'lock'), 'a+');
  } catch (cause) {
    throw new Problem('wrong_setting', `WARRANT_DATA_DIR cannot be written: ${(cause as Error).message}`, {
      cause,
    });
  }
  if (tryLock(file)) return () => fs.closeSync(file);
  fs.closeSync(file);
  throw new Problem(
    'conflict',
    `Another Warrant process is using ${directory}, and holds its lock. Stop it, or set WARRANT_DATA_DIR to another folder.`,
  );
}

export function isDirectoryLocked(directory: string): boolean {
  try {
    lockDirectory(directory)();
    return false;
  } catch (error) {
    if (isProblem(error, 'conflict')) return true;
    throw error;
  }
}
