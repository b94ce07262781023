import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Problem } from '@warrant/contracts';
import { counted } from '@warrant/evidence';
import { Config } from '@warrant/platform';
import {
  backUp,
  hasEmbeddedDatabase,
  inspectBackup,
  isDirectoryLocked,
  openDatabase,
  restore,
  type BackupSummary,
  type DatabaseLocation,
} from '@warrant/store';
import { print } from '../run/terminal.js';
import { fetchThroughHatch } from './hatch.js';

/** The file takes its name only once it has been read back whole, and never another file's. */
export async function backupCommand(path: string): Promise<void> {
  const location = new Config(process.env).databaseLocation;
  if (fs.existsSync(path))
    throw new Problem('invalid_input', `${path} is already there. Choose another name.`);
  const unfinished = `${path}.${randomUUID().slice(0, 8)}.partial`;
  const discard = () => fs.rmSync(unfinished, { force: true });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => (discard(), process.exit(1)));
  try {
    const fd = fs.openSync(unfinished, 'wx', 0o600);
    await write(location, fs.createWriteStream('', { fd, flush: true }));
    const summary = await inspectBackup(fs.createReadStream(unfinished));
    fs.renameSync(unfinished, path);
    print(`Backed up ${contents(summary)} to ${path}.`);
  } catch (cause) {
    discard();
    if (cause instanceof Problem) throw cause;
    throw new Problem('unavailable', `No backup was made: ${(cause as Error).message}.`, { cause });
  }
}

/** The file is proved whole before the target is touched. */
export async function restoreCommand(path: string, { check }: { check?: boolean }): Promise<void> {
  const summary = await inspectBackup(fs.createReadStream(path));
  if (check) {
    print(`The backup is whole: ${contents(summary)}, as of ${summary.made_at}.`);
    return;
  }
  const database = await openDatabase(new Config(process.env).databaseLocation);
  await restore(database, fs.createReadStream(path)).finally(() => database.close());
  print(
    `Restored ${contents(summary)}, as of ${summary.made_at}. Start Warrant, and unfinished sessions go on.`,
  );
}

async function write(location: DatabaseLocation, file: Writable): Promise<void> {
  if ('directory' in location) {
    const { directory } = location;
    if (!hasEmbeddedDatabase(directory))
      throw new Problem('wrong_setting', `There is no Warrant data in ${directory} (WARRANT_DATA_DIR).`);
    if (isDirectoryLocked(directory)) return pipeline(await fetchThroughHatch(directory), file);
  }
  const database = await openDatabase(location, { migrate: false });
  await backUp(database, file).finally(() => database.close());
}

function contents({ tenants, sessions, documents }: BackupSummary): string {
  return `${counted(tenants, 'tenant')}, ${counted(sessions, 'session')} and ${counted(documents, 'document')}`;
}
