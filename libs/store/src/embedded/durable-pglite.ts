import fs from 'node:fs';
import { PGlite } from '@electric-sql/pglite';

const SETTINGS = [
  'fsync=on',
  'wal_sync_method=fsync',
  // Bounds the replay after a crash.
  'max_wal_size=128MB',
  // Nothing refreshes the statistics as tables grow, and every query here has an index.
  'enable_seqscan=off',
];

interface Mount {
  node: { stream_ops: { fsync: (stream: { nfd?: number }) => number } };
}

/** PGlite as shipped never calls fsync. This leans on its internals, so its version is pinned and a test counts the calls. */
export async function openDurablePglite(directory: string): Promise<PGlite> {
  if (!fs.existsSync(directory)) {
    // Made aside and renamed, so that a kill during the first start leaves no half-made database.
    const unfinished = `${directory}.new`;
    fs.rmSync(unfinished, { recursive: true, force: true });
    await (await PGlite.create(unfinished)).close();
    fs.renameSync(unfinished, directory);
  }
  const startParams = [
    ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
    ...SETTINGS.flatMap((setting) => ['-c', setting]),
  ];
  const database = await PGlite.create(directory, { startParams });
  const { FS } = database.Module as unknown as { FS: { lookupPath(path: string): Mount } };
  FS.lookupPath('/pglite/data').node.stream_ops.fsync = ({ nfd }) => {
    if (nfd !== undefined) fs.fsyncSync(nfd);
    return 0;
  };
  return database;
}
