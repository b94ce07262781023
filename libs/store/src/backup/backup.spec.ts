import { randomUUID } from 'node:crypto';
import { PassThrough, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { asOwner, asSuperuser, insertRow, tenantTables } from '../databases.fixture.js';
import { backUp, openDatabase, restore } from '../index.js';
import { readArchive, writeArchive } from './archive.js';

async function framesIn(bytes) {
  const frames = [];
  for await (const frame of readArchive(Readable.from([bytes]))) frames.push(frame);
  return frames;
}

const archiveOf = (frames) =>
  buffer(writeArchive([...frames, { total_rows: frames.flatMap(({ rows = [] }) => rows).length }]));

it('reads an archive back as it was written, and never a damaged one as something else', async () => {
  const rows = fc.array(fc.array(fc.option(fc.string({ unit: 'binary' }))));
  const tables = fc.array(rows.map((some) => ({ table: 'a', columns: [], rows: some })));
  const property = fc.asyncProperty(
    tables,
    fc.nat(),
    fc.integer({ min: 1, max: 255 }),
    async (some, place, change) => {
      const frames = [{ made_at: 'now', migrations: [] }, ...some];
      const bytes = await archiveOf(frames);
      expect(await framesIn(bytes)).toEqual(frames);
      const at = place % bytes.length;
      await expect(framesIn(bytes.subarray(0, at))).rejects.toMatchObject({ code: 'unreadable_file' });
      bytes[at] ^= change;
      // A few bytes of a gzip header mean nothing.
      expect([frames, 'unreadable_file']).toContainEqual(await framesIn(bytes).catch(({ code }) => code));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

describe.each([
  ['a superuser', asSuperuser],
  ['an owner whom row-level security binds', () => asOwner('nocreaterole')],
])('as %s', (_who, prepare) => {
  const tenants = [randomUUID(), randomUUID()];
  let places, source, target, tables, file;

  const contents = (database) =>
    Promise.all(
      tenants.map((tenant) =>
        database.batch(tenant, (sql) =>
          tables.map(({ name }) => sql(`select stored::text from ${name} as stored`)),
        ),
      ),
    );

  beforeAll(async () => {
    places = [await prepare(), await prepare()];
    [source, target] = await Promise.all(places.map(({ location }) => openDatabase(location)));
    tables = await tenantTables(source);
    for (const tenant of tenants) for (const table of tables) await insertRow(source, tenant, table, tenant);
    await source.query(tenants[0], 'update passages set embedding = $1', [[Math.PI, 1e-30]]);
    await source.query(tenants[0], 'update sessions set charter = $1', ['{"b": "\\u0000\\ud800",  "a": 1}']);
    const stream = new PassThrough();
    [file] = await Promise.all([buffer(stream), backUp(source, stream)]);
  });
  afterAll(async () => {
    await Promise.all([source?.close(), target?.close()]);
    for (const { drop } of places) await drop();
  });

  it("keeps nothing of a backup that is cut short or another release's, and every row of one that is sound", async () => {
    const [heading, ...rest] = await framesIn(file);
    const later = await archiveOf([{ ...heading, migrations: [...heading.migrations, 'Later'] }, ...rest]);
    await expect(restore(target, Readable.from([later]))).rejects.toThrow('another release');
    await expect(restore(target, Readable.from([file.subarray(0, -1)]))).rejects.toThrow('not a whole');
    expect((await contents(target)).flat(2)).toEqual([]);

    await restore(target, Readable.from([file]));
    expect(await contents(target)).toEqual(await contents(source));
    const [next] = await target.query(tenants[0], `insert into audit (entry) values ('') returning seq`);
    expect(next).toEqual({ seq: 2 });
  });

  it('leaves out no table, and needs no sequence', async () => {
    const all = await source.query(
      null,
      `select relname from pg_class where relkind in ('r', 'S') and relnamespace = 'public'::regnamespace and relname !~ '^migrations'`,
    );
    const saved = new Set(['installation', ...(await framesIn(file)).map(({ table }) => table)]);
    expect(all.filter(({ relname }) => !saved.has(relname))).toEqual([]);
  });
});
