import fs from 'node:fs';
import { join } from 'node:path';
import { eventually, Process } from '@warrant/testing';
import { inFolder } from '../databases.fixture.js';
import { isDirectoryLocked, openDatabase } from '../index.js';
import { openDurablePglite } from './durable-pglite.js';

const { location, drop } = inFolder();
const script = `
  import { openDatabase } from '${new URL('../../dist/index.js', import.meta.url)}';
  console.log('starting');
  const database = await openDatabase(${JSON.stringify(location)});
  for (let row = 1; ; row++) {
    await database.query(null, "insert into installation values ($1, '')", [row]);
    console.log('committed', row);
  }`;
const writer = new Process([process.execPath, '--input-type=module', '-e', script], /starting/);

afterAll(() => writer.stop('SIGKILL').then(drop));

it('locks out a second process, and survives kill -9 in its first start and in mid-write', async () => {
  await writer.start();
  const isHalfMade = () => fs.readdirSync(location.directory, { recursive: true }).length > 20;
  await eventually('the first files', isHalfMade);
  await writer.stop('SIGKILL');
  expect(writer.output).not.toContain('committed');
  expect(isDirectoryLocked(location.directory)).toBe(false);

  await writer.start();
  await eventually('some commits', () => writer.output.includes('committed 50\n'));
  await expect(openDatabase(location)).rejects.toMatchObject({
    code: 'conflict',
    message: expect.stringContaining(location.directory),
  });
  await writer.stop('SIGKILL');

  const database = await openDatabase(location);
  const rows = await database.query(null, 'select from installation').finally(() => database.close());
  expect(rows.length).toBeGreaterThanOrEqual(writer.output.match(/committed/g).length);
});

it('calls fsync for every commit', async () => {
  const database = await openDurablePglite(join(location.directory, 'postgres'));
  await database.exec('create table durable (id integer)');
  const fsync = import.meta.jest.spyOn(fs, 'fsyncSync');
  for (let id = 0; id < 25; id++) await database.exec(`insert into durable values (${id})`);
  const calls = fsync.mock.calls.length;
  fsync.mockRestore();
  await database.close();
  expect(calls).toBeGreaterThanOrEqual(25);
});
