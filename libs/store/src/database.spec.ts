import { randomBytes, randomUUID } from 'node:crypto';
import { runSql } from '@warrant/testing';
import { asOwner, asSuperuser, inFolder, insertRow, tenantTables } from './databases.fixture.js';
import { Blobs, collectBlobs, insertBlobs, isUniqueViolation, openDatabase, pack } from './index.js';
import { appendEvents, readEvents } from './session-log.js';

const REFUSED = { code: '42501' };

describe.each([
  ['the embedded database', inFolder],
  ['Postgres, as a superuser', asSuperuser],
  ['Postgres, as an owner who may create roles', () => asOwner('createrole')],
  ['Postgres, as an owner who may not', () => asOwner('nocreaterole')],
])('%s', (_name, prepare) => {
  let place, database, tenant;
  const stored = async () => (await database.query(tenant, 'select hash from blobs')).length;

  beforeAll(async () => {
    place = await prepare();
    database = await openDatabase(place.location);
  });
  beforeEach(() => (tenant = randomUUID()));
  afterAll(async () => {
    await database?.close();
    await place.drop();
  });

  it('keeps concurrent transactions apart, and nothing of those that throw', async () => {
    const attempts = Array.from({ length: 20 }, (_, index) =>
      database.transaction(tenant, async (sql) => {
        await insertBlobs(sql, [pack(String(index))]);
        if (index % 2) throw new Error('Changed my mind');
      }),
    );
    await Promise.allSettled(attempts);
    expect(await stored()).toBe(10);
  });

  it('keeps all of a batch or none, throws the error that broke it, and can run its statements later', async () => {
    const insert = (sql) => sql(`insert into blobs (hash, deflated) values ('a', '')`);
    const unseen = (sql) => sql('select 7 as seven');
    const error = await database
      .batch(tenant, (sql) => [Promise.all([Promise.all([insert(sql), insert(sql)])]), unseen(sql)])
      .catch((thrown) => thrown);
    expect(isUniqueViolation(error)).toBe(true);
    expect(await stored()).toBe(0);
    expect(await database.batch(tenant, (sql) => [insert(sql), unseen(sql)])).toEqual([[], [{ seven: 7 }]]);
  });

  it('never reports a commit that was rolled back', async () => {
    const work = async (sql) => {
      await insertBlobs(sql, [pack('a')]);
      await sql('select 1 / 0').catch(() => undefined);
    };
    await expect(database.transaction(tenant, work)).rejects.toThrow('division by zero');
  });

  it('refuses a statement that comes after its transaction, where no tenant would confine it', async () => {
    const late = (sql) => [sql('select 1').then(() => sql('select * from blobs'))];
    await expect(database.batch(tenant, late)).rejects.toThrow('after the end');
  });

  it('stores a value once, and gives it to its own tenant alone', async () => {
    const [blobs, value] = [new Blobs(database), { text: 'NUL \0, half a pair \ud800, µg' }];
    const hash = await blobs.put(tenant, value);
    expect(await blobs.put(tenant, value)).toBe(hash);
    expect(await stored()).toBe(1);
    expect(await new Blobs(database).get(tenant, hash)).toEqual(value);
    await expect(blobs.get(randomUUID(), hash)).rejects.toMatchObject({ code: 'not_found' });
  });

  it('carries a large parcel and leaves nothing of it, and returns a file byte for byte', async () => {
    const [blobs, bytes] = [new Blobs(database), randomBytes(1_200_000)];
    const parcel = await blobs.wrap(tenant, bytes.toString('hex'));
    expect(JSON.stringify(parcel).length).toBeLessThan(100);
    expect(await blobs.unwrap(tenant, parcel)).toBe(bytes.toString('hex'));
    expect(await stored()).toBe(0);
    expect(bytes.equals(await blobs.getFile(tenant, await blobs.putFile(tenant, bytes)))).toBe(true);
  });

  describe('collects a blob', () => {
    const lapse = () =>
      database.query(tenant, `update blob_holds set held_at = held_at - interval '2 hours'`);
    const name = (hash) =>
      database.query(tenant, 'insert into webhooks (url, secret) values ($1, $1)', [`see ${hash}.`]);
    const left = async () =>
      (await database.query(tenant, 'select hash from blobs')).map(({ hash }) => hash).sort();

    it('that nothing names, and keeps one that any row names, however indirectly', async () => {
      const blobs = new Blobs(database);
      const inner = await blobs.put(tenant, 'inner');
      const outer = await blobs.put(tenant, { deep: [{ inner }] });
      await blobs.put(tenant, { orphan: await blobs.put(tenant, 'left by a crash') });
      await name(outer);
      await collectBlobs(database, tenant);
      expect(await stored()).toBe(4);
      await lapse();
      await collectBlobs(database, tenant);
      expect(await left()).toEqual([inner, outer].sort());
    });

    it('that a process still has cached, which then stores it again', async () => {
      const blobs = new Blobs(database);
      await blobs.put(tenant, 'twice', randomUUID());
      await lapse();
      await collectBlobs(database, tenant);
      expect(await left()).toEqual([]);
      const hash = await blobs.put(tenant, 'twice', randomUUID());
      expect(await left()).toEqual([hash]);
    });

    it('unless someone takes it up while the collector is looking', async () => {
      const blobs = new Blobs(database);
      const [wanted] = [await blobs.put(tenant, 'wanted'), await blobs.put(tenant, 'unwanted')];
      await lapse();
      let naming;
      const interrupted = {
        batch: (...call) => database.batch(...call),
        query: (...call) =>
          database.query(...call).finally(async () => (naming = await blobs.put(tenant, { wanted }))),
      };
      await collectBlobs(interrupted, tenant);
      expect(await left()).toEqual([wanted, naming].sort());
    });
  });

  it('erases a tenant from every table once it is marked, and not before', async () => {
    const tables = await tenantTables(database);
    for (const table of tables) await insertRow(database, tenant, table, tenant);
    const filled = async () => {
      await database.query(tenant, 'select empty_erased_tenant()');
      const rows = await database.batch(tenant, (sql) =>
        tables.map(({ name }) => sql(`select from ${name}`)),
      );
      return tables.filter((_, index) => rows[index].length > 0).map(({ name }) => name);
    };
    expect(await filled()).toHaveLength(tables.length);
    await database.query(tenant, 'update tenants set erased_at = now()');
    expect(await filled()).toEqual(['tenants']);
  });

  it('lets no query see or write a foreign row, in any table, even with no filter', async () => {
    const [tables, other] = [await tenantTables(database), randomUUID()];
    expect(tables.map(({ name }) => name)).toEqual(expect.arrayContaining(['tenants', 'session_commits']));

    for (const table of tables) {
      const { name } = table;
      const owners = async (acting) => {
        // The functions that look across tenants must leave nothing open behind them.
        const [, rows] = await database.batch(acting, (sql) => [
          sql(`select * from find_key('')`),
          sql(`select tenant_id from ${name}`),
        ]);
        return { name, owners: rows.map(({ tenant_id }) => tenant_id) };
      };
      await expect(insertRow(database, tenant, table, other)).rejects.toMatchObject(REFUSED);
      await expect(insertRow(database, null, table, other)).rejects.toMatchObject(REFUSED);
      for (const owner of [tenant, other]) await insertRow(database, owner, table, owner);
      expect(await owners(tenant)).toEqual({ name, owners: [tenant] });
      expect(await owners(null)).toEqual({ name, owners: [] });

      const giveAway = database.query(tenant, `update ${name} set tenant_id = $1`, [other]);
      await expect(giveAway).rejects.toMatchObject(REFUSED);
      await database
        .query(randomUUID(), `delete from ${name}`)
        .catch((error) => expect(error).toMatchObject(REFUSED));
      expect(await owners(other)).toEqual({ name, owners: [other] });
    }
  });

  it('reads a log from any event on, refuses a second writer, and shows it to no other tenant', async () => {
    const [session_id, at] = [randomUUID(), new Date().toISOString()];
    const log = [1, 2, 3, 4, 5].map((seq) => ({
      type: 'warning',
      detail: `"{${seq}}"`,
      session_id,
      seq,
      at,
    }));
    const append = (events) => database.batch(tenant, (sql) => [appendEvents(sql, events)]);
    const read = (reader, range) => database.transaction(reader, (sql) => readEvents(sql, session_id, range));
    await append(log.slice(0, 3));
    await append(log.slice(3));

    for (const after of [0, 1, 2, 3, 4, 5])
      expect(await read(tenant, { after, limit: 2 })).toEqual(log.slice(after, after + 2));
    await expect(append(log.slice(3, 4))).rejects.toMatchObject({ code: '23505' });
    expect(await read(randomUUID())).toEqual([]);
    expect(await database.query(randomUUID(), 'select from session_events')).toEqual([]);
  });

  it('gives reads that share a round trip their own rows, their own tenant and their own errors', async () => {
    const other = randomUUID();
    const text = `select 6 / $1::int as share, current_setting('warrant.tenant') as tenant`;
    const asked = [
      [tenant, 2],
      [tenant, 0],
      [tenant, 3],
      [other, 2],
      [tenant, 2],
    ];
    const settled = await Promise.allSettled(asked.map(([reader, by]) => database.read(reader, text, [by])));

    expect(settled.map(({ value, reason }) => value?.[0] ?? reason.message)).toEqual([
      { share: 3, tenant },
      'division by zero',
      { share: 2, tenant },
      { share: 3, tenant: other },
      { share: 3, tenant },
    ]);
  });

  it("finds a key's tenant while acting for none", async () => {
    const key_id = randomUUID();
    await database.batch(tenant, (sql) => [
      sql(`insert into tenants (name, requests_per_minute, concurrent_sessions) values ('a', 1, 1)`),
      sql(`insert into api_keys (key_id, hash, name, role) values ($1, 'known', 'a', 'admin')`, [key_id]),
    ]);
    expect(await database.query(null, `select * from find_key('known')`)).toEqual([
      { tenant_id: tenant, key_id },
    ]);
  });
});

it('migrates once when six replicas start together', async () => {
  const { location, drop } = await asSuperuser();
  const replicas = await Promise.all(Array.from({ length: 6 }, () => openDatabase(location)));
  const runs = await replicas[0].query(null, 'select distinct count(*)::int from migrations group by name');
  await Promise.all(replicas.map((replica) => replica.close()));
  await drop();
  expect(runs).toEqual([{ count: 1 }]);
});

it('refuses a user who would see every tenant', async () => {
  const { location, drop } = await asSuperuser();
  await (await openDatabase(location)).close();
  await runSql(location.url, 'revoke select on tenants from warrant_app');
  await expect(openDatabase(location).finally(drop)).rejects.toThrow('bypasses row-level security');
});
